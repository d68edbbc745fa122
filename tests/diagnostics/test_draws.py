import arviz
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from learnbayes._core.results import result
from learnbayes.diagnostics.draws import Draws, parameter_names


@result
class Example(Draws):
    par: np.ndarray
    names: tuple | None = None

    def to_frame(self):
        names = parameter_names("theta", self.par.shape[1], self.names)
        return pd.DataFrame(self.par, columns=names)


def normals(m, p, names=None):
    return Example(np.random.default_rng(1).normal(np.arange(p), size=(m, p)), names)


@pytest.mark.parametrize("unusable", [None, ["a"], ["a", "a"]])
def test_names_are_numbered_unless_they_tell_the_parameters_apart(unusable):
    assert parameter_names("theta", 2, unusable) == ["theta[0]", "theta[1]"]
    assert parameter_names("theta", 2, ("a", "b")) == ["a", "b"]


def test_arviz_reads_one_chain_of_all_the_draws():
    draws = normals(500, 3)
    exported = draws.to_arviz(burn=100)
    assert dict(exported.sizes) == {"chain": 1, "draw": 400}
    theirs = arviz.summary(exported, kind="stats", round_to="none")[["mean", "sd"]]
    ours = draws.summary(burn=100)[["mean", "sd"]]
    assert list(theirs.index) == list(ours.index)
    np.testing.assert_allclose(theirs, ours)


def test_a_name_that_arviz_would_swallow_is_refused():
    with pytest.raises(ValueError, match="ArviZ keeps the name 'draw'"):
        normals(5, 2, ("a", "draw")).to_arviz()


def test_the_panels_show_the_draws_after_the_burn_in():
    draws = normals(500, 2, ("a", "b"))
    trace, density, correlogram = draws.plot(burn=100)[1]
    assert trace.get_ylabel() == "b"
    np.testing.assert_array_equal(trace.lines[0].get_xdata(), np.arange(100, 500))
    np.testing.assert_array_equal(trace.lines[0].get_ydata(), draws.par[100:, 1])
    x, y = density.lines[-1].get_data()
    assert np.trapezoid(x * y, x) == pytest.approx(draws.par[100:, 1].mean(), abs=0.01)
    heights = [spike[1, 1] for spike in correlogram.collections[0].get_segments()]
    assert heights[0] == 1
    assert np.abs(heights[1:]).max() < 0.2


def test_a_long_trace_is_light_but_keeps_its_extremes():
    draws = normals(300_001, 1)
    y = draws.plot()[0, 0].lines[0].get_ydata()
    assert len(y) < 10_000
    assert (y.min(), y.max()) == (draws.par.min(), draws.par.max())


def test_many_parameters_are_cut_to_six_unless_chosen():
    draws = normals(30, 100)
    assert draws.plot().shape == (6, 3)
    assert plt.gcf().get_suptitle() == "The first 6 of 100 parameters"
    chosen = draws.plot(["theta[99]", np.int64(7)])
    assert [ax.get_ylabel() for ax in chosen[:, 0]] == ["theta[99]", "theta[7]"]


@pytest.mark.parametrize("m", [1, 100])
def test_a_stuck_chain_is_drawn_as_stuck(m):
    _, density, correlogram = Example(np.full((m, 1), 0.3)).plot()[0]
    assert not density.lines  # one bar, where a smooth bump would show a spread that is not there
    assert {spike[1, 1] for spike in correlogram.collections[0].get_segments()} == {1}


@pytest.mark.parametrize("parameters", ["mu", 2, []])
def test_an_unknown_parameter_is_refused_before_a_figure_opens(parameters):
    with pytest.raises(ValueError, match=r"positions from 0 to 1, or names among theta\[0\]"):
        normals(5, 2).plot(parameters)
    assert not plt.get_fignums()


def test_a_column_without_a_name_is_numbered():
    assert parameter_names("beta", 3, ("", "age", "")) == ["beta[0]", "age", "beta[2]"]
