"""Each of our functions gives the same inside a compiled loop as outside."""

import numpy as np
import pytest

import learnbayes as lb
from learnbayes.compiling import c_functions
from learnbayes.compiling.overloading import FORMULAS, VARIATES
from tests.compiling.generating import function_of
from tests.compiling.twins import BOTH, check, compare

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


def loop_of(parameters, calls):
    """A function that gives the values of the calls as a kernel made them."""
    results = "".join(f"r{j}, " for j in range(len(calls)))
    lines = "".join(f"            r{j} = {call}\n" for j, call in enumerate(calls))
    head = f"def f({parameters}):\n    for i in range(4):\n        if i < 3:\n"
    return function_of(f"{head}{lines}    return {results}")


def called(calls):
    return {getattr(lb, call.partition("(")[0].strip()) for call in calls}


def test_every_density_and_special_function():
    options = {"d": "log=True", "p": "lower_tail=False", "q": "log_p=False"}
    calls = [
        f"{x}{name}(x, {rest}, {options[x]})" for name, rest in FAMILIES.items() for x in "dpq"
    ]
    calls += [f"{name}(x)" for name in SPECIAL] + [f"{name}(5 + x, 2)" for name in OF_TWO]
    assert called(calls) == FORMULAS.keys()
    for x in (0.3, 1.0):
        check(loop_of("x", calls), x)


def test_every_r_function():
    others = {"igamma": "2, 3", "gamma ": "0.5, rate=2", "nbinom ": "3, 0.4"}
    calls = [f"r{name}(1, {rest})" for name, rest in (FAMILIES | others).items()]
    assert called(calls) == VARIATES.keys()
    calls += ["rnorm(n, p, 1 - p)", "rbinom(n, 100, p)", "rexp(0)"]
    check(loop_of("n, p", calls), 50, np.array([0.2, 1.0, 0.7]), streams=BOTH)


def test_a_count_is_an_integer():
    one, several = check(loop_of("p", ["rbinom(1, 9, p)", "rpois(3, p)"]), 0.5)
    assert (type(one), several.dtype) == (int, np.int64)


def test_a_size_that_turns_out_to_be_one_gives_a_number():
    assert type(compare(loop_of("n", ["runif(n)"]), 1).value[0]) is float


@pytest.mark.parametrize("n", [5, 300])
def test_sample(n):
    calls = ["6, 1", "x, size=1, prob=p", "x, 1, True, p", "range(3, 30, 2), k, replace=True"]
    calls += ["x, k, True, p", "x", "x, k", "[-1, 1], 1"]
    function = loop_of("x, k, p", [f"sample({call})" for call in calls])
    check(function, np.linspace(0, 1, n), 4, 1.0 + np.arange(n) % 3, streams=BOTH)


@pytest.mark.parametrize("make", [lb.RStream, np.random.default_rng])
def test_a_stream_of_ones_own(make):
    def draws(function):
        return function(rng := make(3)), lb.runif(1, rng=rng)

    function = loop_of("rng", ["rnorm(1, rng=rng) + sample(9, 1, rng=rng)"])
    check(lambda: draws(function), decorated=lambda: draws(lb.compiled(function)))


Y, V = np.array([0.5, 2.0]), np.array([[2, 1], [1, 3.0]])
NAMED = lb.NamedArray(Y, ["a", "b"]), lb.NamedArray(V, ["a", "b"], ["a", "b"])


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        ("rdirichlet(2, y)", NAMED),
        ("rmt(2, y, V, df=3)", NAMED),
        ("mvrnorm(3, y, 2 * V)", NAMED),
        ("dmt(y, 0, V, 4, log=True)", (Y, V)),
        ("rtruncated(1, 0, 2, pgamma, qgamma, shape=2)", (Y, V)),
    ],
)
def test_draws_of_vectors(call, arguments):
    check(loop_of("y, V", [call]), *arguments, streams=BOTH)


def test_mvrnorm_is_left_to_python_where_its_draws_hang_on_the_last_digit():
    S = np.diag([1.0, 2, 4]) + 0.5
    check(loop_of("V", ["mvrnorm(1, V[0], V)"]), S)
    assert compare(loop_of("V", ["mvrnorm(1, V[0], V / 3)"]), S).batches == 0


@pytest.mark.parametrize(
    "calls",
    [
        ["t(V)", "t(y)", "solve(V)", "solve(V, y)", "chol(V)", "crossprod(V, y)", "V @ y"],
        ["ifelse(y > 1, y, 0)", "sd(y)", "length(V)", "which_max(y)", "as_integer(y)", "nrow(V)"],
        ["c(a=1, b=i)", "c(V, 1)", "matrix(0, 2, 1)", "diag(y)", "sample(2, 1, prob=V[0, :])"],
        ["seq(5, 1)", "seq(0, 1, by=0.1)", "seq(0, 1, length=4)", "matrix(i, 2, 2)"],
        ["np.linalg.solve(V, y)", "np.linalg.solve(V, V.T)[0, 1]", "np.linalg.cholesky(V)[1, 0]"],
        ["np.sort(-y)[0]", "np.append(y, i)[2]", "sum([dnorm(v, i) for v in y])"],
    ],
)
def test_rs_words_for_vectors_and_matrices(calls):
    for arguments in (Y, V), NAMED:
        check(loop_of("y, V", calls), *arguments)


def test_the_length_of_a_table_is_its_number_of_columns():
    table = lb.data_frame(a=[1, 2, 3], b=[4, 5, 6])
    assert compare(loop_of("d", ["length(d)"]), table).value == (2,)
    assert check(loop_of("d", ["length(d['a'])", "nrow(d)", "length(1)"]), table) == (3, 3, 1)


def test_scipys_c_functions_are_found_or_done_without(monkeypatch):
    from scipy import special
    from scipy.linalg import cython_lapack

    assert {special.gammaln, special.betainc} <= c_functions.special_functions().keys()
    assert [*map(c_functions.lapack_routine, ["dgesv", "dsyevr"])] == [8, 21]
    for module in (c_functions.cython_special, cython_lapack):
        monkeypatch.delattr(module, "__pyx_capi__")
    assert c_functions.special_functions.__wrapped__() == {}
    assert c_functions.lapack_routine("dgesv") is None
