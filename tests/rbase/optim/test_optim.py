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
