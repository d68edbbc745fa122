"""Where Numba alone would differ from Python, a compiled loop does not."""

import math
import types
import warnings

import numpy as np
import pandas as pd
import pytest

import learnbayes as lb
from tests.compiling.generating import function_of
from tests.compiling.twins import BOTH, check, compare, outcome


def test_a_chain_in_a_list_of_integers_is_not_cut_to_integers():
    def chain(m, start):
        x, kept = [0] * m, []
        for i in range(1, m):
            x[i] = lb.rnorm(1, 0.9 * x[i - 1])
            start[i % 2] = x[i] + start[0]
            kept.append(i if i % 3 else x[i])
            SEEN.append(i)
        return x, kept

    SEEN.clear()
    check(chain, 30, [0, 1], streams=BOTH)
    assert [*range(1, 30)] * 4 == SEEN


SEEN = []


def test_arrays_that_overlap():
    def overlapping(A, S, p):
        back = p[::-1]
        for _ in range(4):
            A -= A[0, :]
            S += S.T
            p[1:] += p[:-1]
            p[:] = back
            A[0, :] = bump(back) * (p + 1)

    check(overlapping, np.arange(6.0).reshape(2, 3), np.arange(4.0).reshape(2, 2), np.ones(3))


def test_an_array_that_changes_in_the_middle_of_an_expression():
    def doubled(p):
        for _ in range(4):
            p = (p + 1) * bump(p)
        return p

    assert compare(doubled, np.zeros(2)).value.tolist() == [30, 30]


def test_a_matrix_keeps_numpys_order_in_memory():
    def turned(A, m):
        flipped, mixed, picked, short = A, A, A, A
        for i in range(m):
            flipped = flipped.T * 2
            if i == 1:
                mixed, picked, short = A + A.T.copy(), A[:, [0, 1]], np.delete(A, 0, axis=0)
        flipped.ravel()[0] = 0  # which changes it only if it is in C's order
        return flipped, mixed, picked, short

    for A in np.ones((3, 3)), np.ones((3, 3), order="F"):
        assert {check(turned, A, m)[0][0, 0] == 0 for m in (4, 5)} == {True, False}


def bump(x):
    x[0] += 1
    return 2


def test_each_number_keeps_its_type():
    def mixed(y):
        a = b = c = d = e = 0
        for i in range(6):
            if i == 2:
                a, b, c, d, e = max(0, y[1]), min(1, y[0]), i > 1, y[0] > 1, 2**i // 3
            if i == 3:
                c = c + 1
        return a, b, c, d, e

    assert [*map(type, check(mixed, np.array([0.5, -1])))] == [int, np.float64, int, np.bool_, int]


def test_an_integer_that_overflows_late():
    def factorial(n):
        product = 1
        for i in range(1, n):
            product *= i
        return product

    got = compare(factorial, 30)
    assert (got.value, got.batches > 0) == (math.factorial(29), True)


@pytest.mark.parametrize("numbers", [[2**60 + 1], (0.5, 10**400), np.array([-(2**63)])])
def test_a_huge_integer_in_a_list_or_an_array(numbers):
    def remainders(numbers):
        total = 0
        for _ in range(4):
            total += (int(numbers[-1]) + int(numbers[-1])) % 7
        return total

    assert compare(remainders, numbers).value == 4 * (2 * int(numbers[-1]) % 7)


def test_none_from_outside_is_none():
    def shifted(x, by=None):
        return x if by is None else x + by

    def total(prior, options):
        value = 0.0
        for _ in range(4):
            value += shifted(1) if prior is None else prior
            if options["weight"] is not None:
                value *= options["weight"]
            value += lb.runif(1, rng=options["rng"])
        return value

    decorated = lb.compiled(total)
    for prior, weight in (None, None), (5, 2), (None, None):
        check(total, prior, {"weight": weight, "rng": None}, decorated=decorated)


def test_a_list_that_gets_shorter_while_a_loop_steps_through_it():
    def last_item(items):
        for x in items:
            if x == 0:
                items.pop()
        return x

    assert check(last_item, [*range(9)]) == 7


@pytest.mark.parametrize(
    "head", ["x in A.ravel()", "x in np.diag(A)", "_, x in enumerate(A.reshape(-1))"]
)
def test_a_loop_over_a_view_sees_changes_to_the_array(head):
    body = f"        for {head}:\n            A[1, 1] += x\n"
    compare(function_of(f"def f(A):\n    for i in range(4):\n{body}"), np.ones((2, 2)))


def test_an_array_stays_the_same_object():
    def moves(start):
        current, best, unmoved = start + 1, start + 2, start
        for i in range(5):
            if i == 2:
                current = best = current * 2
            if i == 9:
                unmoved = best
        return current is best, unmoved is start

    for start in np.ones(2), lb.c(a=1, b=2):
        assert check(moves, start) == (True, True)


def test_numpy_repeats_a_series_with_its_labels():
    def spread(y):
        total = 0.0
        for _ in range(4):
            total += np.repeat(y, 2).var()
        return total

    assert "labels" in compare(spread, pd.Series([1.0, 2])).advice[0]


def test_round_is_pythons():
    def rounded(out):
        for i in range(5):
            out[i] = round(0.15, 1) if i == 2 else round(i + 0.5)

    check(rounded, np.zeros(5), fallbacks=1)


def test_sums_tie_where_they_tie_in_numpy():
    def sums(x):
        out = np.zeros(len(x))
        for i in range(len(x)):
            out[i] = np.sum(x[:i])
        return out

    x = lb.rnorm(1100, rng=1)
    assert check(sums, x).tolist() == sums(x).tolist()


def test_a_column_whose_later_nan_pandas_would_skip():
    def totals(table):
        out = np.zeros(5)
        for i in range(5):
            out[i] = np.sum(np.sqrt(table["y"] - i)) + table.y.std() + table["y"][0]
        return out

    got = compare(totals, pd.DataFrame({"y": [1.0, 2, 6], "name": [*"abc"]}))
    assert np.isfinite(got.value).all()
    assert got.batches > 0


def test_columns_that_pandas_would_align():
    def product(a, b):
        total = 0.0
        for _ in range(4):
            total += np.sum(a * b)
        return total

    a = pd.Series([1.0, 2, 4])
    check(product, a[::-1], a[::-1] + 1)
    assert "align" in compare(product, a, a[::-1]).advice[0]


def test_one_column_is_refused_beside_a_vector():
    def late(column, y):
        total = 0.0
        for i in range(5):
            total += np.sum(column * (y if i == 2 else y[:1]))
        return total

    check(late, np.ones((3, 1)), np.ones(3))
    assert "square" in str(compare(late, lb.matrix([1, 2, 3]), np.ones(3)).value)


def test_an_error_repeats_no_draw_and_no_store():
    def fails(out, totals, last):
        x = 0
        try:
            for i in range(10):
                totals += 1
                x = lb.rnorm(1, x)
                out[i] = lb.rnorm(1, 0, last - i)
        except ValueError as error:
            return i, x, str(error)

    assert "sd must be" in check(fails, np.zeros(10), np.zeros(2), 5, fallbacks=1, streams=BOTH)[2]
    assert isinstance(compare(fails, np.zeros(4), np.zeros(2), 50).value, IndexError)


def test_print_break_and_return():
    def walk(limit):
        x, steps = 0, 0
        while True:
            x += lb.rnorm(1)
            steps += 1
            if steps % 10 == 0:
                print(f"{steps}: {x:.3f}")
            if x > limit:
                break
        for k in range(100):
            if k > steps:
                return x, steps, k

    assert check(walk, 5, fallbacks=10)[1] > 10


def test_a_warning_is_given_and_can_be_an_error():
    def logs(n):
        total = 0.0
        for i in range(n):
            total = lb.dnorm(0, 0, -1 if i == 4 else 1)
            total = np.log(abs(i - 2) * 1.0)
        return total

    assert check(logs, 8, fallbacks=2) == np.log(5)
    assert len(outcome(lb.compiled(logs), [8]).warnings) == 2
    with warnings.catch_warnings(), pytest.MonkeyPatch.context() as patch:
        warnings.simplefilter("error")
        patch.setenv("LEARNBAYES_COMPILE", "always")
        with pytest.raises(RuntimeWarning, match="divide by zero"):
            lb.compiled(logs)(8)


SHIFT, settings = 1.0, types.SimpleNamespace(scale=2.0)


def helper(x, *, power=1):
    return x**power


def test_whatever_changes_outside_is_seen(monkeypatch):
    def total(weights):
        def near(x):
            return x + level

        value = level = 0
        for i in range(4):
            level = i
            value += near(helper(weights.sum() * settings.scale + SHIFT))
        return value

    decorated = lb.compiled(total)
    for name, value in [("SHIFT", 2), ("helper", lb.compiled(lambda x: -x)), ("SHIFT", 0.5)]:
        check(total, np.ones(3), decorated=decorated)
        monkeypatch.setitem(globals(), name, value)
        monkeypatch.setattr(settings, "scale", settings.scale + 1)


def test_a_variable_that_may_have_no_value():
    def late(k):
        total = 0.0
        for i in range(6):
            if i == 2:
                previous = lb.runif(1)
            if i >= k:
                total += previous
        return total, previous

    check(late, 3, fallbacks=1)
    assert isinstance(compare(late, 1).value, UnboundLocalError)


def test_a_variable_that_only_the_head_of_an_inner_loop_reads():
    def shrinking(out):
        n = 9
        for _ in str(123):
            for j in range(n):
                out[j] += 1
                if j == 3:
                    n = int(out[-1]) + 6

    assert compare(shrinking, np.zeros(9)).batches > 0


def test_loops_over_arrays_lists_and_pairs():
    def pairs(y, weights, rows):
        total = 0
        for i, x in enumerate(y, 1):
            total += i * x
        for x, w in zip(y, weights):  # noqa: B905
            total += x * w
        for row in rows:
            row *= total
        for w in weights:
            if len(weights) < 9:
                weights.append(w + 1)
        return total, i, x

    check(pairs, pd.Series([1, 5, 2, 7]), [0.5, 1, 2, 3, 4], np.ones((4, 2)))


def test_a_source_file_that_was_edited_since_its_import(tmp_path, monkeypatch):
    text = "def total(m):\n    x = 0\n    for i in range(m):\n        x += 1\n    return x\n"
    (file := tmp_path / "edited.py").write_text(text)
    exec(compile(text, str(file), "exec"), scope := {})
    file.write_text(text.replace("+= 1", "+= 2"))
    monkeypatch.setattr(lb.compiling.deciding, "COMPILING", -1)
    got = compare(scope["total"], 10)
    assert got.value == 10
    assert "has changed" in got.advice[0]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("x = np.random.normal(0, 0)", "draw with rnorm"),
        ("print(i)", "now and then"),
        ("x = rnorm(1, rng=1)", "a seed"),
        ("x = np.sum(np.float32([0.1]))", "float32 is not supported"),
        ("x = sum([j for j in range(i) if j])", "no `if`"),
        ("x = [j for j in range(i + 1)]; x[0] = 0.5; x = x[0]", "a list from before the loop"),
        ("x = np.linalg.pinv(diag(2))[0, 0]", "use solve or chol"),
        ("x = c(1, 2) if i % 2 else 0", "different kinds"),
        ("with np.errstate(all='ignore'): x = 1", "move it out"),
    ],
)
def test_what_stays_in_python_gets_one_warning_with_its_line(line, advice):
    text = f"def f():\n    x = 0\n    for i in range(9):\n        {line}\n    return x"
    (warning,) = compare(function_of(text)).advice
    assert warning.startswith(f"f runs as plain Python, because of line 4 ({line}): ")
    assert advice in warning
