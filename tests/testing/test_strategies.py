"""What each strategy makes is valid input to the functions that it is for."""

import numpy as np
import pytest
from hypothesis import find, given

import learnbayes as lb
from learnbayes.testing import strategies as valid


@given(valid.beta_shapes(0.3, 7), valid.probabilities(0.01), valid.seeds())
def test_numbers_keep_to_their_ranges(ab, p, seed):
    assert ab.shape == (2,) and 0.3 <= ab.min() <= ab.max() <= 7
    assert 0.01 <= p <= 0.99
    assert lb.runif(1, rng=lb.RStream(seed)) != lb.runif(1, rng=seed)


@given(valid.quantile_pairs())
def test_a_beta_prior_fits_each_pair_of_quantiles(pair):
    a, b = lb.beta_select(*pair)
    assert [lb.pbeta(q["x"], a, b) for q in pair] == pytest.approx([q["p"] for q in pair], abs=5e-3)


@given(valid.quantile_pairs(-50, 300))
def test_a_normal_prior_fits_each_pair_of_quantiles(pair):
    prior = lb.normal_select(*pair)
    assert [lb.pnorm(q["x"], prior.mu, prior.sigma) for q in pair] == pytest.approx(
        [q["p"] for q in pair]
    )


@given(valid.discrete_priors(), valid.binomial_data())
def test_a_discrete_prior_has_a_posterior(prior, data):
    assert prior.sum() == pytest.approx(1)
    posterior = lb.discrete_bayes(lb.dbinom, prior, data[0], size=sum(data)).prob
    assert np.asarray(posterior) == pytest.approx(np.asarray(lb.pdisc(prior.index, prior, data)))


@given(valid.binomial_tables())
def test_a_table_has_a_log_posterior(table):
    assert np.isfinite(lb.betabinexch([-1, 2], table))


@given(valid.covariance_matrices())
def test_a_covariance_matrix_has_a_cholesky_factor(matrix):
    assert np.array_equal(matrix, matrix.T)
    assert np.diag(np.linalg.cholesky(matrix)).min() > 0


def test_the_edges_are_reached():
    assert find(valid.binomial_data(), lambda data: data[1] == 0) == (1, 0)
    assert find(valid.positive_numbers(), lambda x: x < 0.01) < 0.01
    assert find(valid.covariance_matrices(2), lambda v: v[0, 1] < 0).shape == (2, 2)


@pytest.mark.parametrize(
    "make",
    [
        lambda: valid.beta_shapes(0, 1),
        lambda: valid.probabilities(0.7),
        lambda: valid.probability_vectors(0),
        lambda: valid.quantile_pairs(1, 1),
        lambda: valid.discrete_priors(2, 1),
        lambda: valid.covariance_matrices(0),
    ],
)
def test_an_impossible_range_is_refused(make):
    with pytest.raises(ValueError, match="must be"):
        find(make(), lambda _: True)
