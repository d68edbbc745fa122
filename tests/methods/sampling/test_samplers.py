import math
from collections import OrderedDict
from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import learnbayes as lb
from tests.r_faults import assert_refused, fault

MEAN, VAR = np.array([1.0, -2.0]), np.array([[1, 0.5], [0.5, 2]])
NORMAL = {"m": MEAN, "v": VAR}
TPAR = {"m": [0.8, -2], "var": 2 * VAR, "df": 5}
Y = np.array([1.2, 0.4, 2.2, 1.7, 0.9])

SAMPLERS = {
    "rwmetrop": lambda f, m, *a, **k: (
        lb.rwmetrop(f, {"var": VAR, "scale": 2}, MEAN, m, *a, **k).par
    ),
    "indepmetrop": lambda f, m, *a, **k: (
        lb.indepmetrop(f, {"mu": [0.8, -2], "var": 2 * VAR}, MEAN, m, *a, **k).par
    ),
    "gibbs": lambda f, m, *a, **k: lb.gibbs(f, MEAN, m, [2, 3], *a, **k).par,
    "rejectsampling": lambda f, m, *a, **k: lb.rejectsampling(f, TPAR, 3, m, *a, **k),
    "sir": lambda f, m, *a, **k: lb.sir(f, TPAR, m, *a, **k),
    "simcontour": lambda f, m, *a, **k: (
        lb.simcontour(f, [-4, 6, -9, 5], *a, m=m, **k).to_frame().to_numpy()
    ),
}
every_sampler = pytest.mark.parametrize("sampler", SAMPLERS.values(), ids=SAMPLERS)


def has_moments(draws):
    near_mean = np.allclose(draws.mean(axis=0), MEAN, atol=0.08)
    return near_mean and np.allclose(np.cov(draws.T), VAR, atol=0.12)


def plain_normal(theta, spread=1.0, shift=0.0):
    x, y = (theta[0] - 1 - shift) / spread, (theta[1] + 2) / spread
    return -(2 * x * x - x * y + y * y) / 3.5


@every_sampler
def test_recovers_the_moments_of_its_target_and_no_other(sampler):
    assert has_moments(sampler(lb.lbinorm, 30_000, NORMAL, rng=1))
    assert not has_moments(sampler(lb.lbinorm, 30_000, {"m": MEAN, "v": 0.8 * VAR}, rng=1))


@every_sampler
def test_any_function_gives_the_draws_of_the_built_in_one(sampler):
    expected = sampler(lb.lbinorm, 500, NORMAL, rng=lb.RStream(1))
    for function, args, kwargs in [
        (plain_normal, (), {}),
        (plain_normal, (0.0,), {"spread": 1.0}),
        (lambda theta: np.array([[plain_normal(theta)]]), (), {}),
        (lb.lbinorm, (), {"par": NORMAL}),
    ]:
        draws = sampler(function, 500, *args, rng=lb.RStream(1), **kwargs)
        np.testing.assert_allclose(draws, expected)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["rwmetrop", "gibbs", "sir"])
def test_a_numba_function_is_called_from_compiled_code(name, monkeypatch):
    import numba

    monkeypatch.delenv("LEARNBAYES_COMPILE", raising=False)
    calls = []
    compiled = numba.njit(plain_normal)
    call = type(compiled).__call__
    monkeypatch.setattr(
        type(compiled), "__call__", lambda *a, **k: calls.append(1) or call(*a, **k)
    )
    draws = SAMPLERS[name](compiled, 5000, 1.0, shift=0.0, rng=1)
    assert len(calls) < 500
    np.testing.assert_allclose(draws, SAMPLERS[name](plain_normal, 5000, rng=1))


def test_impsampling_is_within_its_standard_error():
    found = lb.impsampling(lb.lbinorm, TPAR, lambda x: x[0] * x[1], 20_000, NORMAL, rng=1)
    assert abs(found.est - (0.5 - 2)) < 3 * found.se < 0.1


NAN_FAULTS = ["gibbs", "indepmetrop", "sir", "rejectsampling", "impsampling", "simcontour"]


@pytest.mark.parametrize("name", NAN_FAULTS)
def test_nan_is_zero_density(name):
    record = fault("computing", f"{name}: NaN")
    assert "error" in record.fields or "NaN" in str(record.fields["expect"])
    (logf, *rest), _ = record.arguments()
    found = record.replay()
    expected = record.replay(([lambda *a: np.fmax(logf(*a), -np.inf), *rest], {}))
    for part, right in zip(
        *(r.values() if hasattr(r, "keys") else [r] for r in (found, expected)), strict=True
    ):
        assert np.isfinite(part).all()
        np.testing.assert_allclose(part, right)


def test_contours_leave_out_nan():
    assert np.isfinite(fault("computing", "mycontour: NaN").replay()["z"]).mean() == 0.8


def test_contours_lie_on_their_levels_and_overlay():
    ax = lb.mycontour(lb.lbinorm, [-4, 6, -9, 5], NORMAL)
    (lines,) = ax.collections
    for level, path in zip(lines.levels, lines.get_paths(), strict=True):
        np.testing.assert_allclose([plain_normal(v) for v in path.vertices], level, atol=0.05)
    assert lb.mycontour(plain_normal, [-4, 6, -9, 5], add=True, col="red") is ax
    assert len(ax.collections) == 2


def test_one_scale_serves_every_coordinate():
    record = fault("computing", "gibbs: one scale")
    (logpost, start, m, _, bend), _ = record.arguments()
    assert record.replay() == record.replay(([logpost, start, m, [1, 1], bend], {}))


@pytest.mark.parametrize("name", ["rwmetrop", "gibbs", "indepmetrop"])
def test_a_start_of_zero_density_is_refused(name):
    assert_refused("computing", f"{name}: start", r"nan at start = \[1.0, -50.0\]")


def test_a_bound_that_is_too_low_is_refused():
    assert_refused("computing", "small dmax", "at least -569")


@every_sampler
@pytest.mark.parametrize(
    ("logpost", "message"),
    [
        (-3.2, "without calling it"),
        (lambda theta: -(theta**2), "single number.*np.sum"),
        (lambda theta: None, "must hold real numbers"),
        (lambda theta: -np.inf, "density"),
        (lambda theta: np.inf if abs(theta[0] - 1) > 1 else 0.0, r"\+inf"),
    ],
)
def test_slips_are_named(sampler, logpost, message):
    with pytest.raises((ValueError, TypeError), match=message):
        sampler(logpost, 200, rng=1)


def test_a_chain_does_not_depend_on_its_length():
    short, long = (SAMPLERS["rwmetrop"](plain_normal, m, rng=1) for m in (50, 5000))
    np.testing.assert_allclose(short, long[:50])


def test_names_label_the_draws():
    chain = lb.gibbs(lb.normchi2post, {"mu": 1, "var": 1}, 30, 0.5, Y, rng=1)
    assert list(chain.summary().index) == ["mu", "var"]


def test_a_numba_function_in_object_mode_is_called_from_python():
    import numba

    logpost = numba.jit(forceobj=True)(lambda x, data: float(-((x[0] - data["m"]) ** 2)))
    chain = lb.rwmetrop(logpost, {"var": 1, "scale": 1}, 0, 2000, {"m": 3}, rng=1)
    assert chain.par.mean() == pytest.approx(3, abs=0.2)


def test_a_single_parameter_mixes_with_plain_numbers():
    def logf(x):
        return lb.lbinorm([1, x], {"m": [1, 0], "v": np.eye(2)})

    tpar = {"m": 0, "var": 1, "df": 4}
    found = lb.impsampling(logf, tpar, lambda x: x if x > 0 else 0, 2000, rng=1)
    assert found.est == pytest.approx(1 / np.sqrt(2 * np.pi), abs=3 * found.se)


def test_h_must_be_finite_where_the_density_is_positive():
    with pytest.raises(ValueError, match=r"h is nan at \[-"):
        lb.impsampling(lb.lbinorm, TPAR, lambda x: np.log(x[0]), 100, NORMAL, rng=1)


def test_an_error_in_the_log_posterior_says_where():
    with pytest.raises(IndexError, match=r"logpost failed at \[ 1. -2.\]. Parameters count from 0"):
        lb.gibbs(lambda x: -(x[2] ** 2), MEAN, 10, 1)


def test_the_bound_may_be_passed_by_a_twentieth_and_no_more():
    def twice_the_proposal(theta):
        return lb.dmt(theta, TPAR["m"], TPAR["var"], 5, log=True) + np.log(2)

    assert len(lb.rejectsampling(twice_the_proposal, TPAR, np.log(2) - 0.049, 50)) == 50
    with pytest.raises(ValueError, match=r"at least 0\.693"):
        lb.rejectsampling(twice_the_proposal, TPAR, np.log(2) - 0.051, 50)


@every_sampler
@pytest.mark.parametrize("hold", [np.float32, pd.Series, lambda y: {"y": y}, lambda y: [y]])
def test_a_function_may_spoil_its_arguments_and_reuse_its_answer(sampler, hold):
    answer, data = np.empty(1), hold(np.float32(MEAN))

    def spoiling(theta, data):
        mean = data["y"] if type(data) is dict else data[0] if type(data) is list else data
        assert mean.dtype == float
        mean -= theta
        answer[0] = plain_normal(MEAN - np.asarray(mean))
        theta[:] = np.nan
        return answer

    before = str(data)
    np.testing.assert_allclose(sampler(spoiling, 40, data, rng=1), sampler(plain_normal, 40, rng=1))
    assert str(data) == before


def test_h_may_reuse_its_answer_and_fail_where_the_density_is_zero():
    answer = np.empty(1)

    def h(x):
        answer[0] = math.log(x[0])
        return answer

    tpar = {"m": 1, "var": 1, "df": 4}
    found = lb.impsampling(lambda x: lb.dexp(x, log=True), tpar, h, 4000, rng=1)
    assert found.est == pytest.approx(-np.euler_gamma, abs=4 * found.se)


def test_parameters_can_be_read_by_the_names_of_the_start():
    def named(theta):
        return plain_normal([theta["x"], theta["y"]])

    fit = lb.laplace(named, {"x": 0, "y": 0})
    assert fit.mode["y"] == fit.mode[1] == pytest.approx(-2, abs=0.01)
    tpar = {"m": fit.mode, "var": fit.var, "df": 4}
    for run in (
        lambda f: lb.rwmetrop(f, {"var": fit.var, "scale": 2}, fit.mode, 50, rng=1).par,
        lambda f: lb.indepmetrop(f, {"mu": fit.mode, "var": fit.var}, fit.mode, 50, rng=1).par,
        lambda f: lb.gibbs(f, pd.Series({"x": 0, "y": 0}), 50, 1, rng=1).par,
        lambda f: lb.impsampling(f, tpar, f, 50, rng=1).est,
        lambda f: lb.rejectsampling(f, tpar, 3, 50, rng=1),
        lambda f: lb.sir(f, tpar, 50, rng=1),
    ):
        np.testing.assert_array_equal(run(named), run(plain_normal))


@every_sampler
@pytest.mark.parametrize(
    ("logpost", "remedy"),
    [(lambda theta: theta[:, 0], r"write theta\[0\]"), (lambda theta: theta["mu"], "start names")],
)
def test_rs_ways_of_indexing_get_a_remedy(sampler, logpost, remedy):
    with pytest.raises(ValueError, match=remedy):
        sampler(logpost, 5)


@every_sampler
def test_rs_way_of_taking_a_tables_column_gets_a_remedy(sampler):
    table = lb.data("cancermortality")
    with pytest.raises(TypeError, match=r"write data\.iloc\[:, 0\]"):
        sampler(lambda theta: table[:, 0].sum(), 5)


def test_a_chain_is_rs_until_rs_density_underflows():
    record = fault("computing", "rwmetrop: underflow")
    ours, theirs = record.replay().par, record.decode(record.fields["expect"]["par"])
    np.testing.assert_allclose(ours[0], theirs[0])
    m = len(ours)
    stream = lb.RStream(1)
    lb.runif(9 * m, rng=stream)  # four normals and one uniform at every step
    assert lb.runif(1) == lb.runif(1, rng=stream)


@dataclass(frozen=True)
class Sample:
    y: np.ndarray


@pytest.mark.parametrize("box", [SimpleNamespace, Sample, OrderedDict])
@pytest.mark.parametrize("by_partial", [False, True])
def test_data_in_any_box_are_copied(box, by_partial):
    def centring(theta, data):
        y = data["y"] if box is OrderedDict else data.y
        y -= theta
        return -(y @ y) / 2

    y = Y.copy()
    call = (
        [partial(centring, data=box(y=y)), 1, 50, 1]
        if by_partial
        else [centring, 1, 50, 1, box(y=y)]
    )
    assert lb.gibbs(*call, rng=1) == lb.gibbs(lambda t: -((Y - t) @ (Y - t)) / 2, 1, 50, 1, rng=1)
    assert (y == Y).all()


def test_a_chain_and_a_covariance_can_be_read_by_name():
    fit = lb.laplace(plain_normal, {"x": 0, "y": 0})
    chain = lb.rwmetrop(plain_normal, {"var": fit.var, "scale": 2}, fit.mode, 30)
    assert fit.var["y", "y"] == fit.var[1, 1]
    assert chain.par[10:][:, "y"].tolist() == chain.par[10:, 1].tolist()
    assert lb.gibbs(plain_normal, chain.par[-1], 5, 1).names == ("x", "y")


@pytest.mark.parametrize("named", ["m", "var"])
def test_draws_from_a_t_have_the_names_of_its_centre_or_its_scale(named):
    labelled = {"m": lb.c(x=0.8, y=-2), "var": pd.DataFrame(2 * VAR, ["x", "y"], ["x", "y"])}
    for run in (
        lambda tpar: lb.impsampling(plain_normal, tpar, sum, 50, rng=1).theta,
        lambda tpar: lb.rejectsampling(plain_normal, tpar, 3, 50, rng=1),
        lambda tpar: lb.sir(plain_normal, tpar, 50, rng=1),
    ):
        draws = run(TPAR | {named: labelled[named]})
        assert draws.dimnames == (None, ("x", "y"))
        np.testing.assert_array_equal(draws, run(TPAR))
