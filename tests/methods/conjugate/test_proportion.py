import matplotlib.pyplot as plt
import mpmath
import numpy as np
import pytest

import learnbayes as lb
from tests.r_faults import fault


def test_triplot_has_its_title_labels_and_legend():
    ax = lb.triplot([3, 10], [10, 6], "topleft")
    assert ax.get_title() == "Bayes Triplot, beta(3, 10) prior, s = 10, f = 6"
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("p", "Density")
    legend = ax.get_legend()
    assert [text.get_text() for text in legend.get_texts()] == ["Prior", "Likelihood", "Posterior"]
    ax.figure.canvas.draw()
    left, bottom = ax.transAxes.inverted().transform(legend.get_window_extent().p0)
    assert left < 0.1 < 0.6 < bottom


def test_triplot_takes_pens_in_turn():
    ax = lb.triplot([3, 10], [10, 6], col=["black", "orange"], lty=1)
    assert [line.get_color() for line in ax.lines] == ["black", "orange", "black"]
    assert {line.get_linestyle() for line in ax.lines} == {"-"}


@pytest.mark.parametrize("label", ["triplot with a narrow peak", "triplot with a rare event"])
def test_triplot_shows_a_peak_that_r_steps_over(label):
    record = fault("figures", label)
    s, f = map(mpmath.mpf, record.fields["args"][1])
    peak = float((s / (s + f)) ** s * (f / (s + f)) ** f / mpmath.beta(s + 1, f + 1))
    assert record.replay()["Posterior"]["y"].max() == pytest.approx(peak, rel=0.01)
    assert max(record.fields["expect"]["Posterior"]["y"]) < peak / 100


def test_predplot_with_no_trials_has_one_certain_spike():
    spikes, _ = lb.predplot([2, 3], 0, 0).collections
    assert np.array(spikes.get_segments()) == pytest.approx(np.array([[[0, 0], [0, 1]]]))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.triplot([0, 1], [1, 1]), "prior must be positive"),
        (lambda: lb.triplot([1, 1], [1, -1]), "data must be finite and not negative"),
        (lambda: lb.triplot([1, 1], [1, 1, 1]), "data must be a vector .successes, failures."),
        (lambda: lb.triplot([1, 1], [1, 1], "up"), "where must be one of topleft"),
        (lambda: lb.predplot([1, 1], 5, 6), "yobs must be at most n = 5"),
        (lambda: lb.predplot([1, 1], 2.5, 1), "n must be a whole number"),
        (lambda: lb.predplot([1, 1], 1e12, 1), "above the limit"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
    assert plt.get_fignums() == []
