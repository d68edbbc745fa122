"""Where Numba alone would differ from Python, a compiled function does not."""

import math
import types

import numpy as np
import pandas as pd
import pytest

import learnbayes as lb
from tests.rbase.compiled.twins import BOTH, check

pytest.importorskip("numba")
Y = np.array([1.5, -2.0, 4.0])


@pytest.fixture(autouse=True)
def _may_compile(monkeypatch):
    monkeypatch.delenv("LEARNBAYES_COMPILE", raising=False)


def arithmetic(case, k, x):
    if case == 0:
        product = 1
        for i in range(1, k):
            product *= i
        return product / 1
    if case == 1:
        return 2**k / 1
    if case == 2:
        a, b = 1, 1
        for _ in range(k):
            a, b = b, a + b
        return b / 1
    if case == 3:
        return 1 / x + 7 // k
    if case == 4:
        return math.log(x) + math.exp(x) + x**0.5
    if case == 5:
        return min(1.0, x) + max(k, 2, x) + (1 << k)
    if case == 7:
        counts = np.zeros(1, dtype=int)
        counts[0] = x
        return counts[0] / 1
    return float(int(x) + round(x) + math.floor(x))


@pytest.mark.parametrize(
    ("case", "usual", "unusual"),
    [
        (0, [(15, 0.0)], [(30, 0.0)]),
        (1, [(10, 0.0)], [(64, 0.0), (-2, 0.0)]),
        (2, [(30, 0.0)], [(100, 0.0)]),
        (3, [(-2, 4.0)], [(1, 0.0), (0, 1.0), (1, np.float64(0))]),
        (4, [(0, 2.0)], [(0, -1.0), (0, 0.0), (0, 1000.0)]),
        (5, [(3, math.nan), (1, 0.5)], [(70, 1.0)]),
        (6, [(0, 2.5), (0, -3.5)], [(0, math.nan), (0, 1e30)]),
        (7, [(0, 2.5)], [(0, math.nan)]),
    ],
)
def test_arithmetic(case, usual, unusual):
    for k, x in usual:
        check(arithmetic, case, k, x)
    for k, x in unusual:
        check(arithmetic, case, k, x, by_python=True)


def indexing(case, y, table, i):
    if case == 0:
        return y[i] + table[i, 1]
    if case == 1:
        table[i] = i, y[0]
    if case == 2:
        table[:, i] = y
    if case == 3:
        y[1:] = y[:i]
    if case == 4:
        return y[np.array([0, i])].sum()
    if case == 5:
        return y[np.ones(i, dtype=bool)].sum()
    if case == 6:
        table[i] += 1
    if case == 7:
        y[np.array([0, i])] = 0.5
    if case == 8:
        table[i] = 0.5
    if case == 9:
        return (y + y[:i]).sum()
    return 0.0


@pytest.mark.parametrize(
    ("case", "good", "bad"),
    [
        (0, -1, 3),
        (0, 2, -4),
        (1, -1, 3),
        (2, 1, 2),
        (3, 2, 3),
        (4, -1, 3),
        (5, 3, 2),
        (5, 3, 4),
        (6, 0, 3),
        (7, 1, 3),
        (8, 1, 3),
        (9, 1, 2),
    ],
)
def test_an_index_out_of_range_raises_and_changes_are_seen(case, good, bad):
    check(indexing, case, Y, np.ones((3, 2)), good)
    assert "Error" in check(indexing, case, Y, np.ones((3, 2)), bad, by_python=True)


def draws_then_fails(y, sd, n):
    y += 1
    first = lb.rnorm(1)
    return first + np.sum(lb.rnorm(n, 0, sd))


def test_an_error_repeats_neither_draws_nor_changes():
    check(draws_then_fails, Y, 1.0, 2, streams=BOTH)
    assert "sd must be" in check(draws_then_fails, Y, -1.0, 2, streams=BOTH, by_python=True)


def test_a_size_that_turns_out_to_be_one_gives_a_number():
    assert type(check(lambda n: lb.runif(n), 1, by_python=True)) is float


def test_a_bad_parameter_is_nan_with_the_same_warning():
    def density(y, sd):
        return lb.dnorm(y, 0, sd)

    assert np.isnan(check(density, Y, -1.0)).all()
    assert np.isnan(check(density, Y, math.nan)).all()


SHIFT, WEIGHTS, settings = 1.0, np.ones(3), types.ModuleType("settings")
settings.scale = 2.0


def helper(x, *, power=1):
    return x**power


def test_whatever_changes_outside_is_seen_without_compiling_again(monkeypatch):
    from learnbayes.rbase.compiled import machine_code

    offset = 0.0

    @lb.compiled
    def total():
        return helper(WEIGHTS.sum() * settings.scale + SHIFT + offset)

    assert total() == 7
    count = len(machine_code._entries)
    monkeypatch.setitem(globals(), "SHIFT", 2.0)
    assert total() == 8
    monkeypatch.setitem(globals(), "WEIGHTS", np.ones(4))
    assert total() == 10
    WEIGHTS[0] = 2
    assert total() == 12
    monkeypatch.setattr(settings, "scale", 1.0)
    offset = 0.5
    assert total() == 7.5
    assert len(machine_code._entries) == count
    monkeypatch.setitem(globals(), "helper", lb.compiled(lambda x: -x))
    assert total() == -7.5


def test_functions_comprehensions_and_keywords():
    def apply(f, values, *, shift=0.5):
        terms = [f(x) + SHIFT for x in values]
        k, kept = 0, np.zeros(2, dtype=int)
        while k < len(terms):
            kept[k % 2] += 1
            k += 1
        return sum(terms) + helper(shift, power=2), kept

    check(apply, lb.compiled(lambda x: 2 * x), [1.0, 2.0, 3.0], shift=3.0)


def of_series(case, a, b):
    if case == 0:
        return np.sum(np.log(a)) + a.mean() + a.std() + np.std(a) + len(a)
    if case == 1:
        return (a * b).sum() + a[a > 2].sum() + np.sum(b.values)
    return a[1] + sum([x * k for x, k in zip(b, b)])  # noqa: B905


@pytest.mark.filterwarnings("ignore:invalid value")
def test_a_series_is_treated_as_pandas_treats_it():
    a, b = pd.Series([1.0, math.nan, 3.0, 7.0]), pd.Series([2, 4, 6, 9])
    turned = a[::-1]
    for case in range(3):
        check(of_series, case, a, b)
    check(of_series, 1, turned, b[::-1])
    check(of_series, 1, turned, b, by_python=True)
    check(of_series, 2, turned, b, by_python=True)


def test_tables_dicts_and_named_vectors():
    def read(table, parts, theta):
        sizes = {"shape": (lb.nrow(table), lb.ncol(table))}
        cells = table.iloc[:, 1].iloc[-1] + table.iloc[1, 0] + parts["inner"]["x"][0]
        total = table.y.sum() * parts["k"] + theta["b"] + theta[0]
        return {"sizes": sizes, "cells": cells, "total": total, "all": table.to_numpy()}

    table = pd.DataFrame({"y": [1, 2], "x": [0.5, 4.0]})
    parts = {"note": object(), "k": 3, "inner": table}
    check(read, table, parts, lb.NamedVector([1.0, 20.0], ["a", "b"]))


def after_a_loop(k):
    for i in range(k):
        last = lb.rnorm(1, i)
    return last


def in_one_branch(k):
    if k > 0:
        a, b = 1.5, 2.5
    return a + b


def from_the_last_pass(k):
    total = 0.0
    for i in range(3):
        if i == 1:
            previous = lb.runif(1)
        if i >= k:
            total += previous
    return total


def in_a_comprehension(k):
    while k > 0:
        scale, k = 2.0 * k, k - 1
    return sum([scale * y for y in Y])


def named_as_in_a_comprehension(k):
    w, total = [i * 2.0 for i in range(3)], 0.0
    for i in range(k):
        total += w[i]
    return total + sum([i * j for i in range(2) for j in range(3) if j > 0]) / (i + 1)


def in_a_helpers_second_call(k):
    return in_one_branch(1) + in_one_branch(k)


@pytest.mark.parametrize(
    "function",
    [
        after_a_loop,
        in_one_branch,
        from_the_last_pass,
        in_a_comprehension,
        named_as_in_a_comprehension,
        in_a_helpers_second_call,
    ],
)
def test_a_variable_without_a_value_is_pythons_error(function):
    assert isinstance(check(function, 2), float)
    assert "not associated with a value" in check(function, 0, by_python=True)


def uses_numpys_generator():
    x = 1.0
    return x + np.random.normal(0, 0)  # noqa: NPY002


def prints():
    x = 1.0
    print(x)


def reads_too_soon():
    for _ in range(2):
        mu = sigma  # noqa: F821
        sigma = mu  # noqa: F841


def has_no_type():
    x = 1.0
    return len({x: "a", "b": x})


def catches():
    try:
        return 1 / 0
    except ZeroDivisionError:
        return 0


def also_has_no_type():
    x = 2.0
    return len(x.hex())


decorated_helper = lb.compiled(also_has_no_type)


def calls_one_without_a_type():
    return decorated_helper() + 1


@pytest.mark.parametrize(
    ("function", "guilty"),
    [
        (uses_numpys_generator, None),
        (prints, None),
        (reads_too_soon, None),
        (has_no_type, None),
        (calls_one_without_a_type, also_has_no_type),
    ],
)
def test_what_cannot_be_compiled_runs_as_python_with_one_warning(function, guilty, capsys):
    def twice(f):
        try:
            return f(), f(), capsys.readouterr().out
        except UnboundLocalError as error:
            return str(error)

    line = (guilty or function).__code__.co_firstlineno + 2
    with pytest.warns(UserWarning, match=f"plain Python, because of line {line} ") as caught:
        assert twice(lb.compiled(function)) == twice(function)
    assert [(w.filename, w.lineno) for w in caught] == [(__file__, line)]


@pytest.mark.parametrize(
    ("function", "args"),
    [(catches, ()), (lambda x: x.sum() / 3, (np.float32([0.1]),)), (lambda k: k + 1, (10**30,))],
)
def test_so_does_what_numba_would_compute_differently(function, args):
    with pytest.warns(UserWarning, match="plain Python"):
        assert lb.compiled(function)(*args) == function(*args)
