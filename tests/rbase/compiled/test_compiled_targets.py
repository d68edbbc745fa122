"""Samplers run a compiled log posterior with no Python between the steps."""

import numpy as np
import pandas as pd
import pytest

import learnbayes as lb
from tests.rbase.compiled.twins import python_calls

numba = pytest.importorskip("numba")

START, VAR = {"mu": 0.0, "sd": 1.0}, np.eye(2)
TPAR = {"m": START, "var": VAR, "df": 4}


@pytest.fixture(autouse=True)
def _may_compile(monkeypatch):
    monkeypatch.delenv("LEARNBAYES_COMPILE", raising=False)


def unruly(theta, data, noise=0.0):
    """It reads by name, draws, is often NaN, and overwrites its arguments."""
    y = data["y"]
    y -= theta["mu"]
    value = np.sum(lb.dnorm(y, data["table"].x, theta["sd"], log=True)) + lb.runif(1, 0, noise)
    theta[0] = 99
    return value


def mean(theta):
    return theta["mu"]


METHODS = {
    "rwmetrop": lambda f, h, **k: lb.rwmetrop(f, {"var": VAR, "scale": 1}, START, 300, **k).par,
    "indepmetrop": lambda f, h, **k: (
        lb.indepmetrop(f, {"var": VAR, "mu": START}, START, 300, **k).par
    ),
    "gibbs": lambda f, h, **k: lb.gibbs(f, START, 300, 1, **k).par,
    "sir": lambda f, h, **k: lb.sir(f, TPAR, 300, **k),
    "rejectsampling": lambda f, h, **k: lb.rejectsampling(f, TPAR, 0, 300, **k),
    "impsampling": lambda f, h, **k: lb.impsampling(f, TPAR, h, 300, **k).est,
}


@pytest.mark.parametrize("name", METHODS)
def test_same_draws_from_an_unruly_log_posterior(name):
    data = {"y": np.array([1.0, -0.5, 2.0]), "table": pd.DataFrame({"x": [0, 1, 0]})}

    def run(wrap):
        lb.set_seed(1)
        return METHODS[name](wrap(unruly), wrap(mean), data=data, noise=0.1), lb.runif(1)

    (want, next_draw), (got, ours) = run(lambda f: f), run(lb.compiled)
    np.testing.assert_allclose(got, want, rtol=1e-9)
    assert ours == next_draw
    assert data["y"].tolist() == [1.0, -0.5, 2.0]
    assert python_calls(unruly, lambda: run(lb.compiled))[1] <= 1  # the start is checked
    assert python_calls(mean, lambda: run(lb.compiled))[1] == 0


def bowl(theta, y):
    y -= theta[0]
    theta *= 2
    return -np.sum(y**2) - theta[1] ** 2


def test_laplace_and_contours():
    y, fast = np.array([1.0, 2.0]), lb.compiled(bowl)
    fit, calls = python_calls(bowl, lambda: lb.laplace(fast, [1, 1], y))
    np.testing.assert_allclose(fit.mode, lb.laplace(bowl, [1, 1], y).mode, atol=1e-9)
    assert calls <= 5  # single points, outside the search
    points, calls = python_calls(bowl, lambda: lb.simcontour(fast, [0, 3, -1, 1], y, 9, rng=1))
    np.testing.assert_allclose(points.x, lb.simcontour(bowl, [0, 3, -1, 1], y, 9, rng=1).x)
    assert calls == python_calls(bowl, lambda: lb.mycontour(fast, [0, 3, -1, 1], y))[1] == 0


def test_numbas_own_functions_may_change_their_arguments_too():
    runs = [lb.gibbs(f, [1, 1], 50, 1, np.ones(2), rng=1).par for f in (bowl, numba.njit(bowl))]
    np.testing.assert_allclose(*runs)


def test_an_error_in_mid_chain_is_pythons_own():
    def brittle(theta):
        return -(theta[1] if theta[0] > 2 else theta[0] ** 2) / 2

    def failure(f):
        lb.set_seed(1)
        with pytest.raises(IndexError) as caught:
            lb.gibbs(f, [0], 1000, 1)
        return str(caught.value), caught.value.__notes__, lb.runif(1)

    assert failure(lb.compiled(brittle)) == failure(brittle)
