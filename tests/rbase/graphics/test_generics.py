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
        (pd.DataFrame(POINTS),),
        (["1", "2", "3"], [5, 3, 4]),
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
    assert tips(ax) == [[1, 1], [2, 2]]
    assert [tick.get_text() for tick in ax.get_xticklabels()] == ["a", "b"]


def test_results_draw_and_summarise_themselves():
    posterior = lb.discrete_bayes(lb.dbinom, {0.2: 0.5, 0.6: 0.5}, 1, size=1)
    ax = lb.plot(posterior, main="Mine")
    assert [bar.get_height() for bar in ax.patches] == pytest.approx([0.25, 0.75])
    assert ax.get_title() == "Mine"
    assert lb.summary(posterior, 0.7).set.tolist() == [0.6]


def test_a_result_with_x_and_y_is_scattered():
    s = lb.simcontour(lambda theta, _: -theta @ theta, [-3, 3, -3, 3], None, 20, rng=1)
    lb.plot(s)
    for dots in lb.points(s).collections:
        assert np.array_equal(dots.get_offsets(), np.column_stack([s.x, s.y]))


def test_a_function_is_drawn_as_a_curve_also_over_a_plot():
    lb.plot(np.sqrt, 1, 4)
    first, second = lb.lines(np.square).lines
    assert first.get_xydata()[[0, -1]].tolist() == [[1, 1], [4, 2]]
    assert second.get_xydata()[[0, -1]].tolist() == [[1, 1], [4, 16]]


def test_tables_and_histograms_go_over_a_plot():
    ax = lb.plot([0, 9], [0, 3], type="n")
    assert tips(lb.lines(lb.table([7, 2, 7]))) == [[2, 1], [7, 2]]
    lb.lines(lb.hist([1, 1, 3], [0, 2, 4], plot=False))
    assert [bar.get_height() for bar in ax.patches] == [2, 1]


def test_a_formula_reads_the_data_and_then_the_callers_variables():
    hours_slept = [5, 3, 4]  # noqa: F841
    ax = lb.plot("hours.slept ~ day", data={"day": [1, 2, 3]})
    assert ax.collections[0].get_offsets().tolist() == POINTS
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("day", "hours.slept")


def test_factors_and_wide_tables_get_the_plots_that_r_gives():
    assert [bar.get_height() for bar in lb.plot(["b", "a", "b"]).patches] == [1, 2]
    assert len(lb.plot(["b", "a", "b"], [1, 2, 3]).patches) == 2
    assert lb.plot(pd.DataFrame({"g": list("aab"), "y": [1, 2, 3]})).get_xlabel() == "g"
    groups_up = lb.plot(pd.DataFrame({"x": [5, 6], "g": ["b", "a"]}))
    assert groups_up.collections[0].get_offsets().tolist() == [[5, 2], [6, 1]]
    assert lb.plot(pd.DataFrame(POINTS).assign(text=list("aba"))).shape == (3, 3)


def test_limits_alone_make_an_empty_plot():
    assert lb.plot(None, xlim=(0, 25), ylim=(0, 1)).get_xlim() == (-1, 26)


def test_a_plot_keeps_the_values_that_it_was_given():
    x = np.array([1.0, 2.0])
    ax = lb.plot(x, x, type="o")
    x[:] = 0
    assert ax.lines[0].get_ydata().tolist() == [1, 2]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.plot([1, 2], [1, 2, 3]), "same length"),
        (lambda: lb.plot([1], [np.nan]), "no finite point"),
        (lambda: lb.plot(lb.discint([[0, 1]], 0.5)), "has no plot"),
        (lambda: lb.plot([-1, 0], log="y"), "y has no positive value"),
        (lambda: lb.plot("y ~ x^2", data={"x": [1], "y": [1]}), "inside I"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
