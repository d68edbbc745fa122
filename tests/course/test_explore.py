import importlib.util
import math
from unittest import mock

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.figure import Figure

import learnbayes as lb

WALK = {"var": 1, "scale": 2}


class Screen:
    """What a user sees of `explore`, and can move."""

    def __init__(self, *args, **kwargs):
        box, self._caption, self.picture = lb.explore(*args, **kwargs).children
        self.sliders = {slider.description: slider for slider in box.children}

    def move(self, label, value):
        self.sliders[label].value = value
        return self.caption

    @property
    def caption(self):
        return self._caption.value

    @property
    def values(self):
        return [slider.value for slider in self.sliders.values()]


def normal(theta, mean=0):
    return -np.sum((theta - mean) ** 2) / 2


def drawn(*args):
    """The panels of the picture that `explore` starts with."""
    with mock.patch.object(Figure, "savefig", autospec=True) as savefig:
        lb.explore(*args)
    return savefig.call_args.args[0].axes


@pytest.mark.parametrize("name", ["beta.select", "triplot", "rwmetrop"])
def test_each_has_an_example_and_every_slider_redraws_it(name):
    screen = Screen(name)
    for label, slider in screen.sliders.items():
        before = screen.caption, screen.picture.value
        assert "Not possible" not in screen.move(label, 0.9 * slider.value)
        assert screen.caption != before[0]
        assert screen.picture.value != before[1]


def test_crossed_quantiles_show_the_reason_until_the_slider_moves_back():
    screen = Screen(lb.beta_select, {"p": 0.5, "x": 0.075}, {"p": 0.9, "x": 0.115})
    first = screen.caption, screen.picture.value
    assert "beta(7.26, 85.77)" in screen.caption
    assert "must have the larger x" in screen.move("x2", 0.05)
    assert screen.picture.layout.visibility == "hidden"
    assert (screen.move("x2", 0.115), screen.picture.value) == first
    assert screen.picture.layout.visibility == "visible"


@pytest.mark.parametrize(
    ("arguments", "values"),
    [
        (
            ("beta_select", {"p": 0.025, "x": 1e-5}, {"x": 4e-5, "p": 0.999}),
            [0.025, 1e-5, 0.999, 4e-5],
        ),
        (("triplot", [3.26, 7.19], [2.5, 13]), [3.26, 7.19, 2.5, 13]),
        (("triplot", [0.001, 5000], [123456, 0]), [0.001, 5000, 123456, 0]),
        (("rwmetrop", normal, {"var": 1, "scale": 1e-5}, 0, 50), [1e-5]),
    ],
)
def test_the_sliders_hold_any_start(arguments, values):
    screen = Screen(*arguments)
    assert screen.values == values
    for slider in screen.sliders.values():  # on a step, or a browser would move it
        place = math.log(slider.value, slider.base) if hasattr(slider, "base") else slider.value
        steps = (place - slider.min) / slider.step
        assert steps == pytest.approx(round(steps), abs=1e-6)
    assert "Not possible" not in screen.caption


@pytest.mark.parametrize("x", [(0.3, 0.5), (0.5011, 0.5012), (1e-5, 2e-5)])
def test_the_curve_is_the_prior_and_reaches_its_peak(x):
    quantiles = {"p": 0.5, "x": x[0]}, {"p": 0.9, "x": x[1]}
    a, b = lb.beta_select(*quantiles)
    curve, *marks = drawn("beta_select", *quantiles)[0].lines
    peak = lb.dbeta((a - 1) / (a + b - 2), a, b)
    assert max(curve.get_ydata()) == pytest.approx(peak, rel=1e-3)
    assert tuple(mark.get_xdata()[0] for mark in marks) == x


def test_the_posterior_adds_the_counts():
    caption = Screen(lb.triplot, [3, 7], [11, 16]).move("Failures", 2)
    assert caption == (
        "The posterior is beta(14, 9), with mean 0.609. "
        "Its 90% interval is 0.439 to 0.767, and its 95% interval is 0.407 to 0.793."
    )


def test_the_chain_is_that_of_seed_1_with_the_users_data():
    lb.set_seed(1)
    chain = lb.rwmetrop(normal, {"var": 1, "scale": 0.3}, {"mu": 5}, 400, mean=5)
    caption = Screen(lb.rwmetrop, normal, WALK, {"mu": 5}, 400, mean=5).move("Scale", 0.3)
    assert f"rate {chain.accept:.1%}" in caption
    assert f"about {lb.effectiveSize(chain)['mu']:.0f}." in caption


def test_three_parameters_at_most_get_a_path_and_an_autocorrelation():
    axes = drawn("rwmetrop", normal, {"var": np.eye(5), "scale": 1}, np.zeros(5), 100)
    labels = [ax.get_ylabel() for ax in axes]
    assert labels == ["theta[0]", "ACF", "theta[1]", "ACF", "theta[2]", "ACF"]


def test_a_chain_that_never_moves_is_shown():
    caption = Screen(lb.rwmetrop, normal, {"var": 1, "scale": 1e9}, 0, 100).caption
    assert caption.startswith("Acceptance rate 0.0%.")
    _, right = drawn("rwmetrop", normal, {"var": 1, "scale": 1e9}, 0.1, 100)
    assert [text.get_text() for text in right.texts] == ["The chain never moved"]
    assert [top for _, (_, top) in right.collections[0].get_segments()] == [1] * 51


def test_an_error_of_the_users_own_is_shown_as_text():
    def fragile(theta):
        if abs(theta[0]) > 30:
            raise ZeroDivisionError("<i>far</i> & wide")
        return -math.fabs(theta[0])

    screen = Screen(lb.rwmetrop, fragile, WALK, 0, 100)
    assert "ZeroDivisionError: &lt;i&gt;far&lt;/i&gt; &amp; wide" in screen.move("Scale", 100)
    assert screen.move("Scale", 1).startswith("Acceptance")


def test_the_users_stream_and_figures_are_left_alone():
    lb.set_seed(7)
    lb.par(mfrow=(1, 2), col="red")
    left = lb.plot([1, 2], [3, 4])
    Screen(lb.rwmetrop, lambda theta: normal(theta) + lb.runif(1), WALK, 0, 50).move("Scale", 1)
    Screen(lb.beta_select).move("x2", 0.1)
    assert lb.runif(1) == lb.runif(1, rng=lb.RStream(7))
    assert plt.get_fignums() == [left.figure.number]
    assert plt.gca() is lb.lines([1, 2], [4, 3]) is left
    assert lb.plot([1, 2], [3, 4]).figure is left.figure


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((lb.laplace,), "one of beta_select, triplot, rwmetrop, but got 'laplace'"),
        ((lb.c(1, 2),), r"but got array\(\[1\., 2\.\]\)"),
        ((lb.triplot, [-1, 2]), "a in prior must be positive"),
        ((lb.beta_select, {"p": 50, "x": 0.3}), "write it as 0.5"),
        ((lb.rwmetrop, normal, {"var": 1}, 0, 10), "proposal needs the key 'scale'"),
        ((lb.rwmetrop, normal), "missing 3 required .* 'proposal'"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lb.explore(*arguments)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda _: None)
    with pytest.raises(ModuleNotFoundError, match="pip install ipywidgets"):
        lb.explore(lb.triplot)
