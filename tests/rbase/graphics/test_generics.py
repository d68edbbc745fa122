import numpy as np
import pandas as pd
import pytest

import learnbayes as lb

POINTS = [[1, 5], [2, 3], [3, 4]]


def tips(ax):
    return np.array(ax.collections[0].get_segments())[:, 1].tolist()


@pytest.mark.parametrize(
    "arguments",
    [
        ([1, 2, 3], [5, 3, 4]),
        ([5, 3, 4],),
        (POINTS,),
        (pd.DataFrame(POINTS).assign(text="a"),),
        ({"x": [1, 2, 3], "y": [5, 3, 4]},),
        (pd.Series([5, 3, 4], name="count"),),
        (pd.Series([1, 2, 3], [2, 1, 0]), pd.Series([5, 3, 4])),
    ],
)
def test_every_way_to_give_points(arguments):
    assert lb.plot(*arguments).collections[0].get_offsets().tolist() == POINTS


def test_lines_and_spikes():
    assert lb.plot(POINTS, type="l").lines[0].get_xydata().tolist() == POINTS
    assert tips(lb.plot(POINTS, type="h")) == POINTS


def test_a_table_is_drawn_as_spikes_also_when_scaled():
    counts = lb.table([7, 2, 7, 7])
    assert tips(lb.plot(counts)) == [[2, 1], [7, 3]]
    assert tips(lb.plot(counts / 4)) == [[2, 0.25], [7, 0.75]]


def test_a_table_of_text_is_labelled():
    ax = lb.plot(lb.table(["b", "a", "b"]))
    assert tips(ax) == [[0, 1], [1, 2]]
    assert [tick.get_text() for tick in ax.get_xticklabels()] == ["a", "b"]


def test_results_draw_and_summarise_themselves():
    posterior = lb.discrete_bayes(lb.dbinom, {0.2: 0.5, 0.6: 0.5}, 1, size=1)
    ax = lb.plot(posterior, main="Mine")
    assert [bar.get_height() for bar in ax.patches] == pytest.approx([0.25, 0.75])
    assert ax.get_title() == "Mine"
    assert lb.summary(posterior, 0.7).set.tolist() == [0.6]


def test_draws_are_summarised_by_column():
    frame = pd.DataFrame({"summary": [9, 1, 3], "b": [9, 2, 6]})
    assert lb.summary(frame, burn=1)["mean"].to_dict() == {"summary": 2, "b": 4}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.plot([1, 2], [1, 2, 3]), "same length"),
        (lambda: lb.plot([1], [np.nan]), "no finite point"),
        (lambda: lb.plot(lb.discint([[0, 1]], 0.5)), "has no plot"),
        (lambda: lb.summary(lb.histogram([1])), "Histogram has no summary"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
