import itertools
import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

import learnbayes as lb
from tests.methods.moments import assert_means
from tests.r_faults import assert_refused, fault

GPA, DARWIN = lb.data("iowagpa"), lb.data("darwin")


def test_robustt_against_quadrature():
    y = DARWIN.to_numpy()[..., np.newaxis]
    mu, log_sigma = np.mgrid[-60:110:200j, 1.5:5.5:200j]
    posterior = special.softmax(stats.t.logpdf(y, 4, mu, np.exp(log_sigma)).sum(axis=0))
    weight = 5 / (4 + ((y[0] - mu) / np.exp(log_sigma)) ** 2)
    right = [(posterior * value).sum() for value in (mu, log_sigma, weight)]
    fit = lb.robustt(DARWIN, 4, 10_000, rng=1)
    draws = np.column_stack([fit.mu, np.log(fit.s2) / 2, fit.lam[:, 0]])
    assert_means(draws, right, wrong=[y.mean(), *right[1:]])


@given(st.integers(-140, 140))
def test_robustt_follows_the_units(power):
    plain, scaled = (lb.robustt(DARWIN * unit, 4, 3, rng=1) for unit in (1, 10.0**power))
    np.testing.assert_allclose(scaled.mu / 10.0**power, plain.mu)
    np.testing.assert_allclose(scaled.lam, plain.lam)


def test_hiergibbs_with_a_model_of_ones_own_against_quadrature():
    y, n, x = np.array([[1.0, 2.5, 2.0, 4.5], [3, 1, 8, 2], [0, 1, 2, 3]])
    X, b0, V = np.column_stack([np.ones(4), x]), np.array([0, 1]), np.array([[4, -1], [-1, 1]])
    variances = np.geomspace(1e-2, 1e2, 400)
    logs, means = [], []
    for var in variances:
        among = X @ V @ X.T + var * np.eye(4)
        marginal = among + np.diag(1.5**2 / n)
        prior = stats.invgamma.logpdf(var, 4, scale=2) + np.log(var)
        logs.append(stats.multivariate_normal.logpdf(y, X @ b0, marginal) + prior)
        pull = np.linalg.solve(marginal, y - X @ b0)
        means.append([*(b0 + V @ X.T @ pull), var, *(X @ b0 + among @ pull)])
    data = np.column_stack([y, n, x])
    fit = lb.hiergibbs(
        data, 10_000, sd=1.5, beta_mean=b0, beta_var=V, var_prior=(4, 2), var_start=1, rng=1
    )
    assert_means(fit.to_frame(), special.softmax(logs) @ means)


def test_ordergibbs_with_a_table_of_ones_own_against_rejection():
    means, counts = np.array([[0.2, 0.1, 0.9], [0.0, 1.0, 1.1]]), np.array([[1, 4, 2], [3, 1, 5]])
    free = np.random.default_rng(1).normal(means, 0.8 / np.sqrt(counts), size=(1_000_000, 2, 3))
    rising = (np.diff(free, axis=1) > 0).all(axis=(1, 2)) & (np.diff(free) > 0).all(axis=(1, 2))
    data = np.column_stack([means[::-1].ravel(), counts[::-1].ravel()])
    draws = lb.ordergibbs(data, 6000, sd=0.8, shape=(2, 3), rng=1)
    assert_means(draws, free[rising].mean(axis=0).ravel("F"), wrong=means.ravel("F"))


def test_ordergibbs_far_from_its_start():
    record = fault("gibbs_models", "far from the start")
    assert np.isinf(record.decode(record.fields["expect"])).any()
    assert np.isfinite(record.replay()).all()
    # Chains that share their noise forget where they started.
    near, far = (lb.ordergibbs(GPA.assign(gpa=GPA.gpa - shift), 400, rng=1) for shift in (0, 2))
    np.testing.assert_allclose(far[100:], near[100:] - 2, atol=1e-6)


@given(st.floats(-1e12, 1e12), st.floats(-1e6, 1e6), st.floats(1e-6, 1e12))
def test_ordergibbs_keeps_the_order_whatever_the_data(shift, slope, size):
    data = np.column_stack([shift + slope * GPA.gpa, size * GPA.n])
    tables = lb.ordergibbs(data, 2, rng=1).reshape(2, 5, 8)
    assert np.isfinite(tables).all()
    assert all((np.diff(tables, axis=axis) >= 0).all() for axis in (1, 2))


def test_ordergibbs_with_no_sampling_error_finds_means_that_are_in_order():
    data = np.column_stack([[3.0, 4.0, 1.0, 2.0], np.full(4, 100)])
    tables = lb.ordergibbs(data, 10, sd=5e-324, shape=(2, 2), rng=1)
    np.testing.assert_allclose(tables[-1], [1, 3, 2, 4])


PRIOR = {"beta": 0, "P": np.eye(2)}


@pytest.mark.parametrize("stream", [np.random.default_rng, lambda seed: lb.RStream(seed)])
@pytest.mark.parametrize(
    "run",
    [
        lambda rng: lb.robustt(DARWIN, 4, 7800, rng=rng),
        lambda rng: lb.hiergibbs(GPA, 3050, rng=rng),
        lambda rng: {"mu": lb.ordergibbs(GPA, 150, rng=rng)},
        lambda rng: lb.bayes_probit(GPA.n > 30, GPA[["HSR", "ACT"]], 3200, PRIOR, rng=rng),
        lambda rng: lb.normpostsim(DARWIN, {"mu": [0, 99], "sigma2": [1, 9]}, 65_600, rng=rng),
    ],
)
def test_a_chain_does_not_depend_on_the_clock(run, stream, monkeypatch):
    """On a machine that seems very slow, a long chain ends in batches of a single step."""
    monkeypatch.setenv("LEARNBAYES_COMPILE", "never")
    usual, seconds = run(stream(1)), itertools.count(step=1000)
    with monkeypatch.context() as slow:
        slow.setattr(time, "perf_counter", lambda: next(seconds))
        in_small_batches = run(stream(1))
    assert next(seconds) > 20_000
    np.testing.assert_equal(dict(in_small_batches), dict(usual))


def test_the_frames_name_every_parameter():
    assert list(lb.robustt([1, 3], 4, 2).to_frame()) == ["mu", "s2", "lam[0]", "lam[1]"]
    assert list(lb.hiergibbs(GPA[:1], 2).to_frame())[2:] == ["beta[2]", "var", "mu[0]"]


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ("negative df", "v must be positive"),
        ("constant data", "5 of the 5 values of y equal 2.*improper"),
        ("mostly ties", "9 of the 10 values of y equal 2.*a larger v"),
        ("39 rows", "data must have 40 rows"),
    ],
)
def test_what_r_lets_through_is_refused(label, message):
    assert_refused("gibbs_models", label, message)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.robustt([1], 4, 5), "improper"),
        (lambda: lb.robustt(DARWIN * 1e200, 4, 5), "range of floating point"),
        (lambda: lb.robustt(DARWIN, 4, 1e8), "above the limit"),
        (lambda: lb.hiergibbs(GPA[["gpa", "n"]], 5), "columns mean, count, x1, x2"),
        (lambda: lb.hiergibbs(GPA.assign(n=-1), 5), "column count of data"),
        (lambda: lb.hiergibbs(GPA, 5, beta_mean=[0, 1]), "beta_var must be a 2×2 matrix"),
        (lambda: lb.ordergibbs(GPA.assign(n=0), 5), "column count of data must be positive"),
        (lambda: lb.ordergibbs(GPA, 5, start=-np.arange(40).reshape(8, 5)), "must not fall"),
        (lambda: lb.ordergibbs(GPA, 5, start=np.ones((7, 5))), "the table's shape"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_covariate_far_from_zero_keeps_its_slope():
    vague, shifted = {"beta_mean": [0, 0, 0], "beta_var": np.eye(3) * 1e16}, GPA.HSR + 1e5
    near, far = (lb.hiergibbs(g, 3000, rng=1, **vague) for g in (GPA, GPA.assign(HSR=shifted)))
    np.testing.assert_allclose(far.beta.mean(0)[1:], near.beta.mean(0)[1:], rtol=0.02)


def test_the_units_of_a_covariate_do_not_matter_to_a_probit_whose_prior_is_vague_in_them():
    X, prior = lb.cbind(1, GPA.HSR), {"beta": 3, "P": np.eye(2)}
    small, large = (
        lb.bayes_probit(GPA.n > 30, X * [1, unit], 30, prior, rng=1).beta * [1, unit]
        for unit in (1e8, 1e140)
    )
    np.testing.assert_allclose(large, small, rtol=1e-5)


def test_a_covariate_so_large_that_rounding_would_decide_the_draws_is_refused():
    with pytest.raises(ValueError, match="rescale the covariates"):
        lb.hiergibbs(GPA.assign(HSR=GPA.HSR * 1e14), 3, beta_var=np.eye(3))


def test_a_prior_may_pin_one_coefficient():
    tight, pinned = (
        lb.hiergibbs(GPA, 3, beta_var=np.diag([1, v, 1]), rng=1).beta for v in (1e-20, 1e-100)
    )
    np.testing.assert_allclose(pinned, tight, rtol=1e-5)


@pytest.mark.parametrize("j", range(3))
@pytest.mark.parametrize("precision", [1e24, 1e32, 1e100])
def test_a_probits_prior_may_pin_one_coefficient(j, precision):
    def last_draws(precision):
        P = np.diag(np.where(np.arange(3) == j, precision, 1))
        X = lb.cbind(1, GPA.HSR / 100, GPA.ACT / 10)
        return lb.bayes_probit(GPA.n > 30, X, 200, {"beta": 2, "P": P}, rng=1).beta[-3:]

    np.testing.assert_allclose(last_draws(precision), last_draws(1e16), atol=1e-6)
