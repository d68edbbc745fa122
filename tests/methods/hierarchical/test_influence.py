import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

import learnbayes as lb
from tests.r_faults import fault


def weighted_points(theta, y, n):
    K, eta = np.exp(theta[:, 1]), special.expit(theta[:, 0])
    weights = special.softmax(-stats.betabinom.logpmf(y, n, K * eta, K * (1 - eta)))
    return np.quantile(theta[:, 1], [0.05, 0.5, 0.95], weights=weights, method="inverted_cdf")


def test_resampling_finds_the_weighted_quantiles():
    theta = np.random.default_rng(1).normal([-1, 2], [0.2, 0.5], size=(40_000, 2))
    moved = lb.bayes_influence(theta, [[3, 10], [9, 10]], rng=1)
    right = [weighted_points(theta, y, 10) for y in (3, 9)]
    np.testing.assert_allclose(moved.summary_obs, right, atol=0.04)
    assert np.abs(moved.summary_obs[1] - moved.summary).min() > 0.1


def test_counts_whose_likelihood_underflows():
    record = fault("gibbs_models", "large counts")
    (theta, data), _ = record.arguments()
    assert "error" in record.fields
    moved = lb.bayes_influence(np.tile(theta, (200, 1)), data, rng=1)
    right = [weighted_points(theta, y, n) for y, n in data]
    np.testing.assert_allclose(moved.summary_obs, right, atol=0.05)


def test_a_huge_k_weighs_as_the_binomial_does():
    theta = np.column_stack([np.zeros(20_000), np.linspace(40, 1000, 20_000)])
    moved = lb.bayes_influence(theta, [[30, 100]], rng=1)
    np.testing.assert_allclose(moved.summary_obs[0], [88, 520, 952], atol=12)


def test_a_tiny_k_weighs_in_inverse_proportion_to_itself():
    # A group with both outcomes then has a likelihood in proportion to K.
    theta = np.column_stack([np.zeros(40_000), np.linspace(-400, -390, 40_000)])
    moved = lb.bayes_influence(theta, [[3, 10]], rng=1)
    np.testing.assert_allclose(moved.summary_obs[0], lb.qexp([0.05, 0.5, 0.95]) - 400, atol=0.06)


@given(st.lists(st.tuples(*[st.floats(-1e4, 1e4)] * 2), min_size=1), st.integers(0, 10**12))
def test_any_draws_give_ordered_points_within_their_range(theta, y):
    points = lb.bayes_influence(theta, [[y, 10**12], [0, 0]], rng=1).summary_obs
    log_k = np.array(theta)[:, 1]
    assert (np.diff(points) >= -1e-9).all()
    assert log_k.min() - 1e-9 <= points.min() <= points.max() <= log_k.max() + 1e-9


def test_refusals():
    with pytest.raises(ValueError, match="5 successes in 3 trials at position 1"):
        lb.bayes_influence([[0, 1]], [[1, 3], [5, 3]])
    with pytest.raises(ValueError, match="theta must have 2 column"):
        lb.bayes_influence(np.ones((5, 3)), [[1, 3]])


def test_a_chain_stands_for_its_draws():
    deaths, proposal = lb.data("cancermortality"), {"var": np.eye(2), "scale": 0.5}
    chain = lb.rwmetrop(lb.betabinexch, proposal, [-7, 6], 200, deaths, rng=1)
    assert lb.bayes_influence(chain, deaths, rng=1) == lb.bayes_influence(chain.par, deaths, rng=1)
