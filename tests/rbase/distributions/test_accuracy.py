"""Digits where SciPy or R loses them, against mpmath."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import learnbayes as lb
from learnbayes.rbase.distributions.saddlepoint import log_binomial, log_poisson
from learnbayes.testing.strategies import positive_numbers
from tests.r_faults import assert_repaired
from tests.rbase.distributions import high_precision as exact
from tests.rbase.distributions.high_precision import mp

SIZES = positive_numbers(1e-3, 1e15)


def far_t_quantile(p, df):
    """Far out, the upper tail of t is a power of x."""
    df = mp.mpf(df)
    return float((df ** (df / 2 - 1) / mp.beta(df / 2, 0.5) / p) ** (1 / df))


def hypergeometric_upper_quantile(p, m, n, k):
    x, tail = min(m, k), 0
    total = exact.log_choose(m + n, k)
    while (tail := tail + mp.exp(exact.log_choose(m, x) + exact.log_choose(n, k - x) - total)) <= p:
        x -= 1
    return x


RIGHT = {
    "dnbinom at a huge size": lambda: (
        mp.binomial(10**9 + 3, 4) * (1 + 2 / mp.mpf(1e9)) ** -(10**9) * (2 / mp.mpf(1e9 + 2)) ** 4
    ),
    "dbeta at a huge shape": lambda: mp.exp(exact.log_beta_density(1 - 2**-28, 6e9, 5)),
    "pbeta below a point mass": lambda: 0,
    "dcauchy far out": lambda: -mp.log(mp.pi * (1 + mp.mpf(1e200) ** 2)),
    "log pbinom far out": lambda: mp.log(sum(mp.binomial(5000, k) for k in range(31)) / 2**5000),
    "log punif near 1": lambda: -1e-20,
    "log pweibull far out": lambda: 3 * mp.log(1e-200),
    "qt far out": lambda: -far_t_quantile(1e-300, 4),
    "qt with df below 1": lambda: far_t_quantile(1e-20, 0.5),
    "qbeta far out": lambda: mp.findroot(
        lambda x: mp.log(mp.betainc(3000, 1.2, 0, x, regularized=True)) + 6000, (0.135, 0.136)
    ),
    "qhyper far out": lambda: hypergeometric_upper_quantile(1e-74, 6018, 870446, 773642),
}


@pytest.mark.parametrize("label", RIGHT)
def test_we_are_right_where_r_is_not(label):
    assert_repaired("distributions", label, float(RIGHT[label]()), rtol=1e-11)


@given(mean=SIZES, z=st.floats(-40, 40))
def test_log_poisson_at_any_size(mean, z):
    x = abs(mean + z * mean**0.5)
    right = float(exact.log_gamma_density(mean, mp.mpf(x) + 1))
    assert log_poisson(x, mean) == pytest.approx(right, rel=1e-13, abs=4e-12)


@given(n=SIZES, p=st.sampled_from([2**-40, 2**-7, 0.25, 0.5, 1 - 2**-30]), z=st.floats(-40, 40))
def test_log_binomial_at_any_size(n, p, z):
    n = np.ceil(n)
    x = np.clip(n * p + z * (n * p * (1 - p)) ** 0.5, 0, n)
    right = exact.log_choose(n, x) + x * mp.log(p) + (n - mp.mpf(x)) * mp.log(1 - p)
    inherent = 3e-16 * abs(z) * (n * p * (1 - p)) ** 0.5  # from rounding x·q and (n − x)·p
    assert log_binomial(x, n - x, p, 1 - p) == pytest.approx(
        float(right), rel=1e-13, abs=4e-12 + inherent
    )


@pytest.mark.parametrize("shape", [0.01, 2, 3e4, 1e6, 1e9, 1e14])
@pytest.mark.parametrize("z", [-45, -5, -3, 0.1, 5, 900])
def test_gamma_tails(shape, z):
    x = shape * np.exp(min(z / shape**0.5, 12))
    tails = [lb.pgamma(x, shape, lower_tail=lower, log_p=True) for lower in (True, False)]
    assert tails == pytest.approx(exact.log_gamma_tails(x, shape), rel=1e-11, abs=1e-300)


@pytest.mark.parametrize(
    ("a", "b"), [(0.5, 3), (1170, 31), (5, 1e12), (1.1e7, 1e9), (1e8, 3e8), (2e10, 1e13)]
)
@pytest.mark.parametrize("z", [-45, -5, -3, 0.1, 5, 37])
def test_beta_tails(a, b, z):
    odds = a / b * np.exp(min(z * (1 / a + 1 / b) ** 0.5, 9))
    x = odds / (1 + odds)
    tails = [lb.pbeta(x, a, b, lower_tail=lower, log_p=True) for lower in (True, False)]
    right = exact.log_beta_tails(mp.mpf(x) / (1 - mp.mpf(x)), a, b)
    assert tails == pytest.approx(right, rel=1e-9, abs=1e-300)


def test_an_astronomical_size_gives_the_poisson_limit():
    assert lb.pbinom(5, 1e300, 1e-300) == pytest.approx(mp.gammainc(6, 1, regularized=True))
    assert lb.qbinom(0.9, 1e300, 1e-300) == 2


def test_a_count_that_grows_without_limit_has_infinite_quantiles():
    assert lb.qnbinom(0.1, np.inf, 0.5) == lb.qnbinom(0.1, 2, mu=np.inf) == np.inf
    assert lb.qpois(0.1, np.inf) == np.inf


def test_dnorm_rounds_in_rs_order():
    """Which of two nearly equal weights is larger decides what `sample` picks."""
    x = np.linspace(-2, 4, 61)
    z = (x - 1) / 0.7
    assert (lb.dnorm(x, 1, 0.7) == 1 / np.sqrt(2 * np.pi) * np.exp(-0.5 * z * z) / 0.7).all()


@pytest.mark.parametrize("lower", [True, False])
@pytest.mark.parametrize(
    ("family", "parameters"), [("gamma", (3.3,)), ("beta", (0.13, 1e4)), ("beta", (3.3, 7.1))]
)
def test_ordinary_quantiles_are_right_to_the_last_digits(family, parameters, lower):
    p, form = np.linspace(0.001, 0.6, 500), {"lower_tail": lower}
    x = getattr(lb, f"q{family}")(p, *parameters, **form)
    np.testing.assert_allclose(getattr(lb, f"p{family}")(x, *parameters, **form), p, rtol=3e-14)


def test_the_median_of_a_symmetric_beta_is_a_half():
    assert lb.qbeta(0.5, 1, 1) == lb.qbeta(0.5, 2, 2) == 0.5


@pytest.mark.parametrize("a", [0.5, 3.3, 15.9, 49.9])
def test_long_vectors_of_gamma_tails(a):
    x = lb.qgamma([1e-40, 1e-5, 0.1, 0.5, 0.9, 0.949, 0.989, 0.9999], a)
    for lower, limits in [(True, lambda t: (0, t)), (False, lambda t: (t, mp.inf))]:
        expected = [float(mp.gammainc(a, *limits(t), regularized=True)) for t in x]
        tails = lb.pgamma(np.tile(x, 500), a, lower_tail=lower)
        assert tails[: x.size] == pytest.approx(expected, rel=3e-14, abs=0)


@pytest.mark.parametrize(
    ("a", "b"), [(0.5, 0.5), (3.3, 7.1), (4, 2), (15.9, 0.5), (1.6, 49.9), (49.9, 48.2)]
)
def test_long_vectors_of_beta_tails(a, b):
    slowest = (a + 1) / (a + b + 2)  # where the continued fraction needs the most terms
    x = np.append(lb.qbeta([1e-40, 1e-5, 0.3, 0.9, 0.9999], a, b), slowest + np.r_[-1e-9, 1e-9])
    for lower, limits in [(True, lambda t: (0, t)), (False, lambda t: (t, 1))]:
        expected = [float(mp.betainc(a, b, *limits(t), regularized=True)) for t in x]
        tails = lb.pbeta(np.tile(x, 500), a, b, lower_tail=lower)
        assert tails[: x.size] == pytest.approx(expected, rel=3e-14, abs=0)


def test_long_vectors_of_counts_with_their_own_parameters():
    counts, means = np.tile([0, 1, 7, 30], 1000), np.tile([0.5, 2.0, 6.0, 41.5], 1000)
    expected = [
        float(mp.exp(-m) * mp.mpf(m) ** k / mp.factorial(k))
        for k, m in [(0, 0.5), (1, 2), (7, 6), (30, 41.5)]
    ]
    assert lb.dpois(counts, means)[-4:] == pytest.approx(expected, rel=1e-13, abs=0)
