"""Counts of any size, against the textbook formulas in 60 digits."""

import mpmath as mp
import numpy as np
import pytest

import learnbayes as lb
from tests.r_faults import assert_repaired

SIZES = pytest.mark.parametrize("n", [1e2, 9e3, 2e4, 1e6, 1e9, 1e12, 1e14])


@pytest.fixture(autouse=True)
def many_digits():
    with mp.workdps(60):
        yield


def log_marginal(y, a):
    """log D(a + y)/D(a)."""
    y, a = ([mp.mpf(x) for x in np.ravel(v).tolist()] for v in (y, a))
    rising = (mp.loggamma(b + k) - mp.loggamma(b) for b, k in zip(a, y, strict=True))
    return sum(rising) - mp.loggamma(sum(a) + sum(y)) + mp.loggamma(sum(a))


def shares(logs):
    weights = [mp.exp(x - max(logs)) for x in logs]
    return pytest.approx([float(w / sum(weights)) for w in weights], rel=1e-7)


def table(n):
    return np.rint(n * np.outer([1, 3], [1, 2, 0.5]) + n**0.5 * np.array([[1, 0, 2], [0, -1, 0]]))


def test_ctable_is_right_where_r_loses_its_digits():
    assert_repaired("conjugate", "huge table", 1.05424933068e-6, rtol=1e-8)


@SIZES
@pytest.mark.parametrize("a", [np.ones((2, 3)), np.array([[2, 0.75, 9], [1e7, 3, 1]])])
@pytest.mark.parametrize("empty", [False, True])
def test_ctable(n, a, empty):
    y = table(n) * [1, 1, not empty]
    right = log_marginal(y, a)
    right -= log_marginal(y.sum(1), a.sum(1) - 2) + log_marginal(y.sum(0), a.sum(0) - 1)
    assert lb.ctable(y, a) == pytest.approx(float(mp.exp(right)), rel=1e-7, abs=0)


@SIZES
def test_bfindep(n):
    y, K, stream = table(n), 3 * n, lb.RStream(1)
    draws = [lb.rgamma(4 * len(t), t + 1, rng=stream).reshape(4, -1) for t in (y.sum(1), y.sum(0))]
    ratios = []
    for rows, columns in zip(*draws, strict=True):
        eta = [mp.mpf(r) / mp.fsum(rows) * c / mp.fsum(columns) for r in rows for c in columns]
        log_independent = mp.fdot(y.ravel().tolist(), map(mp.log, eta))
        ratios.append(float(mp.exp(log_marginal(y, [K * e for e in eta]) - log_independent)))
    found = lb.bfindep(y, K, 4, rng=lb.RStream(1))
    assert [found.bf, found.nse] == pytest.approx([np.mean(ratios), lb.sd(ratios) / 2], rel=1e-6)


@SIZES
def test_a_proportion(n):
    s, f = table(n)[0, :2].tolist()
    grid = (1 / 3 + np.array([0, 0.5]) / n**0.5).tolist()
    logs = [s * mp.log(p) + f * mp.log(1 - mp.mpf(p)) for p in grid]
    assert lb.pdisc(grid, [1, 1], [s, f]) == shares(logs)
    right = mp.exp(logs[0] - log_marginal([s, f], [2, 3]))
    assert lb.pbetat(grid[0], 0.5, [2, 3], [s, f]).bf == pytest.approx(float(right), rel=1e-7)


@SIZES
def test_the_mixtures(n):
    (s, f), parameters = table(n)[0, :2].tolist(), [[2, 3], [n, 2 * n]]
    logs = [log_marginal([s, f], ab) for ab in parameters]
    assert lb.binomial_beta_mix([1, 1], parameters, [s, f]).probs == shares(logs)
    logs = [
        mp.loggamma(a + s) - mp.loggamma(a) + a * mp.log(b) - (a + s) * mp.log(b + f)
        for a, b in parameters
    ]
    assert lb.poisson_gamma_mix([1, 1], parameters, {"y": s, "t": f}).probs == shares(logs)


@pytest.mark.parametrize(
    "call",
    [
        lambda: lb.ctable(table(1e30), 1),
        lambda: lb.bfindep(table(1e30), 10, 10),
        lambda: lb.pbetat(0.5, 0.5, [1, 1], [1e30, 1e30]),
        lambda: lb.pbetap([1, 1], 1e30, 1e29),
    ],
)
def test_counts_that_rounding_blurs_are_refused(call):
    with pytest.raises(ValueError, match=r"10\^20 at most"):
        call()
