import pickle

import mpmath
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from hypothesis import given
from hypothesis import strategies as st

import learnbayes as lb
from tests.methods.moments import assert_means
from tests.r_faults import assert_refused, assert_repaired, fault

BIRDS = lb.data("birdextinct").assign(one=1)
X = BIRDS[["one", "nesting", "size", "status"]]
Y = np.log(BIRDS.time)
OLS = sm.OLS(Y, X).fit()


def test_the_flat_posterior_has_the_moments_of_least_squares():
    fit = lb.blinreg(Y, X, 200_000, rng=1)
    inflation = OLS.df_resid / (OLS.df_resid - 2)
    assert_means(fit.beta, OLS.params.to_numpy())
    assert_means(fit.sigma**2, OLS.scale * inflation, wrong=OLS.scale)
    assert_means((fit.beta - OLS.params.to_numpy()) ** 2, OLS.bse.to_numpy() ** 2 * inflation)


@pytest.mark.parametrize("label", ["beta0", "as many columns as rows"])
def test_the_g_prior_gives_the_conjugate_posterior(label):
    record = fault("regression", label)
    (y, x, _, prior), _ = record.arguments()
    b0, c0 = prior.get("b0", prior.get("beta0")), prior["c0"]
    fit = lb.blinreg(y, x, 100_000, prior, rng=1)
    marginal = np.eye(len(y)) + c0 * x @ np.linalg.pinv(x)
    squares = (y - x @ b0) @ np.linalg.solve(marginal, y - x @ b0)
    mean = (c0 * np.linalg.lstsq(x, y)[0] + b0) / (c0 + 1)
    assert_means(fit.sigma**-2, len(y) / squares)
    assert_means((fit.beta - mean) / fit.sigma[:, np.newaxis], 0)
    assert "error" in record.fields or "NaN" in record.fields["expect"]["sigma"]


@given(st.integers(-140, 140), st.integers(-140, 140))
def test_a_change_of_units_only_rescales_the_draws(y_power, x_power):
    units = np.array([1, 10.0**x_power, 1, 1])
    plain = lb.blinreg(Y, X, 3, rng=1)
    scaled = lb.blinreg(Y * 10.0**y_power, X * units, 3, rng=1)
    np.testing.assert_allclose(scaled.beta * units / 10.0**y_power, plain.beta, rtol=1e-9)


def test_a_covariate_far_from_zero_keeps_its_slope():
    far = lb.blinreg(Y, X.assign(nesting=X.nesting + 1e8), 50_000, rng=1)
    assert_means(far.beta[:, 1:], OLS.params.to_numpy()[1:])


def test_predictions_add_the_errors_to_the_expected_response():
    fit, new = lb.blinreg(Y, X, 100_000, rng=1), X.iloc[[0, 40]]
    expected, predicted = lb.blinregexpected(new, fit), lb.blinregpred(new, fit, rng=2)
    assert_means(expected, OLS.predict(new).to_numpy())
    assert_means(((predicted - expected) / fit.sigma[:, np.newaxis]) ** 2, 1)


def test_the_columns_of_x_name_the_parameters():
    fit = lb.blinreg(Y, X, 30, rng=1)
    assert list(fit) == ["beta", "sigma"]
    assert repr(fit).splitlines()[1].split() == list(X)
    assert list(pickle.loads(pickle.dumps(fit)).summary().index) == [*X, "sigma"]
    clash = lb.blinreg(Y, X.rename(columns={"size": "sigma"}), 3)
    assert clash.to_frame().columns.is_unique


def test_rows_pair_up_by_position_whatever_the_index():
    shuffled = pd.Series(Y.to_numpy(), index=Y.index[::-1], dtype="Float64")
    assert lb.blinreg(shuffled, X, 3, rng=1) == lb.blinreg(list(Y), X.to_numpy().tolist(), 3, rng=1)


def outlier_probabilities(residuals, leverages, sigmas, k):
    def given_sigma(e, h, sigma):
        return sum(mpmath.ncdf((side * e / sigma - k) / mpmath.sqrt(h)) for side in (1, -1))

    return [
        float(sum(given_sigma(e, h, sigma) for sigma in sigmas) / len(sigmas))
        for e, h in zip(residuals, leverages, strict=True)
    ]


@pytest.mark.parametrize("k", [0, 0.3, 2])
@pytest.mark.parametrize("formula", ["np.log(time) ~ nesting + C(size)", "time ~ 0 + nesting"])
def test_residuals_of_a_statsmodels_fit(formula, k):
    ols = smf.ols(formula, BIRDS).fit()
    post = lb.blinreg(ols.model.endog, ols.model.exog, 5, rng=1)
    right = outlier_probabilities(ols.resid, ols.get_influence().hat_matrix_diag, post.sigma, k)
    np.testing.assert_allclose(lb.bayesresiduals(ols, post, k), right, rtol=1e-9, atol=1e-300)


@pytest.mark.parametrize("keep", [{}, {"x": True, "y": True}])
def test_a_fit_by_lm_serves_as_a_statsmodels_one_does(keep):
    fit = lb.lm("log(time) ~ nesting + size + status", data=BIRDS, **keep)
    draws = lb.blinreg(fit.y, fit.x, 50, rng=1)
    assert draws.names == ("(Intercept)", "nesting", "size", "status")
    np.testing.assert_allclose(draws.beta, lb.blinreg(Y, X, 50, rng=1).beta)
    np.testing.assert_allclose(lb.bayesresiduals(fit, draws, 2), lb.bayesresiduals(OLS, draws, 2))
    new = lb.rbind(lb.c(1, 4, 0, 0), lb.c(1, 4, 1, 0))
    np.testing.assert_allclose(lb.blinregexpected(new, draws)[:, 0], draws.beta @ [1, 4, 0, 0])


@pytest.mark.parametrize("label", ["no intercept", "tiny probability"])
def test_residuals_where_r_is_wrong(label):
    (fit, post, k), _ = fault("regression", label).arguments()
    leverages = np.diag(fit["x"] @ np.linalg.pinv(fit["x"]))
    right = outlier_probabilities(fit["residuals"], leverages, post["sigma"], k)
    assert_repaired("regression", label, right)


def test_a_case_without_leverage_has_a_known_error():
    fit = {"residuals": [3, 1, 0.1, -0.1], "x": [0, 0, 1, 1]}
    assert lb.bayesresiduals(fit, {"sigma": 1}, 2)[:2].tolist() == [1, 0]


def test_improper_posteriors_are_refused():
    assert_refused("regression", "collinear", r"X has collinear columns \(0, 1, 2\)")
    assert_refused("regression", "exact fit", "fits the 5 values of y exactly")


def test_coefficients_too_large_for_a_float_are_refused():
    with pytest.raises(ValueError, match="range of floating point"):
        lb.blinreg(Y * 1e300, X * 1e-300, 5)


POST = {"beta": np.ones((3, 4)), "sigma": np.ones(3)}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.blinreg(Y, X.assign(big=1 - X["size"]), 5), r"columns \(one, size, big\)"),
        (lambda: lb.blinreg(Y, X.assign(none=0), 5), r"collinear columns \(none\)"),
        (lambda: lb.blinreg([1, 3], [[1, 2], [1, 5]], 5), "improper"),
        (lambda: lb.blinreg(Y[:2], X[:2], 5), "too few rows"),
        (lambda: lb.blinreg([1, 2], np.ones((2, 10**5)), 5), "too few rows"),
        (lambda: lb.bayes_probit([0, 1], np.ones((2, 10**5)), 5), "too few rows"),
        (lambda: lb.blinreg(Y[1:], X, 5), "a row for each of the 61 values of y"),
        (lambda: lb.blinreg(Y.shift(), X, 5), "y has a missing value"),
        (lambda: lb.blinreg(Y, BIRDS, 5), "X must hold real numbers"),
        (lambda: lb.blinreg(Y, X, 0), "m must be a whole number"),
        (lambda: lb.blinreg(Y, X, 1e9), "above the limit"),
        (lambda: lb.blinreg(Y, X, 5, {"c0": 1}), "needs the key 'b0'"),
        (lambda: lb.blinreg(Y, X, 5, {"c0": -1, "b0": 0}), "c0 of prior must be positive"),
        (lambda: lb.blinreg(Y, X, 5, {"c0": 1, "b0": [0, 0]}), "b0 of prior must have length 4"),
        (lambda: lb.blinregexpected([[1, 2, 3]], POST), "each of the 4 coefficients"),
        (lambda: lb.blinregexpected(X, POST["beta"]), "theta_sample must be a dict"),
        (lambda: lb.blinregpred(X, POST | {"sigma": [1, 2]}), "must have length 3"),
        (lambda: lb.bayesresiduals(sm.OLS(Y, X), POST, 2), "fitted statsmodels regression"),
        (lambda: lb.bayesresiduals(OLS, POST, -2), "k must be"),
    ],
)
def test_refusals_leave_the_stream_alone(call, message):
    lb.set_seed(1)
    with pytest.raises((ValueError, TypeError), match=message):
        call()
    assert lb.runif(1) == lb.runif(1, rng=lb.RStream(1))


def test_a_redundant_column_changes_no_leverage():
    x, post = np.arange(6.0), {"sigma": [1, 2]}
    residuals = [1, -1, 3, -3, 0, 0.5]
    plain, redundant = (
        lb.bayesresiduals({"residuals": residuals, "x": design}, post, 2)
        for design in (lb.cbind(1, x), lb.cbind(1, 1e9 * x, 0, 3 - x))
    )
    assert redundant == pytest.approx(plain, rel=1e-9)
