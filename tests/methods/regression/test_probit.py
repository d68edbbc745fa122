import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, special

import learnbayes as lb
from tests.methods.moments import assert_means
from tests.r_faults import assert_refused, assert_repaired, fault

LINE = np.column_stack([np.ones(10), np.arange(1, 11)])
MIXED = np.array([0, 1, 0, 0, 1, 0, 1, 1, 0, 1])


def by_quadrature(y, X, prior):
    """The posterior mean of two coefficients, and the log marginal likelihood."""
    P = prior["P"]

    def log_kernel(beta):
        gap = beta - prior["beta"]
        return special.log_ndtr(beta @ X.T * (2 * y - 1)).sum(-1) - (gap @ P * gap).sum(-1) / 2

    mode = optimize.minimize(lambda beta: -log_kernel(beta), [0, 0]).x
    steps = np.linalg.cholesky(np.linalg.inv(P + X.T @ X / 10)) / 10
    grid = mode + np.mgrid[-100:101, -100:101].reshape(2, -1).T @ steps.T
    logs = log_kernel(grid)
    constant = np.linalg.slogdet(P)[1] / 2 - np.log(2 * np.pi) + np.linalg.slogdet(steps)[1]
    return special.softmax(logs) @ grid, special.logsumexp(logs) + constant


def test_the_flat_posterior_mean():
    fit = lb.bayes_probit(MIXED, LINE, 10_000, rng=1)
    assert_means(fit.beta, by_quadrature(MIXED, LINE, {"beta": 0, "P": np.zeros((2, 2))})[0])
    assert fit.log_marg is None


@pytest.mark.parametrize(
    "label",
    [
        "separated",
        "all successes",
        "prior against the data",
        "prior away from the estimate",
        "collinear with a proper prior",
    ],
)
def test_a_proper_prior_gives_the_posterior_and_its_marginal_likelihood(label):
    record = fault("gibbs_models", label)
    (y, X, _, prior), _ = record.arguments()
    mean, log_marg = by_quadrature(y, X, prior)
    assert_repaired("gibbs_models", label, {"log.marg": log_marg}, rtol=0, atol=0.1)
    assert_means(record.replay().beta[10:], mean)


def test_latent_responses_far_out_in_a_tail():
    prior = {"beta": [-100, 0], "P": np.diag([30, 1000])}
    fit = lb.bayes_probit(MIXED, LINE, 2000, prior, rng=1)
    assert (fit.beta @ LINE.T).max() < -40
    mean, log_marg = by_quadrature(MIXED, LINE, prior)
    assert_means(fit.beta[50:], mean)
    assert fit.log_marg == pytest.approx(log_marg, abs=0.05)


def test_a_prior_may_leave_the_intercept_flat():
    record = fault("gibbs_models", "flat intercept")
    (y, X, _, prior), _ = record.arguments()
    fit = record.replay()
    assert "error" in record.fields
    assert fit.log_marg is None
    assert_means(fit.beta, by_quadrature(y, X, prior)[0])
    # Separated data are then a trouble only if the intercept alone separates them.
    split = np.repeat([0, 1], 5)
    mean, _ = by_quadrature(split, X, prior)
    assert_means(lb.bayes_probit(split, X, 4000, prior, rng=1).beta, mean)
    with pytest.raises(ValueError, match="improper"):
        lb.bayes_probit(np.ones(10), X, 5, prior)


def test_separated_data_are_refused_under_a_flat_prior():
    assert_refused("gibbs_models", "separated and flat", "X separates the ones of y from the zeros")


@pytest.mark.parametrize("n", [20, 20_000])
def test_one_rare_category_can_separate_the_data(n):
    generator = np.random.default_rng(1)
    y = np.arange(n) % 2
    X = np.column_stack([np.ones(n), generator.normal(size=n), np.arange(n) == 0])
    with pytest.raises(ValueError, match="improper"):
        lb.bayes_probit(y, X, 1)
    X[1, 2] = 1
    assert np.isfinite(lb.bayes_probit(y, X, 1).beta).all()


@given(
    st.lists(st.tuples(st.integers(-9, 9), st.booleans()), min_size=2, max_size=12),
    st.sampled_from([(0, 1), (0, 1e-100), (0, 1e100), (2000, 1)]),
)
def test_a_flat_prior_is_taken_exactly_when_the_outcomes_overlap(cases, units):
    x, y = np.array(cases).T
    X = np.column_stack([np.ones(len(x)), units[0] + units[1] * x])
    ones, zeros = x[y == 1], x[y == 0]
    if len(ones) and len(zeros) and ones.min() < zeros.max() and zeros.min() < ones.max():
        assert np.isfinite(lb.bayes_probit(y, X, 3).beta).all()
    else:
        with pytest.raises(ValueError, match=r"improper|collinear"):
            lb.bayes_probit(y, X, 3)


@given(st.floats(-1e6, 1e6), st.integers(-30, 30), st.integers(-30, 30), st.integers(0, 1023))
def test_any_proper_prior_gives_finite_results(mean, first, second, outcomes):
    y = [outcomes >> i & 1 for i in range(10)]
    prior = {"beta": [mean, 0], "P": np.diag([10.0**first, 10.0**second])}
    fit = lb.bayes_probit(y, LINE, 5, prior, rng=1)
    assert np.isfinite([*fit.beta.flat, fit.log_marg]).all()


def test_names_and_probabilities():
    donner = lb.data("donner")
    fit = lb.bayes_probit(donner.pop("survival") == 1, donner, 20, rng=1)
    assert list(fit.to_frame()) == repr(fit).splitlines()[1].split() == ["age", "male"]
    right = special.ndtr(fit.beta @ [30, 1])
    np.testing.assert_allclose(lb.bprobit_probs([30, 1], fit).ravel(), right)


@pytest.mark.parametrize(
    ("y", "prior", "message"),
    [
        (MIXED + 1, None, "y must be 0 or 1"),
        (MIXED, {"beta": 0, "P": 1}, "P of prior must be 0 or a 2×2 matrix"),
        (MIXED, {"beta": 0, "P": [[1, 2], [2, 1]]}, "no negative eigenvalue"),
        (MIXED, {"beta": 0, "P": [[1, 0.5], [0, 1]]}, "must be symmetric"),
        (MIXED, {"beta": [0, 0, 0], "P": np.eye(2)}, "beta of prior must have length 2"),
        (MIXED, {"beta": 0}, "needs the key 'P'"),
    ],
)
def test_refusals(y, prior, message):
    with pytest.raises(ValueError, match=message):
        lb.bayes_probit(y, LINE, 5, prior)
