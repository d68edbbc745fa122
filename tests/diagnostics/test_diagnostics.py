import arviz
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import lfilter

import learnbayes as lb


def summarise(draws, **options):
    """The summary of a sampler's result that holds these draws."""
    return lb.Chain(np.reshape(draws, (len(draws), -1)), 1.0).summary(**options)


def ar1(rho, n, seed=1):
    """A stationary chain whose effective size is n(1 − ρ)/(1 + ρ)."""
    noise = np.random.default_rng(seed).standard_normal(n)
    noise[0] /= np.sqrt(1 - rho**2)
    return lfilter([1], [1, -rho], noise)


@pytest.mark.parametrize("rho", [0, 0.5, 0.9, 0.98])
def test_effective_size_of_an_autoregression(rho):
    n = 400_000
    assert lb.effectiveSize(ar1(rho, n)) == pytest.approx(n * (1 - rho) / (1 + rho), rel=0.08)


def test_autocorrelation_of_an_autoregression():
    rho = lb.acf(ar1(0.8, 200_000), 9, plot=False).acf.ravel()
    assert rho == pytest.approx(0.8 ** np.arange(10), abs=0.01)


def test_effective_size_agrees_with_arviz():
    x = ar1(0.7, 5000)
    assert lb.effectiveSize(x) == pytest.approx(arviz.ess(x[np.newaxis], method="mean"), rel=0.15)


def test_monte_carlo_error_is_the_spread_of_the_means():
    table = summarise(np.column_stack([ar1(0.8, 2000, seed) for seed in range(300)]))
    assert table["mcse"].mean() == pytest.approx(table["mean"].std(), rel=0.12)


@pytest.mark.parametrize("x", [[0.1], [0.1] * 3, [0.1] * 1001, [0.0] * 50])
def test_a_stuck_chain_is_worth_one_draw_and_has_no_known_error(x):
    assert summarise(x).iloc[0][["sd", "ess", "mcse"]].tolist() == [0, 1, np.inf]


@pytest.mark.parametrize(
    "x",
    [
        [1, 2],
        [0] * 999 + [1],
        [1] + [0] * 1000,
        np.arange(1000),
        np.repeat([0, 50], 500) + ar1(0, 1000),
    ],
    ids=["two", "last moves", "first moves", "drift", "one jump"],
)
def test_a_short_or_unmixed_chain_is_not_flattered(x):
    assert 0 < summarise(x)["ess"].item() <= 3


@pytest.mark.parametrize("rho", [-0.5, 0, 0.9])
def test_there_is_one_effective_size_and_one_error(rho):
    x = ar1(rho, 500)
    row = summarise(x).iloc[0]
    assert row["ess"] == lb.effectiveSize(x)
    assert row["mcse"] == pytest.approx(lb.mcmc(x).summary().statistics["Time-series SE"])


def test_independent_draws_of_a_rare_event_are_not_taken_for_a_stuck_chain():
    events = np.random.default_rng(1).random(5000) < 0.01
    assert lb.effectiveSize(events) > 2500  # it moves about 100 times


def test_the_table_has_numpys_statistics_after_the_burn_in():
    x = ar1(0.5, 300)
    row = summarise(x, burn=100, probs=[0.05, 0.999]).iloc[0]
    assert list(row.index) == ["mean", "sd", "5%", "99.9%", "ess", "mcse"]
    kept = x[100:]
    expected = [kept.mean(), kept.std(ddof=1), *np.quantile(kept, [0.05, 0.999])]
    assert row.iloc[:4].tolist() == pytest.approx(expected)


@pytest.mark.parametrize("scale", [1e-300, 1e300])
def test_units_do_not_matter(scale):
    x = ar1(0.5, 300)
    plain, scaled = summarise(x), summarise(x * scale)
    assert scaled.pop("ess").item() == pytest.approx(plain.pop("ess").item())
    np.testing.assert_allclose(scaled / scale, plain)


@given(st.lists(st.floats(-1e307, 1e307), min_size=1, max_size=20), st.integers(1, 5))
def test_any_finite_chain_has_a_summary(values, times):
    row = summarise(values * times).iloc[0]
    assert not row.isna().any()
    assert 0 < row["ess"] < np.inf


@pytest.mark.parametrize(
    ("draws", "options", "message"),
    [
        ([1, np.nan], {}, r"theta\[0\] has a missing value"),
        ([1, 2], {"burn": 2}, "burn must be less than the 2 draws"),
        ([1, 2], {"burn": -1}, "burn must be a whole number"),
        ([1, 2], {"probs": 95}, "percentage"),
    ],
)
def test_refusals(draws, options, message):
    with pytest.raises(ValueError, match=message):
        summarise(draws, **options)
