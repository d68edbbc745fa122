"""Each of our functions gives the same inside a compiled function as outside."""

import numpy as np
import pytest

import learnbayes as lb
from learnbayes._core.vectorising import DEFINITIONS
from tests.rbase.compiled.twins import BOTH, check

pytest.importorskip("numba")

FAMILIES = {
    "beta": "2, 3.5",
    "binom": "size=12, prob=0.3",
    "cauchy": "1, scale=2",
    "chisq": "3",
    "exp": "rate=2",
    "gamma": "2.5, scale=3",
    "geom": "0.2",
    "hyper": "8, 6, 5",
    "lnorm": "sdlog=2",
    "logis": "1, 2",
    "nbinom": "3, mu=4",
    "norm": "1, sd=2",
    "pois": "lambda_=40",
    "t": "4",
    "unif": "-1, 3",
    "weibull": "2, 3",
}
SPECIAL = ["gamma", "lgamma", "factorial", "lfactorial", "digamma", "trigamma"]
OF_TWO = ["beta", "lbeta", "choose", "lchoose"]


@pytest.fixture(autouse=True)
def _may_compile(monkeypatch):
    monkeypatch.delenv("LEARNBAYES_COMPILE", raising=False)


def function_of(parameters, calls):
    """A function without source, which uses our names bare."""
    return eval(
        f"lambda {parameters}: ({', '.join(calls)},)", {**vars(lb), "np": np, "__name__": "x"}
    )


def test_every_density_and_special_function():
    options = {"d": "log=True", "p": "lower_tail=False", "q": "log_p=False"}
    calls = [
        f"{x}{name}(x, {rest}, {options[x]})" for name, rest in FAMILIES.items() for x in "dpq"
    ]
    calls += [f"{name}(x)" for name in SPECIAL] + [f"{name}(5 + x, 2)" for name in OF_TWO]
    assert {getattr(lb, call.partition("(")[0]) for call in calls} == DEFINITIONS.keys()
    function = function_of("x", calls)
    for x in (0.3, 1.0):
        check(function, x)


def test_densities_of_arrays_recycle_and_broadcast():
    calls = ["dnorm(a, b, log=True)", "dpois(b, [1.5, 2.0])", "dnorm(table, b)", "dnorm(b[:0], a)"]
    function = function_of("a, b, table", calls)
    a, b = np.linspace(0, 1, 5), np.arange(3)
    check(function, a, b, np.ones((2, 3)))
    check(function, a, b, np.ones((2, 2)), by_python=True)
    assert "column" in check(function, a, b, np.ones((3, 1)), by_python=True)


def test_every_r_function():
    others = {"igamma": "2, 3", "gamma ": "0.5, rate=2", "nbinom ": "3, 0.4"}
    calls = [f"r{name}(1, {rest})" for name, rest in (FAMILIES | others).items()]
    named = {call.partition("(")[0].strip() for call in calls}
    assert named == {name for name in lb.__all__ if hasattr(getattr(lb, name), "variates")}
    calls += ["rnorm(n, p, 1 - p)", "rbinom(n, 100, p)", "rexp(0)"]
    check(function_of("n, p", calls), 50, np.array([0.2, 1.0, 0.7]), streams=BOTH)


def test_sample():
    calls = [
        "sample(6, 1)",
        "sample(x, size=1, prob=p)",
        "sample(range(3, 30, 2), k, replace=True)",
        "sample(x, k, True, p)",
        "sample(x)",
        "sample(x, k, prob=p)",
    ]
    function = function_of("x, k, p", calls)
    for n in (5, 300):
        check(function, np.linspace(0, 1, n), 4, 1.0 + np.arange(n) % 3, streams=BOTH)
    assert "prob" in check(function, np.ones(5), 4, -np.ones(5), by_python=True)


def test_a_stream_of_ones_own():
    fast = lb.compiled(lambda rng: lb.rnorm(1, rng=rng) + lb.sample(9, 1, rng=rng))
    for make in (lb.RStream, np.random.default_rng):
        ours, theirs = make(3), make(3)
        assert fast(ours) == pytest.approx(fast.__wrapped__(theirs))
        assert lb.runif(1, rng=ours) == lb.runif(1, rng=theirs)


def test_vectors_and_summaries():
    function = function_of("y", ["c(1, y, 2.5)", "c(1, 2)", "sd(y)", "var(y)", "length(y)"])
    check(function, np.array([3, 1, 7]))
    check(function, np.array([3]), by_python=True)


def test_vectors_of_draws_and_functions_that_stay_in_python():
    calls = [
        "seq(0, 1, length=3)",
        "rep(y, 2)",
        "rmultinom(2, 9, y)",
        "rdirichlet(2, y)",
        "rdirichlet(1, [1, 0])",
        "rmnorm(1, y, V)",
        "rmt(2, y, V, df=3)",
        "dmnorm(y, 0, V, log=True)",
        "dmt(y, y, V, 4)",
    ]
    check(function_of("y, V", calls), np.array([0.5, 2.0]), np.eye(2) + 1, streams=BOTH)
