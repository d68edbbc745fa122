import math

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import learnbayes as lb
from tests.r_faults import assert_repaired
from topics.optim import own_valley


@pytest.mark.parametrize("method", ["Nelder-Mead", "BFGS", "L-BFGS-B"])
def test_a_function_may_overwrite_its_arguments_and_read_by_name(method):
    def loglik(theta, y):
        y -= theta["mu"]
        theta["log_sd"] *= 2
        return -np.sum(y**2 / np.exp(theta[1]) + theta[1]) / 2

    y = np.float32([1, 2, 6])
    fit = lb.optim({"mu": 0, "log_sd": 1}, loglik, y=y, method=method, control={"fnscale": -1})
    assert fit.par["mu"] == pytest.approx(3, abs=2e-3)
    assert y.tolist() == [1, 2, 6]


def test_scaling_leaves_the_hessian_in_the_users_units():
    control = {"fnscale": -7, "parscale": [10, 0.1]}
    for gr in (None, lambda x: [-2 * x[0] - x[1], -x[0] - 6 * x[1]]):
        fit = lb.optim(
            [1, 1],
            lambda x: -(x[0] ** 2) - x[0] * x[1] - 3 * x[1] ** 2,
            gr,
            control=control,
            hessian=True,
        )
        np.testing.assert_allclose(fit.hessian, [[-2, -1], [-1, -6]], rtol=1e-5)


def test_the_hessian_at_a_bound_looks_past_it_as_in_r():
    fit = lb.optim([0, 0], own_valley, upper=0.5, hessian=True)
    np.testing.assert_allclose(fit.hessian, [[202, -200], [-200, 200]], rtol=1e-3)


def test_a_bound_holds_whatever_the_method():
    assert lb.optim([0, 0], own_valley, upper=0.5).par == pytest.approx([0.5, 0.25], abs=1e-3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.optim([1, 1], own_valley, method="SANN"), "one of Nelder-Mead"),
        (lambda: lb.optim([1, 1], own_valley, control={"fnscal": -1}), "'fnscal'"),
        (lambda: lb.optim([1, 1], own_valley, control={"fnscale": 0}), "-1 to maximise"),
        (lambda: lb.optim([1, 1], own_valley, [1, 2]), "give the data by name"),
        (lambda: lb.optim([1, 1], own_valley, lower=2, upper=1), "must not exceed"),
        (lambda: lb.optim([1, 1], own_valley, lower=[0, 0, 0]), "length 2"),
        (lambda: lb.optim(-1, lambda x: np.log(x)), "not finite at par"),
        (lambda: lb.optim(1e-4, lambda x: -np.log(x), method="BFGS"), "the method needs"),
        (lambda: lb.optimize(np.cos), "interval"),
        (lambda: lb.optimize(np.cos, [1, 1]), "two ends"),
        (lambda: lb.optimize(np.log, [-2, -1]), "f is nan"),
        (lambda: lb.integrate(lambda x: 1.0, 0, 1), "a value for each"),
        (lambda: lb.integrate(lambda x: 1 / x, 0, 1), "could not be integrated"),
        (lambda: lb.integrate(np.log, -1, 1), "f is"),
        (lambda: lb.integrate(lambda x: 1 / x, 1, np.inf), "could not be integrated"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.parametrize(
    ("label", "right"),
    [("wide interval", 0.5), ("far peak", 1), ("small likelihood", float(mp.beta(301, 901)))],
)
def test_integrals_that_r_misses(label, right):
    assert_repaired("optim", f"integrate: {label}", {"value": right}, rtol=1e-6)


@given(st.floats(-1e4, 1e4), st.floats(-2.5, 3), st.floats(-200, 200))
def test_a_normal_curve_of_any_place_width_and_size(mean, log_width, log_size):
    sd, size = 10**log_width * max(abs(mean), 1e-3), 10**log_size
    found = lb.integrate(lambda x: size * lb.dnorm(x, mean, sd), math.inf, -math.inf)
    assert found.value == pytest.approx(-size, rel=2e-4, abs=0)


INF = math.inf


@pytest.mark.parametrize(
    ("f", "lower", "upper", "right"),
    [
        (lambda x: x**-1.01, 1, INF, 100),
        (lambda x: lb.dt(x, 0.3), -INF, INF, 1),
        (lambda x: lb.dexp(x, 1e-12), 0, INF, 1),
        (lambda x: lb.dbeta(x, 0.01, 0.01), 0, 1, 1),
        (lambda x: lb.dbeta(x, 2, 0.2), 1, 0, -1),
        (lambda x: lb.dnorm(x, 299_792, 79), -INF, INF, 1),
        (lambda x: lb.dnorm(x, 0.3, 1e-6), 0, 1, 1),
        (lambda x: lb.dnorm(x) + lb.dnorm(x, 300), -INF, INF, 2),
        (lambda x: lb.dcauchy(x, 500, 0.01), -INF, INF, 1),
        (lambda x: lb.dunif(x, 200, 201), 0, INF, 1),
        (np.floor, 0, 7.3, 23.1),
        (lambda x: np.sin(x) / x, -1, 1, 2 * float(mp.si(1))),
        (lambda x: 0 * x, -INF, INF, 0),
        (lambda x: [math.exp(-a) if a < 1e6 else math.log(0) for a in x], 0, INF, 1),
    ],
)
def test_heavy_tails_poles_narrow_peaks_and_jumps(f, lower, upper, right):
    assert lb.integrate(f, lower, upper).value == pytest.approx(right, rel=3e-4)


@pytest.mark.parametrize(
    ("f", "lower", "upper"),
    [
        (lambda x: x**2 * lb.dt(x, 2), -INF, INF),
        (lambda x: 1e-9 / (1 - x), 0, 1),
        (lambda x: 1 / (x - 0.3) ** 2, 0, 1),
    ],
)
def test_an_integral_that_diverges_is_refused(f, lower, upper):
    with pytest.raises(ValueError, match="could not be integrated"):
        lb.integrate(f, lower, upper)


@pytest.mark.parametrize("place", [0.3, 0.77, 1.9, 2.6])
@pytest.mark.parametrize("share", [0.02, 0.5])
def test_the_narrowest_peak_on_a_broad_density_that_the_help_promises(place, share):
    def mixture(x):
        return share * lb.dnorm(x, place, place / 30) + (1 - share) * lb.dnorm(x)

    assert lb.integrate(mixture, -np.inf, np.inf).value == pytest.approx(1, abs=1e-3)


def test_an_integrand_of_one_number_is_told_of_sapply():
    with pytest.raises(ValueError, match="sapply"):
        lb.integrate(lambda x: x if x > 0 else 0, -1, 1)


def test_a_smooth_integrand_is_called_at_few_points():
    sizes = []
    lb.integrate(lambda x: sizes.append(len(x)) or lb.dbeta(x, 5, 2), 0, 1)
    assert sum(sizes) < 400  # each may be an integral itself


def test_brents_method_and_the_start_of_a_name():
    def loglik(p):
        return lb.dbinom(3, 10, p, log=True)

    control = {"fnscale": -1, "REPORT": 1}
    fit = lb.optim(0.9, loglik, method="Br", lower=0, upper=1, control=control, hessian=True)
    assert fit.par == pytest.approx([0.3], abs=1e-6)
    assert fit.hessian.item() == pytest.approx(-10 / 0.21, rel=1e-4)
    assert np.isnan(fit.counts).all()
    with pytest.raises(ValueError, match="finite lower and upper"):
        lb.optim(0.9, loglik, method="Brent", lower=0)
    with pytest.raises(ValueError, match="one of"):
        lb.optim(0.9, loglik, method="B")


def test_a_bounded_search_counts_as_many_values_as_gradients():
    counts = lb.optim([0, 0], own_valley, method="L-BFGS").counts
    assert counts["function"] == counts["gradient"]


def test_a_simplex_too_large_is_refused():
    with pytest.raises(ValueError, match="above the limit"):
        lb.optim(np.zeros(40_000), np.sum)


def test_ties_in_the_simplex_fall_as_in_r():
    # R: optim(c(0, 0), function(x) sum(abs(x - 1:2)))$counts
    assert lb.optim([0, 0], lambda x: np.abs(x - [1, 2]).sum()).counts["function"] == 123


def test_a_bounded_search_that_runs_out_of_steps_stops_where_r_does():
    def banana(x):
        return 100 * (x[1] - x[0] ** 2) ** 2 + (1 - x[0]) ** 2

    fit = lb.optim([-1.2, 1], banana, method="L-BFGS-B", control={"maxit": 5})
    assert (*fit.par, fit.convergence) == pytest.approx((-1.002027, 0.988602, 1), abs=1e-5)
