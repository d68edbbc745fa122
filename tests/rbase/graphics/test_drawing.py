import itertools

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import learnbayes as lb
from learnbayes.rbase.graphics.surfaces import contours, image


def centres(ax):
    return [bar.get_center()[0] for bar in ax.patches]


def test_bars_at_even_numbers_stand_at_those_numbers():
    ax = lb.barplot(pd.Series([1, 5, 2], ["0.1", "0.2", "0.3"]))
    assert centres(ax) == pytest.approx([0.1, 0.2, 0.3])
    assert [bar.get_height() for bar in ax.patches] == [1, 5, 2]


@pytest.mark.parametrize("names", [["b", "a", "c"], [1, 2, 100], [3, 2, 1], [1, 1, 2]])
def test_other_bars_keep_their_order_and_names(names):
    ax = lb.barplot([1, 5, 2], names_arg=names)
    assert centres(ax) == pytest.approx([0, 1, 2])
    assert [tick.get_text() for tick in ax.get_xticklabels()] == list(map(str, names))


@pytest.mark.parametrize("size", [1, 5, 40, 10_000])
@pytest.mark.parametrize("name", [float, "value {}".format])
def test_labels_of_bars_never_overlap(size, name):
    ax = lb.barplot({name(i): 1 for i in range(size)})
    ax.figure.canvas.draw()
    boxes = [tick.get_window_extent() for tick in ax.get_xticklabels()]
    assert boxes
    assert not any(left.overlaps(right) for left, right in itertools.pairwise(boxes))


def test_thousands_of_bars_are_all_drawn():
    heights = np.arange(10_000.0)
    (lines,) = lb.barplot(heights).collections
    assert [segment[1, 1] for segment in lines.get_segments()] == heights.tolist()


def test_image_puts_rows_across_in_rising_order_and_larger_darker():
    (mesh,) = image(pd.DataFrame([[1, 2], [3, 4], [5, 6]], [30, 20, 10], [0.2, 0.1])).collections
    assert mesh.get_array().tolist() == [[6, 4, 2], [5, 3, 1]]
    assert mesh.get_coordinates()[0, :, 0].tolist() == [5, 15, 25, 35]
    assert mesh.to_rgba(6)[0] < mesh.to_rgba(1)[0]


def test_image_names_cells_whose_labels_are_text():
    ax = image(pd.DataFrame([[1, 2]], ["only"], ["b", "a"]))
    assert [tick.get_text() for tick in ax.get_yticklabels()] == ["b", "a"]
    assert ax.get_xlim() == (-0.5, 0.5)


def test_contours_lie_on_their_levels_and_take_overlays():
    x, y = np.linspace(-4, 4, 80), np.linspace(0, 10, 90)
    z = -(x[:, None] ** 2) - (y - 5) ** 2 / 2
    z[x < -2] = -np.inf
    ax = contours(x, y, z, [-2.3, -6.9])
    (lines,) = ax.collections
    for level, pieces in zip([-6.9, -2.3], lines.allsegs, strict=True):
        across, up = np.concatenate(pieces).T
        assert -(across**2) - (up - 5) ** 2 / 2 == pytest.approx(level, abs=0.02)
    assert {text.get_text() for text in ax.texts} == {"-6.9", "-2.3"}
    assert plt.plot(0, 5, "o")[0].axes is ax
    assert contours(x + 1, y, z, [-1], add=True, label="moved") is ax
    assert ax.get_legend_handles_labels()[1] == ["moved"]


@pytest.mark.parametrize(
    ("beside", "middles", "bottoms"),
    [(False, [0, 1, 0, 1], [0, 0, 1, 2]), (True, [-0.2, 0.8, 0.2, 1.2], [0, 0, 0, 0])],
)
def test_the_rows_of_a_table_are_stacked_or_side_by_side(beside, middles, bottoms):
    table = pd.DataFrame([[1, 2], [3, 4]], ["prior", "posterior"], ["a", "b"])
    ax = lb.barplot(table, beside=beside)
    assert [bar.get_height() for bar in ax.patches] == [1, 2, 3, 4]
    assert [bar.get_center()[0] for bar in ax.patches] == pytest.approx(middles)
    assert [bar.get_y() for bar in ax.patches] == bottoms
    assert [label.get_text() for label in ax.get_xticklabels()] == ["a", "b"]
    assert ax.get_legend_handles_labels()[1] == ["prior", "posterior"]
