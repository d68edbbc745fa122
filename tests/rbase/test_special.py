"""The special functions against exact values."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import learnbayes as lb
from learnbayes.testing.strategies import positive_numbers
from tests.r_faults import assert_repaired
from tests.rbase.distributions import high_precision as exact
from tests.rbase.distributions.high_precision import mp

SIZES = positive_numbers(1e-6, 1e15)


def test_we_are_right_where_r_is_not():
    assert_repaired("special", "lchoose of infinity", math.inf)
    assert_repaired("special", "choose beyond 15 digits", float(math.comb(54, 27)), rtol=0)


def test_whole_results_are_exact():
    for n in range(200):
        k = [k for k in range(n + 2) if math.comb(n, k) < 1e14]
        assert lb.choose(n, k).tolist() == [math.comb(n, j) for j in k]
    assert lb.factorial(range(19)).tolist() == [math.factorial(n) for n in range(19)]


@given(eighths=st.integers(-800, 800), k=st.integers(0, 120))
def test_choose_is_the_falling_product(eighths, k):
    n = eighths / 8
    right = mp.fprod(mp.mpf(n) - j for j in range(k)) / mp.factorial(k)
    assert lb.choose(n, k) == pytest.approx(float(right), rel=1e-11, abs=0)
    assert lb.lchoose(n, k) == pytest.approx(float(mp.log(abs(right))), abs=1e-11)


@given(a=SIZES, b=SIZES)
def test_lbeta_at_any_size(a, b):
    assert lb.lbeta(a, b) == pytest.approx(float(exact.log_beta(a, b)), rel=1e-13, abs=1e-12)


@given(x=SIZES | st.floats(-30, -0.01).filter(lambda x: x % 1))
def test_trigamma(x):
    assert lb.trigamma(x) == pytest.approx(float(mp.psi(1, x)), rel=1e-14, abs=0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.gamma(0), "x must not be 0 or a negative whole number, but got x=0"),
        (lambda: lb.digamma(-2), "but got x=-2"),
        (lambda: lb.factorial(-1), "x must not be a negative whole number"),
        (lambda: lb.beta(-1, 2), "a must be 0 or more, but got -1"),
        (lambda: lb.lbeta(1, -0.5), "b must be 0 or more, but got -0.5"),
    ],
)
def test_an_impossible_argument_gives_nan_with_a_warning(call, message):
    with pytest.warns(RuntimeWarning, match=message):
        assert np.isnan(call())


def test_beta_is_a_function_and_the_stem_of_rs_names():
    assert lb.beta(2, 1) == pytest.approx(0.5)
    assert lb.beta.select is lb.beta_select
