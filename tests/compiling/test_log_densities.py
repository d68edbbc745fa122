"""Samplers run a compiled log posterior with no Python between the steps."""

import numpy as np
import pandas as pd
import pytest

import learnbayes as lb
from tests.compiling.twins import check, compare

numba = pytest.importorskip("numba")

START, VAR = {"mu": 0.0, "sd": 1.0}, np.eye(2)
TPAR = {"m": START, "var": VAR, "df": 4}


@pytest.fixture(autouse=True)
def _may_compile(monkeypatch):
    monkeypatch.delenv("LEARNBAYES_COMPILE", raising=False)


def unruly(theta, data, noise=0.0):
    """It reads by name, draws, is often NaN, and overwrites its point."""
    y = data["y"] - theta["mu"]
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
    def run(wrap):
        return lambda data: METHODS[name](wrap(unruly), wrap(mean), data=data, noise=0.1)

    data = {"y": np.array([1.0, -0.5, 2.0]), "table": pd.DataFrame({"x": [0, 1, 0]})}
    check(run(lambda f: f), data, decorated=run(lb.compiled))


def bowl(theta, y):
    theta *= 2
    return -np.sum((y - theta[0]) ** 2) - theta[1] ** 2


def shifting(theta, y):
    y -= theta[0]
    theta *= 2
    return -np.sum(y**2) - theta[1] ** 2


@pytest.mark.parametrize(
    "method",
    [
        lambda f, y: lb.laplace(f, [1, 1], y).mode.round(6),
        lambda f, y: lb.simcontour(f, [0, 3, -1, 1], y, 9).x,
        lambda f, y: lb.gibbs(f, [1, 1], 20, 1, y=y).par,
    ],
)
def test_laplace_and_contours(method):
    check(lambda y: method(bowl, y), np.ones(2), decorated=lambda y: method(lb.compiled(bowl), y))


def test_one_that_changes_its_data_gets_a_fresh_copy_each_time():
    def run(f):
        return lambda y: lb.gibbs(f, [1, 1], 50, 1, y).par

    compare(run(shifting), np.ones(2), decorated=run(lb.compiled(shifting)))
    check(run(shifting), np.ones(2), decorated=run(numba.njit(shifting)))


def test_an_error_in_mid_chain_is_pythons_own():
    def brittle(theta):
        return -(theta[1] if theta[0] > 2 else theta[0] ** 2) / 2

    def run(f):
        return lambda: lb.gibbs(f, [0], 1000, 1)

    got = compare(run(brittle), decorated=run(lb.compiled(brittle)))
    assert (type(got.value), got.fallbacks) == (IndexError, 1)


def test_one_that_changes_a_global_stays_in_python():
    def run(wrap):
        def counted(theta):
            calls[0] += 1
            return -(theta[0] ** 2)

        calls = np.zeros(1)
        return lb.gibbs(wrap(counted), [0], 50, 1).par, calls

    got = compare(lambda: run(lambda f: f), decorated=lambda: run(lb.compiled))
    assert "not its point" in got.advice[0]
