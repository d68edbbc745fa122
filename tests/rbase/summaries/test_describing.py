"""summary, quantiles, correlations, kernels and bandwidths."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import learnbayes as lb

TEN = np.array([1.2, 1.9, 2.3, 2.4, 3.1, 3.3, 4.8, 5.2, 7.9, 8.4])
KERNELS = ["gaussian", "epan", "rectangular", "triangular", "biweight", "cosine", "optcosine"]


def test_the_summary_of_a_table_holds_that_of_each_column():
    students = lb.data("studentdata")
    whole = pickle.loads(pickle.dumps(lb.summary(students)))
    assert whole["Haircut"].round(2).tolist() == [0, 10, 16, 25.91, 30, 180, 20]
    assert whole["Gender"].to_dict() == {"female": 435, "male": 222}
    assert str(whole) == str(lb.summary(students))
    assert whole["Haircut"].to_dict() == lb.summary(students.Haircut).to_dict()
    assert pd.DataFrame(whole).loc["Median", "Haircut"] == 16


def test_summary_goes_through_the_apply_family():
    assert lb.apply(lb.cbind(TEN, 2 * TEN), 2, lb.summary)["Max.", :].tolist() == [8.4, 16.8]
    assert "Median" in str(lb.tapply(TEN, TEN > 3, lb.summary)[True])


def test_columns_with_one_name_are_all_summarised():
    assert list(lb.summary(lb.cbind(1, 2, x=TEN))) == ["V1", "V2", "x"]


def test_summary_of_little_or_huge_data():
    assert lb.summary([np.nan])["NA's"] == 1
    assert "NaN" in str(lb.summary([]))
    assert lb.summary([1e308, 1e308])["Mean"] == 1e308


def test_anything_with_a_summary_method_is_asked():
    posterior = lb.discrete_bayes(lb.dpois, {1: 0.5, 2: 0.5}, 3)
    assert lb.summary(posterior, coverage=0.5) == posterior.summary(0.5)


@given(st.lists(st.floats(0, 1), min_size=1, max_size=5), st.integers(1, 9), st.integers(1, 4))
def test_a_long_sample_has_the_quantiles_of_a_full_sort(probs, type, decimals):
    x = np.random.default_rng(type).normal(size=10_000).round(decimals)
    x.flags.writeable = False
    sorted_whole = lb.quantile(x, probs + [0] * 5, names=False, type=type)[:-5]
    assert lb.quantile(x, probs, names=False, type=type).tolist() == sorted_whole.tolist()


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_kernel_is_a_density_whose_sd_is_the_bandwidth(kernel):
    d = lb.density(0, bw=2, kernel=kernel, n=2**14, cut=6)
    assert np.trapezoid(d.y, d.x) == pytest.approx(1, abs=2e-3)
    assert np.trapezoid(d.x**2 * d.y, d.x) == pytest.approx(4, abs=1e-2)


@pytest.mark.parametrize("rule", ["nrd0", "nrd", "SJ", "SJ-dpi"])
@pytest.mark.parametrize("unit", [2.0**-400, 2.0**400])
def test_a_bandwidth_follows_the_units(rule, unit):
    assert lb.density(TEN * unit, rule).bw / unit == pytest.approx(lb.density(TEN, rule).bw)


def test_cross_validation_says_when_it_ends_at_its_limit():
    with pytest.warns(UserWarning, match="an end of its range"):
        lb.density(TEN, "bcv")


def test_a_correlation_survives_any_units_and_a_constant():
    assert lb.cor(TEN * 1e200, TEN**2 * 1e-200) == pytest.approx(lb.cor(TEN, TEN**2))
    with pytest.warns(UserWarning, match="constant"):
        np.testing.assert_array_equal(lb.cor(lb.cbind(0.1, TEN)), [[1, np.nan], [np.nan, 1]])


def test_correlations_keep_the_names_of_the_columns():
    puffin = lb.data("puffin")
    assert lb.cor(puffin)["Nest", "Angle"] == pytest.approx(lb.cor(puffin.Nest, puffin.Angle))
    assert list(lb.rownames(lb.cov(puffin, puffin.Nest))) == list(puffin)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.summary(TEN, burn=2), r"summary\(mcmc\(x\)\)"),
        (lambda: lb.summary(lb.density(TEN)), "a Density has no summary"),
        (lambda: lb.quantile(TEN, type=10), "type must be a whole number from 1 to 9"),
        (lambda: lb.quantile(TEN, [0.5, np.nan]), "probs has a missing value"),
        (lambda: lb.quantile(TEN, -0.01), "probs must be between 0 and 1"),
        (lambda: lb.sd(np.ma.masked_less(TEN, 2)), "na_rm=True"),
        (lambda: lb.var([1, 2, np.nan]), "na_rm=True"),
        (lambda: lb.var(np.ones((2, 40_000))), "above the limit"),
        (lambda: lb.cor(np.ones((2, 40_000))), "above the limit"),
        (lambda: lb.cor(TEN), "give y too"),
        (lambda: lb.cor([1, 2, 3], [1, np.nan, 2]), "y has a missing value.*complete.obs"),
        (lambda: lb.cor(TEN, TEN, method="rank"), "method must be one of"),
        (lambda: lb.cov(TEN, TEN, use="some"), "use must be one of"),
        (lambda: lb.scale(np.eye(2), center=[1, 2, 3]), "center must have length 2"),
        (lambda: lb.density(TEN, kernel="box"), "kernel must be one of"),
        (lambda: lb.density(TEN, bw="wide"), "bw must be a positive number or 'nrd0'"),
        (lambda: lb.density([1, 1, 1, 1, 1, 9], "SJ"), "too many equal values"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
