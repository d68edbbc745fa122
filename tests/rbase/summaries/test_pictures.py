"""density, hist and curve."""

import pickle

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import learnbayes as lb

X = [1, 2, 2, 3, 7, 9]


def heights(ax):
    return [bar.get_height() for bar in ax.patches]


def test_density_is_the_mean_of_normal_curves():
    d = lb.density(X)
    exact = lb.dnorm(d.x[:, None], np.array(X), d.bw).mean(axis=1)
    assert d.y == pytest.approx(exact, abs=1e-4)


@given(st.lists(st.floats(-1e300, 1e300), min_size=2, max_size=30))
def test_density_is_finite_or_says_why_not(x):
    try:
        d = lb.density(x)
    except ValueError as error:
        assert "rescale x" in str(error)
    else:
        assert np.isfinite(d.y).all()
        assert "Bandwidth" in str(d)


def test_density_draws_itself_over_a_histogram():
    d = pickle.loads(pickle.dumps(lb.density(X)))
    ax = lb.hist(X, prob=True)
    assert lb.plot(d, type="l", add=True) is ax
    assert (ax.lines[0].get_ydata() == d.y).all()


@given(
    st.lists(st.floats(-1e300, 1e300), min_size=1, max_size=40), st.integers(1, 50), st.booleans()
)
def test_every_value_falls_in_one_cell(x, cells, right):
    h = lb.histogram(x, cells, right=right)
    assert h.counts.sum() == len(x)
    assert h.counts.min() >= 0
    assert h.density @ np.diff(h.breaks) == pytest.approx(1)


def test_hist_draws_counts_unless_asked_or_the_cells_differ():
    assert heights(lb.hist(X)) == [3, 1, 0, 1, 1]
    assert heights(lb.hist(X, freq=False)) == pytest.approx(np.array([3, 1, 0, 1, 1]) / 12)
    uneven = lb.hist(X, [0, 2, 10])
    assert (heights(uneven), uneven.get_ylabel()) == ([1 / 4, 1 / 16], "Density")
    assert [(bar.get_x(), bar.get_width()) for bar in uneven.patches] == [(0, 2), (2, 8)]


@pytest.mark.parametrize(("first", "ends"), [({}, (3, 25)), ({"xlim": (0, 30)}, (0, 30))])
def test_an_added_curve_spans_the_plot(first, ends):
    lb.curve(np.sqrt, 3, 25, **first)
    x, y = lb.curve(np.square, add=True).lines[1].get_data()
    assert (x[0], x[-1]) == ends
    assert (y == x**2).all()


def test_hist_without_a_plot_returns_the_counts():
    assert lb.hist(X, plot=False).counts.tolist() == [3, 1, 0, 1, 1]
    assert plt.get_fignums() == []


def test_a_second_histogram_goes_over_the_first():
    ax = lb.hist(lb.data("studentdata").Height, [50, 70, 90])
    assert lb.hist([60], [50, 70, 90], add=True, col="red") is ax
    assert (ax.get_title(), heights(ax)[2:]) == ("Histogram of Height", [1, 0])


def test_a_curve_may_be_infinite_at_an_end():
    assert lb.curve(np.log).lines[0].get_ydata()[0] == -np.inf


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.density([1]), "too few to choose a bandwidth"),
        (lambda: lb.density([1, np.nan, 2]), "missing value"),
        (lambda: lb.density(X, adjust=0), "adjust must be positive"),
        (lambda: lb.density(X, from_=2, to=1), "from_ must be below to"),
        (lambda: lb.density(X, weights=[1]), "weights must have length 6"),
        (lambda: lb.hist([np.nan]), "no finite values"),
        (lambda: lb.hist(X, [2, 5]), "must span x, which runs from 1 to 9"),
        (lambda: lb.hist(X, [0, 5, 5, 9]), "breaks has 5 twice"),
        (lambda: lb.hist(X, 0), "breaks must be a whole number"),
        (lambda: lb.hist(X, "even"), "breaks must be 'Sturges'"),
        (lambda: lb.hist(X, freq=True, prob=True), "cannot both be True"),
        (lambda: lb.hist({"a": X, "b": X}), "must be one variable"),
        (lambda: lb.curve(np.sqrt, log="x"), "must be positive on a log scale"),
        (lambda: lb.curve(np.sqrt(X)), "expr must be a function"),
        (lambda: lb.curve(np.sum), "a value for each of the 101"),
        (lambda: lb.curve(np.log, -2, -1), "nowhere finite"),
        (lambda: lb.curve(np.sqrt, type="z"), "type must be one of"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
    assert plt.get_fignums() == []
