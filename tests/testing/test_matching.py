"""The defaults pass a correct port, and catch and name a slip."""

from dataclasses import replace
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from learnbayes.testing.closeness import Tolerance
from learnbayes.testing.findings import Ignored
from learnbayes.testing.golden import Variable
from learnbayes.testing.matching import Matcher
from learnbayes.testing.python_values import from_python
from learnbayes.testing.strategies import positive_numbers

X = np.array([4.1, 0.3, 9.7, 2.2, 6.4, 5.9, 1.8])


def verdict(ours, r, rtol=None, atol=None, ignore=(), **uses):
    matcher = Matcher(Tolerance(rtol, atol), {"x": X}, Ignored(ignore))
    return matcher.variable("v", from_python(ours), Variable(from_python(r), **uses))


@given(st.integers(10_000, 99_998), st.integers(-60, 60), st.booleans())
def test_a_change_in_the_fifth_digit_is_caught_at_any_size(digits, power, approximate):
    found = verdict((digits + 1) * 10.0**power, digits * 10.0**power, approximate=approximate)
    assert found.status == "differs"


@given(positive_numbers(1e-200, 1e200))
def test_a_change_in_the_eighth_digit_passes(size):
    assert verdict(X**0.5 * size * (1 + 1e-7), X**0.5 * size).status == "same"


@pytest.mark.parametrize(
    ("ours", "r", "status"),
    [
        (0.0, 1.1e-17, "same"),
        (-3e-16, 2.7e-15, "same"),
        (0.9**36 / 1e10, 0.5**36, "differs"),
        ([0.4, 2.0**-52], [0.4, 2.0**-53], "same"),
        ([0.4, 3.3e-15], [0.4, 1.7e-15], "differs"),  # a density beside a larger one
        ([1, 2e-17, 3], [1, -1e-16, 3], "same"),
        ([-2e-17, 5e-17], [1e-17, 3e-17], "same"),
        (np.exp(-33), np.exp(-34), "differs"),  # likelihoods
        (np.exp(-X - 30), np.exp(-X - 31), "differs"),
        (-1.0001e-15, -1e-15, "differs"),
        (0.0, 1e-40, "differs"),
        (0.0, 1e-8, "differs"),
        ([0.4, 1.9031e-8], [0.4, 1.9030e-8], "differs"),
        ([1e15, 1, 2.0001], [1e15, 1, 2], "differs"),
        ([1e15, 2.0001], [1e15, 2], "differs"),
    ],
)
def test_in_format_1_noise_is_known_by_its_looks(ours, r, status):
    assert verdict(ours, r, may_be_noise=True).status == status


def test_otherwise_a_tiny_number_counts_unless_the_capture_gives_its_error():
    assert verdict(0.0, 1.1e-17).status == "differs"
    r = replace(from_python(1.1e-17), error=np.array(1e-15))
    assert Matcher(Tolerance()).agrees(from_python(0.0), r)
    assert not Matcher(Tolerance()).agrees(from_python(1e-14), r)


@pytest.mark.parametrize("tiny", [5e-15, 2.0**-52, 2e-32])
def test_a_negative_neighbour_does_not_make_a_tiny_number_noise(tiny):
    found = verdict([-1, 2 * tiny], [-1, tiny])
    assert found.status == "differs"
    assert "--atol" in found.cause


def test_large_counts_agree_to_the_last_digit():
    assert verdict(2_000_000, 2_000_001).status == "differs"


@pytest.mark.parametrize(
    ("ours", "r", "status"),
    [
        ("n = 2.0", "n = 2", "same"),
        ("log_sd", "log.sd", "same"),
        ("A+", "A-", "differs"),
        ("7", "007", "differs"),
    ],
)
def test_text_may_differ_only_in_each_languages_spelling(ours, r, status):
    assert verdict(ours, r).status == status


@pytest.mark.parametrize(
    ("ours", "r"),
    [
        ([[4, 3e-6], [3e-6, 1]], [[4, 1e-9], [1e-9, 1]]),
        ([-1, 1e-4 + 1e-6, 2, 1.5] * 10, [-1, 1e-4, 2, 1.5] * 10),
        ([3e-7, 2, 1.5], [-1e-8, 2, 1.5]),
        (1 + 3e-6, 1.0),
    ],
)
def test_what_is_built_on_laplace_has_fewer_sure_digits(ours, r):
    assert verdict(ours, r, approximate=True).status == "same"
    assert verdict(ours, r).status == "differs"


@pytest.mark.parametrize(
    ("variance", "error", "status"),
    [(6.5, 2e-5, "same"), (0.9, 2e-5, "differs"), (6.5, 1e-4, "differs"), (1e6, 2e-3, "differs")],
)
def test_a_wide_posterior_has_a_noisier_hessian(variance, error, status):
    r = {"mode": [1.0, 2.0], "var": np.diag([0.1, variance]), "int": -570.0, "converge": True}
    ours = r | {"var": np.diag([0.1, variance * (1 + error)])}
    assert verdict(ours, r, approximate=True).status == status
    assert verdict(ours, r, rtol=1e-6, approximate=True).status == "differs"


@pytest.mark.parametrize(("deviance", "status"), [(7.7271523e-16, "same"), (1e-6, "differs")])
def test_the_deviance_of_a_saturated_fit_is_zero_but_for_rounding(deviance, status):
    r = Variable(replace(from_python({"deviance": 4.9737992e-16}), kind="glm"))
    found = Matcher(Tolerance()).variable("fit", from_python({"deviance": deviance}), r)
    assert found.status == status


def test_a_small_parameter_beside_a_large_one_keeps_its_fifth_digit():
    assert verdict([70.17, 0.97371], [70.17, 0.9737], approximate=True).status == "differs"


@pytest.mark.parametrize("small", [2e-4, 0.00109, 0.3])
def test_a_summary_of_mixed_sizes_keeps_four_digits_of_each(small):
    r = [small, 1950.2, 71478.3]
    assert verdict([small * 1.001, *r[1:]], r, approximate=True).status == "differs"


def test_a_function_in_the_place_of_a_number_differs():
    found = verdict({"n": 7, "m": X.mean}, {"n": 7, "m": X.mean()})
    assert (found.status, found.detail) == (
        "differs",
        "$m: R has numbers, Python a function that was not called",
    )


def test_counts_are_not_blamed_on_a_divisor():
    assert "divisor of n" not in str(verdict(10, 15).cause)


def test_the_users_tolerances_replace_the_defaults():
    assert verdict(1.001, 1, rtol=0.01).status == verdict(0.1, 0, atol=0.2).status == "same"
    assert verdict(1 + 1e-9, 1, rtol=1e-12).status == verdict(0, 1e-17, atol=0).status == "differs"
    with pytest.raises(ValueError, match="rtol must be"):
        Tolerance(float("nan"))


def test_a_part_can_be_ignored_in_either_spelling():
    ours, r = {"a": 1, "log_b": 2}, {"a": 1, "log.b": 3}
    assert verdict(ours, r).status == "differs"
    assert {verdict(ours, r, ignore=[n]).status for n in ("v$log.b", "v.log_b")} == {"same"}


def test_only_counters_and_indexes_may_count_from_zero():
    assert verdict(4, 5).status == verdict(6, 5, index=True).status == "differs"
    assert verdict([0, 4], [1, 5], index=True).status == "same"
    assert verdict(3, 5, counter=True).status == "skipped"
    assert verdict(0.3, 0.5, counter=True).status == "differs"


def test_row_numbers_may_count_from_zero_and_a_grid_may_not_move():
    assert verdict(pd.Series([5, 6], [2, 6]), pd.Series([5, 6], ["3", "7"])).status == "same"
    assert verdict(pd.Series([5, 6], [0.1, 0.2]), pd.Series([5, 6], [0.2, 0.3])).status == "differs"


def test_a_list_that_holds_itself_ends():
    loop = [1, "a"]
    loop += [loop, loop]
    assert verdict(loop, [2, "a", 0, 0]).status == "differs"


@pytest.mark.parametrize(
    ("ours", "r", "cause"),
    [
        ([[1, 3], [2, 4]], [[1, 2], [3, 4]], "transposed"),
        (X[:, None], X[None, :], "transposed"),
        (X[1:6], X[:5], "starts one place later"),
        (X[:5], X[1:6], "starts one place earlier"),
        (X[:-1], X, "lacks R's last"),
        (X[3], X[2], "neighbouring part of x"),
        (np.sort(X), X, "another order"),
        (X.std(), X.std(ddof=1), "divisor of n for n - 1"),
        (X.var(), X.var(ddof=1), "divisor of n for n - 1"),
        (X.var(ddof=1), X.var(), "divisor of n - 1 for n"),
        ([X.std(), X[:4].std()], [X.std(ddof=1), X[:4].std(ddof=1)], "divisor of n for"),
        (X * 16, X, "rate for scale.*4 squared"),
        (X * 7, X, "constant factor"),
        (3.1417, 3.1416, "digit 5"),
        (0.99991, 0.9999, "digit 5"),
        (X * 1.00002, X, "digit 5"),
    ],
)
def test_the_cause_is_named(ours, r, cause):
    assert pd.Series([verdict(ours, r).cause]).str.contains(cause).item()


@pytest.mark.parametrize(("ours", "r"), [(X**2, X), (0.71, 0.37), ([0, 0, 1], [2, 0, 0])])
def test_no_cause_is_made_up(ours, r):
    found = verdict(ours, r)
    assert (found.status, found.cause) == ("differs", None)


@pytest.mark.parametrize(
    ("ours", "r", "status"),
    [
        (0.0, 2.1e-12, "differs"),  # a p-value
        (Decimal("7.5"), 3, "differs"),
        (Decimal("7.5"), 7.5, "same"),
        ({"a": 1, "b": 3}.values(), [1, 2], "differs"),
        ((-8) ** (1 / 3), np.nan, "differs"),
        (np.array([1 + 1j, 2j]), [1, 0], "differs"),
        (np.array([1 + 0j, 2]), [1, 2], "same"),
    ],
)
def test_unusual_numbers_are_not_passed_over(ours, r, status):
    assert verdict(ours, r).status == status
