"""Names label a plot, and being a table or a matrix chooses its kind, as in R."""

import numpy as np
import pandas as pd
import pytest

import learnbayes as lb

MATRIX = lb.NamedArray([[1, 2, 3], [4, 0, 6]], ["r", "s"], ["a", "b", "c"])
TABLE = lb.NamedArray(MATRIX, *MATRIX.dimnames, titles=["row", "column"])


def words(labels):
    return [label.get_text() for label in labels]


def test_a_named_vector_is_drawn_against_its_positions_and_a_table_against_its_names():
    assert lb.plot(lb.NamedArray([5, 3], [10, 20])).collections[0].get_offsets()[1].tolist() == [
        2,
        3,
    ]
    ax = lb.plot(lb.NamedArray([5, 3], [10, 20], titles=["goals"]) / 8)
    assert np.array(ax.collections[0].get_segments())[:, 1].tolist() == [[10, 5 / 8], [20, 3 / 8]]
    assert ax.get_xlabel() == "goals"


def test_a_matrix_gives_its_first_two_columns():
    ax = lb.plot(MATRIX)
    assert ax.collections[0].get_offsets().tolist() == [[1, 2], [4, 0]]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("a", "b")


def test_a_matrix_of_one_column_is_a_vector_except_to_barplot():
    column = lb.NamedArray([[5], [3]], ["only"])
    for ax in (lb.plot(column), lb.plot([1, 2], column), lb.matplot([1, 2], column)):
        assert ax.collections[0].get_offsets().tolist() == [[1, 5], [2, 3]]
    assert [(bar.get_y(), bar.get_height()) for bar in lb.barplot(column).patches] == [
        (0, 5),
        (5, 3),
    ]


@pytest.mark.parametrize("x", [MATRIX, TABLE, MATRIX.to_pandas()])
def test_columns_name_bars_boxes_and_pairs(x):
    ax = lb.barplot(x, beside=True, legend_text=True)
    assert words(ax.get_xticklabels()) == ["a", "b", "c"]
    assert words(ax.get_legend().get_texts()) == ["r", "s"]
    assert words(lb.boxplot(x).get_xticklabels()) == ["a", "b", "c"]
    assert words(ax.texts[0] for ax in lb.pairs(x).diagonal()) == ["a", "b", "c"]


@pytest.mark.parametrize("x", [TABLE, TABLE.to_pandas()])
def test_a_two_way_table_is_a_mosaic(x):
    ax = lb.plot(x)
    tiles = [tile.get_path().get_extents() for tile in ax.patches]
    areas = np.array([tile.width * tile.height for tile in tiles])
    assert areas / areas[0] == pytest.approx([1, 2, 3, 4, 6])
    assert [tile.count_overlaps(tiles) for tile in tiles] == [1] * 5
    assert ax.yaxis_inverted() and tiles[0].y0 < tiles[1].y0 and tiles[0].x0 < tiles[3].x0
    assert len(ax.lines) == 1  # the count of 0
    assert (ax.get_xlabel(), words(ax.get_xticklabels())) == ("row", ["r", "s"])
    assert (ax.get_ylabel(), words(ax.get_yticklabels())) == ("column", ["a", "b", "c"])


def test_counts_from_pandas_are_a_table_too():
    ax = lb.plot(pd.Series([7, 2, 7]).value_counts())
    assert np.array(ax.collections[0].get_segments())[:, 1].tolist() == [[7, 2], [2, 1]]


@pytest.mark.parametrize("midpoints", [False, True])
def test_the_value_of_barplot_places_labels_over_the_bars(midpoints):
    bars = lb.barplot(MATRIX, beside=True, midpoints=midpoints)
    labels = lb.text(bars, MATRIX, MATRIX).texts
    assert [label.xy[0] for label in labels] == [1.5, 2.5, 4.5, 5.5, 7.5, 8.5]
    assert (
        [label.xy[1] for label in labels] == list(map(float, words(labels))) == [1, 4, 2, 0, 3, 6]
    )
    assert lb.segments(bars, 0, bars, MATRIX).collections[0].get_segments()[1][1].tolist() == [
        2.5,
        4,
    ]


def test_midpoints_are_rs_even_when_the_names_are_numbers():
    assert lb.barplot({10: 1, 20: 2}, midpoints=True) == pytest.approx([0.7, 1.9])
    assert [bar.get_center()[0] for bar in lb.box().patches] == pytest.approx([0.7, 1.9])
