"""Every d, p and q function pairs its arguments in the same way, and Numba gets the same digits."""

import inspect
import random
import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

import learnbayes as lb
from learnbayes._core import vectorising
from learnbayes.compiling.overloading import FORMULAS
from learnbayes.compiling.registry import compilable
from learnbayes.compiling.starting import accelerate
from tests.public import names_in

# Two values of the first parameter, and one of each of the others.
PARAMETERS = {
    "norm": ([1.0, 2.0], 2.0),
    "lnorm": ([1.0, 2.0], 0.5),
    "logis": ([1.0, 2.0], 2.0),
    "cauchy": ([1.0, 2.0], 2.0),
    "unif": ([-1.0, -2.0], 9.0),
    "exp": ([2.0, 0.5],),
    "weibull": ([1.5, 3.0], 2.0),
    "gamma": ([3.3, 0.7], 2.0),
    "chisq": ([5.0, 1.0],),
    "beta": ([3.3, 0.5], 7.1),
    "t": ([5.0, 1.5],),
    "binom": ([10.0, 30.0], 0.3),
    "pois": ([12.0, 1.5],),
    "geom": ([0.2, 0.6],),
    "nbinom": ([4.5, 1.0], 0.3),
    "hyper": ([6.0, 12.0], 9.0, 7.0),
}
everywhere = pytest.mark.parametrize("name", names_in("rbase.distributions"))


def example(name):
    """The function of its first two arguments, four values of one and two of the other."""
    second, *rest = PARAMETERS[name[1:]]
    first = [0.1, 0.4, 0.6, 0.95] if name[0] == "q" or "beta" in name else [1.0, 2.0, 3.0, 5.0]
    return lambda x, y: getattr(lb, name)(x, y, *rest), np.array(first), np.array(second)


def singly(function, first, second):
    return [function(x, y) for x, y in zip(first, second, strict=True)]


@everywhere
def test_a_shorter_argument_is_recycled(name):
    f, x, y = example(name)
    assert_allclose(f(x, y), singly(f, x, [*y, *y]), rtol=1e-13)
    assert_allclose(f(x[:3], y), singly(f, x[:3], [*y, y[0]]), rtol=1e-13)
    assert f([], y).shape == (0,)


@everywhere
@pytest.mark.parametrize("kind", [np.float64, np.int64])
def test_an_array_gives_what_a_list_gives(name, kind):
    f, x, y = example(name)
    x, y = np.append(x, [0, 1]).astype(kind), np.ceil(y).repeat(3).astype(kind)
    for args in [(x, y), (x, y[0]), (x[0], y)]:
        values = f(*args)
        assert_array_equal(values, f(*(arg.tolist() for arg in args)), strict=True)
        assert not any(np.shares_memory(values, arg) for arg in args)


@everywhere
def test_a_matrix_is_recycled_by_columns(name):
    f, x, y = example(name)
    three = y[[0, 1, 1]]
    by_columns = singly(f, x, [*three, three[0]])
    assert_allclose(f(x.reshape(2, 2).T, three), np.reshape(by_columns, (2, 2)).T, rtol=1e-13)


@everywhere
def test_a_column_and_a_row_give_all_pairs(name):
    f, x, y = example(name)
    pairs = [[f(one, other) for other in y] for one in x]
    assert_allclose(f(np.c_[x], y[np.newaxis]), pairs, rtol=1e-13)
    assert_allclose(f(np.c_[x], y), pairs, rtol=1e-13)
    assert_allclose(f(np.c_[x[:2]], y[np.newaxis]), pairs[:2], rtol=1e-13)


@everywhere
def test_a_column_beside_a_vector_as_long_is_refused(name):
    f, x, y = example(name)
    for arguments in ((np.c_[x[:2]], y), (x[:2], np.c_[y])):
        with pytest.raises(ValueError, match=r"2×1 matrix beside a vector of 2 .* write c\(\w+\)"):
            f(*arguments)


@everywhere
def test_a_table_of_one_column_or_row_is_a_vector(name):
    f, x, y = example(name)
    for table in (pd.DataFrame({"x": x[:2]}), pd.DataFrame([x[:2]])):
        assert_array_equal(f(table, y), f(x[:2], y), strict=True)


@everywhere
def test_a_masked_value_is_missing(name):
    f, x, y = example(name)
    assert_allclose(f(np.ma.array(x[:2], mask=[0, 1]), y[0]), [f(x[0], y[0]), np.nan])
    assert_allclose(f(x[0], np.ma.array(y, mask=[1, 0])), [np.nan, f(x[0], y[1])])
    assert np.isnan(f(np.ma.masked, y[0]))


@everywhere
def test_single_precision_is_widened_and_the_result_is_new(name):
    f, x, y = example(name)
    narrow = x.astype(np.float32)
    assert_array_equal(f(narrow, y[0]), f(narrow.astype(float), y[0]), strict=True)
    assert type(f(x, y[0])) is np.ndarray
    assert not np.shares_memory(f(x, y[0]), x)


@everywhere
def test_a_value_does_not_depend_on_the_size_of_the_call(name):
    f, x, y = example(name)
    rtol = 2e-14 if name[1:] in ("gamma", "chisq", "beta", "t") else 1e-15  # see long_vectors.py
    assert_allclose(f(np.tile(x, 8100), y[0]), np.tile(f(x, y[0]), 8100), rtol=rtol)


@pytest.mark.parametrize("lower_tail", [True, False])
@pytest.mark.parametrize(
    ("name", "parameters"),
    [("binom", (100, 0.3)), ("pois", (12.5,)), ("nbinom", (4.5, 0.3)), ("hyper", (60, 40, 30))],
)
def test_many_quantiles_of_a_count_are_the_single_ones(name, parameters, lower_tail):
    cdf, quantile = getattr(lb, f"p{name}"), getattr(lb, f"q{name}")
    steps = cdf(np.arange(60), *parameters, lower_tail=lower_tail)
    p = np.concatenate([steps, steps * (1 - 1e-9), [0, 1e-300, 0.5, 1]])
    singles = [quantile(x, *parameters, lower_tail=lower_tail) for x in p]
    many = quantile(np.tile(p, 40), *parameters, lower_tail=lower_tail)
    assert_array_equal(many, np.tile(singles, 40))


def test_the_hint_for_a_noncentral_beta_is_true():
    x, a, b, ncp = 0.4, 2, 3, 1.5
    j = np.arange(60)
    mixture = lb.dpois(j, ncp / 2) @ lb.pbeta(x, a + j, b)
    assert stats.ncf(2 * a, 2 * b, ncp).cdf(b * x / (a * (1 - x))) == pytest.approx(mixture)


EDGES = [-np.inf, -1e308, -3.0, -2.5, -1.0, 0.0, 5e-324, 0.3, 1.0, 2.0, 50.0, 1e308, np.inf, np.nan]


def outcome(function, arguments):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            values = function(*arguments).tolist()
        except (TypeError, ValueError) as error:
            values = error
    return repr(values), [str(warning.message) for warning in caught]


@pytest.mark.parametrize("function", FORMULAS, ids=lambda f: f.__name__)
def test_a_short_array_gives_the_values_and_the_warnings_of_a_list(function):
    definition, chance = FORMULAS[function], random.Random(1)
    for _ in range(60):
        lists = []
        for name, domain in definition.domains.items():
            allowed = [x for x in EDGES if x in domain or chance.random() < 0.1]
            first, second = chance.choices(allowed, k=2)
            forms = [[first, first], [first, second]] + [first, first] * bool(lists)
            lists.append(chance.choice(forms + [None] * 4 * (name in definition.optional)))
        options = [chance.random() < 0.5 for _ in definition.options]
        arrays = [np.array(x) if isinstance(x, list) else x for x in lists]
        assert outcome(function, arrays + options) == outcome(function, lists + options), lists


def test_type_checkers_know_every_keyword():
    names = {name for f in FORMULAS for name in inspect.signature(f).parameters}
    assert names == vectorising._Keywords.__annotations__.keys()


@pytest.mark.filterwarnings("error")  # as when Numba falls back on Python
@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("dnorm", (0.3, 1.0, 2.0, True)),
        ("dgamma", (2.0, 3.0, None, 0.5, False)),
        ("dt", (2.0, 4.0, None, True)),
        ("qpois", (-900.0, 1000.0, True, True)),
        ("qgamma", (0.3, 3.3, None, None, True, False)),
        ("qbeta", (0.9, 3.3, 7.1, 0.0, True, False)),
        ("phyper", (12.0, 60.0, 40.0, 30.0, True, False)),
        ("lchoose", (7.3, 12.0)),
    ],
)
def test_numba_compiles_the_formula_as_it_stands(name, arguments, monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.setenv("LEARNBAYES_COMPILE", "always")
    function = getattr(lb, name)
    formula = compilable(FORMULAS[function].formula)
    compiled = accelerate(formula, steps=1)
    assert compiled is not formula
    assert compiled(*arguments) == pytest.approx(function(*arguments), rel=1e-14)
