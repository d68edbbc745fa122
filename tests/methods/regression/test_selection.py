import itertools

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import learnbayes as lb
from tests.r_faults import assert_refused, assert_repaired, fault


@mpmath.workdps(60)
def laplace_value(y, X, c):
    """Laplace's formula from the g-prior posterior itself, with numerical second derivatives."""
    (n, k), y, X = X.shape, mpmath.matrix(y.tolist()), mpmath.matrix(X.tolist())
    gram, cross, total = X.T * X, X.T * y, (y.T * y)[0]

    def squares(beta):
        return total - 2 * (beta.T * cross)[0] + (beta.T * gram * beta)[0] * (1 + mpmath.mpf(1) / c)

    beta = mpmath.lu_solve(gram, cross) * c / (c + 1)
    log_2pi, least = mpmath.log(2 * mpmath.pi), squares(beta)

    def log_posterior(log_sigma):
        constant = mpmath.log(mpmath.det(gram / c)) / 2 - (n + k) * log_2pi / 2
        return constant - (n + k) * log_sigma - least / 2 / mpmath.exp(2 * log_sigma)

    top = mpmath.log(least / (n + k)) / 2
    assert abs(mpmath.diff(log_posterior, top)) < 1e-30
    in_beta = mpmath.det(gram * (c + 1) / c / mpmath.exp(2 * top))
    curvature = -mpmath.diff(log_posterior, top, 2) * in_beta
    return float((k + 1) * log_2pi / 2 - mpmath.log(curvature) / 2 + log_posterior(top))


@pytest.mark.parametrize(
    "label", ["unnamed columns", "large response", "large covariate", "six covariates"]
)
def test_every_model_has_its_laplace_value(label):
    (y, X, c), _ = fault("regression", label).arguments()
    X = np.asarray(X)
    subsets = itertools.product([False, True], repeat=X.shape[1] - 1)
    right = [laplace_value(y, X[:, [True, *held[::-1]]], c) for held in subsets]
    assert_repaired("regression", label, right, rtol=0, atol=0.00501)


def test_many_covariates():
    generator = np.random.default_rng(1)
    X = generator.normal(size=(200, 14))
    y = X[:, 2] - X[:, 13] + generator.normal(size=200)
    table = lb.bayes_model_selection(y, X, 1e4, constant=False).mod_prob
    best = table.loc[table["Prob"].idxmax()]
    assert [name for name in table.columns[:14] if best[name]] == ["x[2]", "x[13]"]
    chosen = np.column_stack([np.ones(200), X[:, [2, 13]]])
    assert best["log.m"] == pytest.approx(laplace_value(y, chosen, 10_000), abs=0.00501)


@given(st.integers(-300, 300), st.integers(-300, 300), st.floats(1e-300, 1e300))
def test_units_do_not_change_the_probabilities(y_power, x_power, c):
    puffin = lb.data("puffin")
    y, X = puffin.pop("Nest"), puffin
    plain = lb.bayes_model_selection(y, X, c, False).mod_prob["Prob"]
    scaled = lb.bayes_model_selection(y * 10.0**y_power, X * 10.0**x_power, c, False).mod_prob
    np.testing.assert_allclose(scaled["Prob"], plain, atol=1.1e-5)
    assert plain.sum() == pytest.approx(1, abs=1e-4)


def test_the_constant_alone_is_one_model():
    table = lb.bayes_model_selection([1, 2, 4], [1, 1, 1], 10).mod_prob
    assert list(table) == ["log.m", "Prob"]
    assert table["Prob"].tolist() == [1]


def test_refusals():
    assert_refused("regression", "collinear selection", r"collinear columns \(a, b, c\)")
    with pytest.raises(ValueError, match=r"21 covariates.*the limit is 20"):
        lb.bayes_model_selection(np.ones(30), np.ones((30, 22)), 10)
    with pytest.raises(ValueError, match=r"the added constant, x\[0\]"):
        lb.bayes_model_selection([1, 2, 4], [[1, 1], [1, 2], [1, 3]], 10, constant=False)
    with pytest.raises(ValueError, match="y is 0 throughout"):
        lb.bayes_model_selection([0, 0, 0], [[1, 1], [1, 2], [1, 3]], 10)
    with pytest.raises(ValueError, match="c must be positive"):
        lb.bayes_model_selection([1, 2, 4], [1, 1, 1], 0)
