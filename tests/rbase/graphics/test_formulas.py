"""Formulas in plots. The boxes of several factors are held to R in the reference outputs."""

import sys

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex

import learnbayes as lb

D = pd.DataFrame({"y": [1, 10, 100], "a": [1, 2, 3], "b": [6, 5, 4], "g": list("uvu")})


def dots(ax):
    return ax.collections[-1].get_offsets().tolist()


@pytest.fixture(autouse=True)
def _without_the_extra(monkeypatch):
    for name in ("formulaic", "statsmodels"):
        monkeypatch.setitem(sys.modules, name, None)


def test_expressions_are_worked_out_and_label_the_axes():
    ax = lb.plot("log10(y) ~ I(a^2)", D)
    assert dots(ax) == [[1, 0], [4, 1], [9, 2]]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("I(a^2)", "log10(y)")
    assert dots(lb.plot("y > 5 ~ a", D)) == [[1, 0], [2, 1], [3, 1]]


@pytest.mark.parametrize("formula", ["y ~ a + b + g", "y ~ a * b + a:g", "y ~ ."])
def test_each_variable_on_the_right_gets_a_plot(formula):
    a, b, g = lb.plot(formula, D)
    assert [ax.get_xlabel() for ax in (a, b, g)] == ["a", "b", "g"]
    assert (dots(b)[0], len(g.patches)) == ([6, 1], 2)


def test_a_formula_with_one_side():
    assert dots(lb.plot("~ a + b", D)) == [[1, 6], [2, 5], [3, 4]]
    assert dots(lb.plot("b ~ 1", D)) == [[1, 6], [2, 5], [3, 4]]
    assert lb.pairs("~ a + log(b)", D)[1, 1].texts[0].get_text() == "log(b)"


@pytest.mark.parametrize("subset", ["a > 1", D["a"] > 1])
def test_a_subset_takes_its_rows_colours_along(subset):
    ax = lb.plot("y ~ a", D, subset=subset, col=["black", "red", "blue"])
    assert dots(ax) == [[2, 10], [3, 100]]
    assert list(map(to_hex, ax.collections[0].get_edgecolors())) == ["#ff0000", "#0000ff"]
    labels = lb.text("y ~ a", D, labels=D["g"], subset=subset).texts
    assert [label.get_text() for label in labels] == ["v", "u"]
    assert lb.boxplot("y ~ g", D, subset=subset, plot=False).stats[2].tolist() == [100, 10]


def test_overlays_take_formulas_and_the_callers_variables():
    twice = 2 * np.array(D["a"])  # noqa: F841
    lb.plot("y ~ a", D)
    assert lb.lines("twice ~ a", D).lines[0].get_ydata().tolist() == [2, 4, 6]
    assert dots(lb.points("b ~ twice", data=D))[0] == [2, 6]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.plot("y", D), "one ~"),
        (lambda: lb.plot("y ~ a | g", D), "cannot have |"),
        (lambda: lb.plot("g ~ a", D), "spine plot"),
        (lambda: lb.plot(D["g"], D["g"]), "spine plot"),
        (lambda: lb.plot("cbind(a, b) ~ y", D), "several columns"),
        (lambda: lb.plot([1, 2], subset=[True, False]), "go with a formula"),
        (lambda: lb.boxplot("g ~ a", D), "must be numbers"),
        (lambda: lb.lines("y ~ a + b", D), "one variable on each side"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
