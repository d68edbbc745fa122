"""What R's cases cannot show of the classical tests and the normal quantile plot."""

import pickle

import numpy as np
import pandas as pd
import pytest
import scipy
from hypothesis import given
from hypothesis import strategies as st

import learnbayes as lb


def test_a_table_keeps_its_names_and_agrees_with_its_variables():
    students = lb.data("studentdata")
    test = lb.chisq_test(lb.table(students["Gender"], students["Drink"]))
    assert test == lb.chisq.test(students["Gender"], students["Drink"])
    assert test.observed["male", "milk"] == 50
    assert list(test.expected.names) == ["milk", "pop", "water"]
    assert repr(pickle.loads(pickle.dumps(test))) == repr(test)


def test_small_expected_counts_are_warned_of_and_the_counts_are_copied():
    counts = np.array([1.0, 2, 3])
    with pytest.warns(UserWarning, match="below 5"):
        assert not np.shares_memory(lb.chisq_test(counts).observed, counts)


@given(st.integers(1, 200), st.integers(1, 200), st.floats(0.5, 0.999))
def test_at_the_ends_of_a_binomial_interval_the_tails_are_as_asked(s, f, level):
    low, high = lb.binom_test([s, f], conf_level=level).conf_int
    assert lb.binom_test(s, s + f, low, "greater").p_value == pytest.approx((1 - level) / 2)
    assert lb.binom_test(s, s + f, high, "less").p_value == pytest.approx((1 - level) / 2)


def test_a_formula_pairs_variables_by_position_and_finds_the_callers():
    y = pd.Series([1, 9, 2, 7, 4, 12], index=[5, 4, 3, 2, 1, 0])
    g = lb.factor(["b", "a"] * 3, levels=["b", "unused", "a"])  # noqa: F841
    assert lb.t.test("y ~ g") == lb.t_test(y.iloc[::2], y.iloc[1::2])


def test_a_normal_quantile_plot_has_a_point_for_each_value():
    ax = lb.qqnorm([3, 1, 2], main="Residuals")
    assert ax.collections[0].get_offsets()[2].tolist() == [0, 2]
    assert (ax.get_title(), ax.get_ylabel()) == ("Residuals", "Sample Quantiles")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.chisq_test([[9, -1], [9, 9]]), "not negative"),
        (lambda: lb.chisq_test([[9, 0], [9, 0]]), "no counts"),
        (lambda: lb.chisq_test([9]), "two or more"),
        (lambda: lb.chisq_test([0, 0]), "not all 0"),
        (lambda: lb.chisq_test([1, 1, 1], [1, 2, 1]), "two or more"),
        (lambda: lb.chisq_test([9, 9], p=[1, 2]), "rescale_p"),
        (lambda: lb.chisq_test([[9, 9], [9, 9]], p=[0.5, 0.5]), "leave p out"),
        (lambda: lb.binom_test(5), "without n"),
        (lambda: lb.binom_test(5, 4), "at most"),
        (lambda: lb.binom_test(1.5, 4), "whole number"),
        (lambda: lb.binom_test(1, 4, conf_level=95), "conf_level"),
        (lambda: lb.t_test([1]), "at least two"),
        (lambda: lb.t_test([2, 2, 2]), "do not vary"),
        (lambda: lb.t_test([1, 2, np.inf]), "finite"),
        (lambda: lb.t_test([1, 2], paired=True), "two vectors"),
        (lambda: lb.t_test([1, 2], [1, 2, 4], paired=True), "same length"),
        (lambda: lb.t_test([1, 2], alternative="both"), "alternative"),
        (lambda: lb.t_test("Height ~ Drink", data=lb.data("studentdata")), "two groups"),
        (lambda: lb.qqnorm([np.nan]), "no finite"),
        (lambda: lb.qqline([1, 2], probs=[0.5, 0.5]), "different"),
        (lambda: lb.weighted_mean([1, 2], [1]), "same length"),
        (lambda: lb.weighted_mean([1, 2], [0, 0]), "sum to 0"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_a_weight_may_be_missing_only_where_its_value_is_left_out():
    assert lb.weighted_mean([1, np.nan, 4], [2, np.nan, 1], na_rm=True) == 2
    with pytest.raises(ValueError, match="w has a missing value"):
        lb.weighted_mean([1, 3, 4], [2, np.nan, 1], na_rm=True)


@pytest.mark.parametrize("alternative", ["two.sided", "less", "greater"])
@pytest.mark.parametrize("p", [0, 0.01, 0.25, 0.5, 2 / 3, 1])
def test_the_exact_binomial_p_value_is_scipys(p, alternative):
    small = [(s, n) for n in (1, 2, 7, 20) for s in range(n + 1)]
    for s, n in [*small, (500_001_000, 10**9), (3, 10**9), (240, 1000)]:
        wanted = scipy.stats.binomtest(s, n, p, alternative.replace(".", "-")).pvalue
        assert lb.binom_test(s, n, p, alternative).p_value == pytest.approx(wanted, 1e-6, 1e-300)
