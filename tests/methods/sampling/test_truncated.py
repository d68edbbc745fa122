"""Truncated draws against exact quantiles, however remote the interval."""

from functools import partial

import mpmath
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

import learnbayes as lb
from learnbayes.methods.sampling.truncated_normal import truncated_normal
from tests.r_faults import assert_refused, assert_repaired

U = lb.RStream(1).uniform(20)

normal_quantiles = np.vectorize(truncated_normal)


def normal_share(x, mean, sd, lo, hi):
    """The exact truncated cdf at x."""
    with mpmath.workdps(80):
        side = -1 if lo > mean else 1
        a, p, b = (mpmath.ncdf(side * (mpmath.mpf(v) - mean) / sd) for v in (lo, x, hi))
        return float((p - a) / (b - a))


@pytest.mark.parametrize(
    "case",
    [
        (1.0, 2.0, -np.inf, np.inf),
        (1.0, 2.0, 0.0, 3.0),
        *[(-far, 1.0, 0.0, np.inf) for far in (5.0, 29.0, 30.5, 40.0, 1e4, 1e12)],
        *[(far, 3.0, -np.inf, 0.0) for far in (20.0, 95.0, 1e9)],
        (-50.0, 1.0, 0.0, 0.01),
        (3.0, 1.0, 0.0, 1e-12),
        (-3.0, 1.0, 0.0, 3e-6),
        (0.5, 1e20, 0.0, 1.0),
    ],
)
def test_truncated_normal_is_the_exact_quantile(case):
    u = np.array([2.0**-32, 0.01, 0.3, 0.5, 0.99, 1 - 2.0**-32])
    x = normal_quantiles(u, *case)
    np.testing.assert_allclose([normal_share(v, *case) for v in x], u, rtol=0, atol=1e-9)


number = st.floats(-1e100, 1e100) | st.floats(-50, 50)


@given(number, st.floats(1e-100, 1e100), number, number, st.sampled_from(["lo", "hi", "both"]))
def test_truncated_normal_is_finite_inside_and_rising(mean, sd, a, b, bounded):
    lo, hi = -np.inf if bounded == "hi" else min(a, b), np.inf if bounded == "lo" else max(a, b)
    x = normal_quantiles(np.sort(U), mean, sd, lo, hi)
    assert np.all(np.isfinite(x) & (lo <= x) & (x <= hi))
    assert np.all(np.diff(x) >= 0)


@pytest.mark.parametrize(
    ("label", "lo", "hi"),
    [
        *[(f"normal above {lo}", lo, np.inf) for lo in (7.5, 8, 9)],
        ("normal below -40", -np.inf, -40),
    ],
)
def test_rtruncated_reaches_the_normal_tails_that_r_loses(label, lo, hi):
    right = stats.truncnorm.ppf(U, lo, hi)
    np.testing.assert_allclose([normal_share(x, 0, 1, lo, hi) for x in right], U, atol=1e-9)
    assert_repaired("learnbayes_draws", label, right.tolist())


def test_rtruncated_reaches_the_gamma_tail_that_r_loses():
    # The upper tail of a gamma(2) is (1 + x)·exp(−x), which Lambert's W inverts.
    tail = (1 - U) * 61 * np.exp(-60) + U * 71 * np.exp(-70)
    right = -1 - special.lambertw(-tail / np.e, -1).real
    assert_repaired("learnbayes_draws", "gamma on 60..70", right.tolist())


@pytest.mark.parametrize(
    "functions",
    [
        (lb.pnorm, lb.qnorm, 1, 2),
        (partial(lb.pnorm, mean=1, sd=2), partial(lb.qnorm, mean=1, sd=2)),
        (partial(lb.pnorm, mean=[1, 1], sd=[2, 2, 2]), partial(lb.qnorm, mean=[1, 1], sd=2)),
        (stats.norm.cdf, stats.norm.ppf, 1, 2),
        (partial(stats.norm.cdf, loc=1, scale=2), partial(stats.norm.ppf, loc=1, scale=2)),
        (stats.norm(1, 2).cdf, stats.norm(1, 2).ppf),
        (stats.norm(1, 2).sf, stats.norm(1, 2).isf),
    ],
)
def test_each_draw_can_have_an_interval_of_its_own(functions):
    lo, hi = np.array([[0, 30, -np.inf, 200, -np.inf], [1, np.inf, -200, 201, np.inf]])
    draws = lb.rtruncated(20, lo, hi, *functions, rng=lb.RStream(1))
    np.testing.assert_allclose(draws, normal_quantiles(U, 1, 2, np.tile(lo, 4), np.tile(hi, 4)))


def test_a_far_discrete_tail_stays_whole():
    ours = lb.rtruncated(20, 40, np.inf, lb.ppois, lb.qpois, 8, rng=lb.RStream(1))
    scipys = lb.rtruncated(
        20, 40, np.inf, stats.poisson.cdf, stats.poisson.ppf, 8, rng=lb.RStream(1)
    )
    masses = stats.poisson.pmf(np.arange(41, 99), 8)
    right = 41 + (masses.cumsum() / masses.sum()).searchsorted(U)
    assert ours.tolist() == scipys.tolist() == right.tolist()


def test_a_users_functions_go_as_far_as_they_resolve():
    draws = lb.rtruncated(20, 5, np.inf, special.ndtr, special.ndtri, rng=lb.RStream(1))
    np.testing.assert_allclose(draws, normal_quantiles(U, 0, 1, 5, np.inf))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((9, np.inf, special.ndtr, special.ndtri), "give pf and qf lower_tail and log_p"),
        ((np.inf, np.inf, lb.pnorm, lb.qnorm), "no probability between lo=inf"),
        ((2.2, 2.5, lb.ppois, lb.qpois, 3), "no probability between lo=2.2 and hi=2.5"),
        ((np.nan, 1, lb.pnorm, lb.qnorm), "lo has a missing value"),
        ((0, 1, 0.5, lb.qnorm), "pf must be a function"),
        (
            (0, 1, stats.norm.cdf, stats.norm.ppf, [1, 2]),
            "give each parameter one value or n values",
        ),
        ((0.1, 0.9, lb.qnorm, lb.pnorm), r"pf\(lo\) must be between 0 and 1"),
        ((0, 1, stats.norm.cdf, stats.norm.ppf, 0, -1), "check the parameters"),
        ((0, 1, stats.norm.cdf, stats.norm.ppf, np.ma.masked_equal([0, 9, 1], 9)), "is NaN"),
        ((np.ma.masked_equal([0, -9, 0], -9), 1, lb.pnorm, lb.qnorm), "lo has a missing value"),
        ((0, 1, lb.pnorm, lb.qnorm, pd.DataFrame({"a": [0, 1], "b": 2})), "one variable"),
        ((pd.DataFrame({"lo": [0, 1], "hi": 2}), 3, lb.pnorm, lb.qnorm), "one variable"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lb.rtruncated(3, *arguments)


@pytest.mark.parametrize("lo", [0, 60])
@pytest.mark.parametrize("n", [1, 2, 6, 7])
def test_parameters_are_recycled_to_n_values(n, lo):
    mean, sd = [0, 3], [1, 2, 0.5]
    right = normal_quantiles(U[:n], np.resize(mean, n), np.resize(sd, n), lo, np.inf)
    fixed = [partial(f, mean=mean, sd=sd) for f in (lb.pnorm, lb.qnorm)]
    for functions in [(lb.pnorm, lb.qnorm, mean, sd), fixed]:
        draws = lb.rtruncated(n, lo, np.inf, *functions, rng=lb.RStream(1))
        np.testing.assert_allclose(draws, right)


@pytest.mark.parametrize("functions", [(lb.pnorm, lb.qnorm), (stats.norm.cdf, stats.norm.ppf)])
def test_a_column_of_means_pairs_up_with_a_vector_of_ends(functions):
    mean, lo = np.linspace(-2, 2, 20), np.linspace(0, 1, 20)
    draws = lb.rtruncated(20, lo, np.inf, *functions, mean[:, np.newaxis], rng=lb.RStream(1))
    np.testing.assert_allclose(draws, normal_quantiles(U, mean, 1, lo, np.inf))


def test_functions_may_overwrite_their_arguments_and_reuse_a_buffer():
    buffer = np.empty(20)

    def pf(x, mean):
        mean -= x
        x[:] = np.nan
        return special.ndtr(-mean, out=buffer)

    def qf(p, mean):
        mean += special.ndtri(p, out=p)
        buffer[:] = mean
        return buffer

    lo, hi, mean = np.zeros(20), np.full(20, 2.0), np.ones(20)
    draws = lb.rtruncated(20, lo, hi, pf, qf, mean, rng=lb.RStream(1))
    buffer[:] = 0
    np.testing.assert_allclose(draws, normal_quantiles(U, 1, 1, 0, 2))
    assert (lo.tolist(), hi.tolist(), mean.tolist()) == ([0] * 20, [2] * 20, [1] * 20)


def test_a_vector_that_a_users_function_takes_whole_is_left_whole():
    def pf(x, terms, lower_tail=True, log_p=False):
        return lb.pnorm(x, sum(terms), 1, lower_tail, log_p)

    def qf(p, terms, lower_tail=True, log_p=False):
        return lb.qnorm(p, sum(terms), 1, lower_tail, log_p)

    draws = lb.rtruncated(20, 50, np.inf, pf, qf, [1, 2], rng=lb.RStream(1))
    np.testing.assert_allclose(draws, normal_quantiles(U, 3, 1, 50, np.inf))


def test_we_refuse_the_empty_intervals_that_r_draws_from():
    assert_refused("learnbayes_draws", "lo above hi", "lo must not exceed hi")
    assert_refused("learnbayes_draws", "outside the support", "no probability")
