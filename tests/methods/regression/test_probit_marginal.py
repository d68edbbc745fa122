"""The log marginal likelihood of a probit, against values that are found in other ways."""

import numpy as np
import pytest
from scipy import integrate, optimize, special, stats

import learnbayes as lb
from learnbayes.methods.regression import probit_marginal
from tests.r_faults import assert_repaired, fault


def log_marg(signed, mean, P):
    """The reliable value, after a check that a short chain stays as near to it as is promised."""
    y = np.arange(len(signed)) % 2
    X = (2 * y - 1)[:, np.newaxis] * signed
    prior = probit_marginal.PrecisionPrior(np.asarray(mean, float), np.linalg.cholesky(P).T)
    reliable = probit_marginal.log_marginal_likelihood(signed, prior)
    given = lb.bayes_probit(y, X, 25, {"beta": mean, "P": P}, rng=1).log_marg
    assert abs(given - reliable) <= 1.5
    return reliable


def by_quadrature(x, mean, sd):
    """For one coefficient, on a grid that is fine near zero and reaches far from it."""
    side = np.geomspace(1e-4, 10 * sd + abs(mean), 4000)
    beta = np.concatenate([-side[::-1], side])
    logs = special.log_ndtr(np.outer(beta, x)).sum(axis=1) + stats.norm.logpdf(beta, mean, sd)
    return logs.max() + np.log(integrate.trapezoid(np.exp(logs - logs.max()), beta))


def by_sampling_from_a_t(y, X):
    """Under a standard normal prior, by a long importance sample about the mode."""
    signed = X * (2 * y - 1)[:, np.newaxis]

    def log_joint(beta):
        return special.log_ndtr(beta @ signed.T).sum(-1) + stats.norm.logpdf(beta).sum(-1)

    peak = optimize.minimize(lambda beta: -log_joint(beta), np.zeros(X.shape[1]))
    centre, var = peak.x, peak.hess_inv
    for _ in range(3):
        proposal = stats.multivariate_t(centre, var, df=20, seed=1)
        draws = proposal.rvs(20_000)
        logs = log_joint(draws) - proposal.logpdf(draws)
        weights = special.softmax(logs)
        centre, var = weights @ draws, np.cov(draws.T, aweights=weights)
    return special.logsumexp(logs) - np.log(len(logs))


def test_many_columns():
    (y, X, _, _), _ = fault("gibbs_models", "many columns").arguments()
    right = {"log.marg": by_sampling_from_a_t(y, X)}
    assert_repaired("gibbs_models", "many columns", right, rtol=0, atol=0.15)


@pytest.mark.parametrize(
    ("p", "n", "noise", "mean", "sd"),
    [
        (1, 6, 0, 0, 1e3),  # separated, under a vague prior
        (1, 500, 0, 0, 1e12),
        (1, 500, 0.01, 0, 1e4),  # nearly separated
        (1, 1000, 1, 0, 1e8),
        (1, 20, 1, -8, 0.1),  # a prior against the data
        (1, 3, 0, -3000, 1e3),
        (4, 30, 0.3, 1, 5),
        (40, 3, 0, 0, 1e3),  # separated in many columns
        (25, 4, 0.5, 10, 30),
    ],
)
def test_independent_studies_in_disguise(p, n, noise, mean, sd):
    """Each coefficient has cases of its own, and a rotation hides that."""
    generator = np.random.default_rng(1)
    x = generator.normal(size=(p, n))
    x *= np.sign(x + noise * generator.normal(size=(p, n)))
    rotation = np.linalg.qr(generator.normal(size=(p, p))).Q
    signed = generator.permutation(x.reshape(-1, 1) * rotation.repeat(n, axis=0))
    found = log_marg(signed, np.full(p, mean) @ rotation, np.eye(p) / sd**2)
    assert found == pytest.approx(sum(by_quadrature(row, mean, sd) for row in x), abs=0.15)


def test_as_many_columns_as_cases():
    """Latent responses with the correlation 1/2 are all positive with probability 1/(n + 1)."""
    signed = np.column_stack([np.ones(60), np.eye(60)])
    found = log_marg(signed, np.zeros(61), np.eye(61) / 1e8)
    assert found == pytest.approx(-np.log(61), abs=0.1)


def test_many_cases_that_mark_the_same_edges():
    signed = np.eye(6).repeat(40, axis=0)
    found = log_marg(signed, np.zeros(6), np.eye(6) / 1e12)
    assert found == pytest.approx(6 * np.log(0.5), abs=0.1)


X = np.array([[-2], [-1], [-0.5], [0.5], [1], [2]])
VAGUE = {"beta": 0, "P": 1e-6}


@pytest.mark.parametrize("m", [1, 100, 10_000])
def test_a_chain_that_mixes_slowly_is_not_believed(m):
    found = lb.bayes_probit(X > 0, X, m, VAGUE, rng=lb.RStream(1)).log_marg
    assert found == pytest.approx(-0.6945, abs=0.1)


def test_chibs_estimate_is_kept_up_to_the_allowed_error_and_no_further():
    """With 100 draws the limit is 1. Under this prior the estimate is often further off."""
    prior, truth = {"beta": 0, "P": 1e-3}, by_quadrature(np.abs(X[:, 0]), 0, 1e-3**-0.5)
    fits = [lb.bayes_probit(X > 0, X, 100, prior, rng=lb.RStream(seed)) for seed in range(100)]
    errors = np.abs([fit.log_marg - truth for fit in fits])
    assert 0.9 < errors.max() < 1.05
    assert np.median(errors) < 0.05


def test_the_stream_is_left_after_the_chain():
    stream = lb.RStream(1)
    lb.bayes_probit(X > 0, X, 10, VAGUE, rng=stream)
    assert stream.uniform(1) == lb.RStream(1).uniform(10 * (6 + 2) + 1)[-1]


def test_a_prior_too_vague_for_floating_point_is_refused():
    """One group has only successes, so each tenfold widening of the prior costs log 10."""
    design = np.column_stack([np.ones(30), np.arange(30) >= 10])
    y = (np.arange(30) < 10) | (np.arange(30) % 2 == 1)

    def run(power):
        prior = {"beta": 0, "P": np.eye(2) / 100.0**power}
        return lb.bayes_probit(y, design, 5, prior, rng=1).log_marg + power * np.log(10)

    assert run(12) == pytest.approx(run(4), abs=0.1)
    for power in (16, 50):
        with pytest.raises(ValueError, match=r"cannot be found to within 0\.5.*larger precision"):
            run(power)
