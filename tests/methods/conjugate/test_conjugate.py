import mpmath as mp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import learnbayes as lb
from learnbayes.testing.strategies import positive_numbers
from tests.r_faults import assert_refused, assert_repaired, fault

shapes = positive_numbers(1e-8, 1e15)
counts = st.integers(0, 50) | st.integers(0, 10**12)


@mp.workdps(60)
def beta_binomial(a, b, s, f):
    a, b = mp.mpf(a), mp.mpf(b)
    return mp.binomial(s + f, s) * mp.beta(a + s, b + f) / mp.beta(a, b)


def normalised(weights):
    return [float(w / mp.fsum(weights)) for w in weights]


@given(shapes, shapes, st.integers(0, 20) | st.integers(0, 30_000))
def test_pbetap_sums_to_one_with_the_right_mean(a, b, n):
    probabilities = lb.pbetap([a, b], n, range(n + 1))
    assert probabilities.sum() == pytest.approx(1, rel=1e-9)
    assert probabilities @ np.arange(n + 1) == pytest.approx(n * a / (a + b), rel=1e-9, abs=0)


@given(shapes, shapes, st.integers(0, 400))
def test_pbetap_is_symmetric(a, b, n):
    s = np.arange(n + 1)
    np.testing.assert_allclose(lb.pbetap([a, b], n, s), lb.pbetap([b, a], n, n - s), 1e-9, 1e-300)
    np.testing.assert_array_equal(lb.pbetap([a, a], n, s), lb.pbetap([a, a], n, n - s))


@given(shapes, shapes, counts, counts)
def test_pbetap_is_right_at_any_size(a, b, s, f):
    right = float(beta_binomial(a, b, s, f))
    assert lb.pbetap([a, b], s + f, s) == pytest.approx(right, rel=1e-7, abs=1e-300)


@pytest.mark.parametrize(
    ("label", "right"),
    [
        ("huge n", [1 / (1e12 + 1)] * 3),
        ("huge shapes", [1 / 16, 4 / 16, 6 / 16]),
        ("outside the support", [0, 0.2, 0.2, 0]),
        ("fractional s", 0),
        ("samples of one", [0, 1, 2]),
        (
            "far binomial",
            {"probs": normalised([beta_binomial(2000, b, 0, 2000) for b in (10, 11)])},
        ),
        ("far normal", {"probs": normalised([mp.npdf(60, m, mp.sqrt(2)) for m in (0, 0.05)])}),
        (
            "many counts",
            {
                "probs": normalised(
                    [
                        mp.rf(a, 1500) * b**a / mp.mpf(b + 500) ** (a + 1500)
                        for a, b in [(3, 1), (10, 2)]
                    ]
                )
            },
        ),
    ],
)
def test_repairs(label, right):
    assert_repaired("conjugate", label, right)


@given(shapes, shapes, counts, counts)
def test_a_mixture_of_one_is_the_plain_update(a, b, s, f):
    beta = lb.binomial_beta_mix(1, [a, b], [s, f])
    gamma = lb.poisson_gamma_mix(1, [a, b], {"y": s, "t": f + 1})
    normal = lb.normal_normal_mix(1, [s, a], [f, b])
    assert beta.probs == gamma.probs == normal.probs == 1
    np.testing.assert_allclose(beta.betapar, [[a + s, b + f]])
    np.testing.assert_allclose(gamma.gammapar, [[a + s, b + f + 1]])
    variance = 1 / (1 / a + 1 / b)
    np.testing.assert_allclose(normal.normalpar, [[(s / a + f / b) * variance, variance]])


def test_normpostsim_has_the_known_moments():
    y = lb.data("marathontimes")["time"]
    flat = lb.normpostsim(y, m=50_000, rng=1)
    vague = lb.normpostsim(y, {"mu": [0, 1e12], "sigma2": [0, 0]}, 50_000, rng=1)
    for draws in (flat, vague):
        assert draws.mu.mean() == pytest.approx(y.mean(), abs=0.3)
        assert draws.sigma2.mean() == pytest.approx(y.var() * 19 / 17, rel=0.01)
        assert draws.sigma2.mean() != pytest.approx(y.var(), rel=0.01)


@pytest.mark.parametrize(("tau2", "mean", "sd"), [(1e-300, 9, 0), (1, 6, 0.5), (1.7e308, 5, 0.577)])
def test_normpostsim_weighs_the_two_means_under_any_prior_variance(tau2, mean, sd):
    prior = {"mu": [9, tau2], "sigma2": [1e9, 1e9]}  # σ² is all but 1
    mu = lb.normpostsim([4, 5, 6], prior, 20_000, rng=1).mu
    assert (mu.mean(), mu.std()) == pytest.approx((mean, sd), abs=0.015)


def test_normpostsim_keeps_a_prior_spread_that_is_nothing_beside_the_datas():
    mu = lb.normpostsim([1e150, -1e150, 3], {"mu": [0, 1e-30], "sigma2": [1, 1]}, 5000, rng=1).mu
    assert mu.std() * 1e15 == pytest.approx(1, rel=0.05)


def test_normpostsim_refuses_a_variance_that_underflows():
    with pytest.raises(ValueError, match="rescale the data"):
        lb.normpostsim([2, 2], {"mu": [2, 1], "sigma2": [1e9, 5e-324]}, 5, rng=1)


def test_one_observation_is_enough_with_a_proper_prior():
    record = fault("conjugate", "one observation")
    assert "NaN" in record.fields["expect"]["mu"]
    (y, prior, _), _ = record.arguments()
    assert lb.normpostsim(y, prior, 20_000, rng=1).mu.mean() == pytest.approx(4.95, abs=0.03)


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ("negative shape", "a in ab must be positive"),
        ("one exposure", "y has 3 and t has 1"),
        ("negative variance", "variance of normalpar"),
        ("constant data", "improper"),
    ],
)
def test_refusals(label, message):
    assert_refused("conjugate", label, message)


@pytest.mark.parametrize(
    "call",
    [
        lambda: lb.pbetap([1e308, 1e308], 3, [0, 1]),
        lambda: lb.normpostsim([1e200, 2e200, 4e200]),
        lambda: lb.normpostsim([1e200, 4e200], {"mu": [0, 1], "sigma2": [1, 1]}),
        lambda: lb.mnormt_onesided(0, [1e160, 1], [1, 10, 1]),
        lambda: lb.normal_select({"p": 0.5, "x": -1e308}, {"p": 0.9, "x": 1e308}),
    ],
)
def test_an_overflow_is_named_and_never_returned(call):
    with pytest.raises(ValueError, match="beyond the range of floating point"):
        call()


def test_a_range_too_long_to_hold_is_refused_at_once():
    with pytest.raises(ValueError, match="s asks for a result of 1e"):
        lb.pbetap([1, 1], 10**10, range(10**10))


def test_a_flat_prior_predicts_exact_ties():
    for n in (8, 10, 20, 85, 5000):
        assert len(set(lb.pbetap([1, 1], n, range(n + 1)))) == 1


def test_pbetap_does_not_depend_on_the_size_of_the_call():
    for n in (300, 30_000):
        whole = lb.pbetap([3, 7], n, range(n + 1))
        assert whole[n // 3] == pytest.approx(lb.pbetap([3, 7], n, n // 3), rel=1e-14, abs=0)


DRAWS = {"mu": np.float32([1, 5, 9] * 20), "sigma2": np.float32([1, 2, 3] * 20)}


def test_a_statistic_may_change_its_sample_and_reuse_its_buffer():
    buffer = np.empty(2)

    def ends(y):
        assert y.dtype == float
        y.sort()
        buffer[:] = y[0], y[-1]
        return buffer

    right = [lb.normpostpred(DRAWS, 4, f, rng=1) for f in (min, max)]
    np.testing.assert_array_equal(lb.normpostpred(DRAWS, 4, ends, rng=1), right)


def test_a_statistic_must_keep_its_length():
    with pytest.raises(TypeError, match="what f returns"):
        lb.normpostpred(DRAWS, 4, lambda y: y[y > 5], rng=1)
