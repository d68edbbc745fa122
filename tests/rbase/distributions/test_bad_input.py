"""Impossible parameters give NaN with one warning; what cannot be computed at all is refused."""

import inspect
import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import learnbayes as lb
from tests.public import names_in


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.dnorm(0, 0, -1), "sd must be 0 or more, but got -1"),
        (lambda: lb.dgamma(1, -0.5, log=True), "shape must be 0 or more, but got -0.5"),
        (lambda: lb.pgamma(1, 2, scale=-3), "scale must be positive, but got -3"),
        (lambda: lb.dbinom(1, 2.5, 0.3), "size must be a whole number, 0 or more, but got 2.5"),
        (lambda: lb.pbinom(1, 5, 30), "prob must be between 0 and 1, but got 30"),
        (lambda: lb.qnorm(95), "p must be between 0 and 1, but got 95"),
        (lambda: lb.qt(0.5, 3, log_p=True), "p must be 0 or less when log_p is true"),
        (lambda: lb.dhyper(1, 2, 3, 6), r"k must not exceed m \+ n, but got x=1, m=2, n=3, k=6"),
        (lambda: lb.punif(0, 2, 1), "min must not exceed max"),
        (lambda: lb.qunif(0.5, -np.inf, 1), "min must be finite, but got -inf"),
        (lambda: lb.dunif(1, 1, 1), "min must be below max"),
        (lambda: lb.pnorm(np.inf, np.inf), "no value is defined for q=inf, mean=inf, sd=1"),
    ],
)
def test_an_impossible_argument_is_named_in_one_warning(call, message):
    with pytest.warns(RuntimeWarning, match=message) as caught:
        assert np.isnan(call())
    assert [warning.filename for warning in caught] == [__file__]
    with np.errstate(invalid="ignore"):
        assert np.isnan(call())


def test_only_the_impossible_places_are_nan():
    with pytest.warns(RuntimeWarning, match="rate .* got -2") as caught:
        assert_array_equal(lb.dexp(0, [1, -2, -3, np.nan]), [1, np.nan, np.nan, np.nan])
    assert len(caught) == 1


def test_a_missing_value_stays_missing_without_a_warning():
    assert_array_equal(lb.pbinom(pd.Series([None, 9], dtype="Int64"), 5, 0.3), [np.nan, 1])


def test_the_callers_error_state_is_neither_obeyed_by_the_formulas_nor_changed():
    with np.errstate(all="raise"):
        assert_array_equal(lb.dgamma([-1, 0, 1e4], 2), 0)
        assert set(np.geterr().values()) == {"raise"}


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: lb.dnorm("a"), TypeError, "x must hold real numbers"),
        (lambda: lb.dnorm(0, None), TypeError, "mean must hold real numbers"),
        (lambda: lb.dnorm(0, sigma=2), TypeError, r"dnorm\(\) got an unexpected keyword .*sigma"),
        (lambda: lb.dnorm(0, 1, mean=2), TypeError, "multiple values for argument 'mean'"),
        (lambda: lb.dexp(0, 1, True, 1), TypeError, "but 4 were given"),
        (lambda: lb.dbinom(1, prob=0.5), TypeError, r"dbinom\(\) missing 1 .* 'size'"),
        (lambda: lb.dnorm(np.ones((1, 10**5)), np.ones((10**5, 1))), ValueError, r"limit of 10\^9"),
        (lambda: lb.pnorm(1, lower_tail="FALSE"), TypeError, "lower_tail must be True or False"),
        (lambda: lb.dexp(1, 2, 3), TypeError, "log must be True or False, but got 3"),
        (lambda: lb.dgamma(1, 2, rate=1, scale=3), ValueError, "both; got .*rate=1, scale=3"),
        (lambda: lb.pgamma(1, 2, rate=[2, 4], scale=0.5), ValueError, r"both.*rate=\[2.0, 4.0\]"),
        (lambda: lb.qgamma([0, 1], 2, rate=2, scale=2), ValueError, "not both"),
        (lambda: lb.pbeta(0.5, 2, 3, ncp=1), ValueError, r"aF/\(aF \+ b\).*ncp=1"),
        (lambda: lb.dnbinom(1, 2), TypeError, "exactly one of prob and mu"),
        (lambda: lb.qnbinom(0.5, 2, 0.3, 4), TypeError, "exactly one of prob and mu"),
        (lambda: lb.dbeta(0.5, 2, 3, True), ValueError, "ncp must be 0.* by name"),
        (lambda: lb.pt(1, 5, ncp=2), ValueError, "scipy.stats.nct"),
        (lambda: lb.qchisq(0.5, 5, 2), ValueError, "scipy.stats.ncx2"),
    ],
)
def test_refusals(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_rounding_noise_in_a_size_is_forgiven():
    assert lb.dbinom(1, 0.1 * 3 * 10, 0.3) == lb.dbinom(1, 3, 0.3)


@pytest.mark.parametrize("name", names_in("rbase.distributions"))
def test_the_functions_pickle_and_show_their_parameters(name):
    function = getattr(lb, name)
    first, *_, last = inspect.signature(function).parameters
    assert (first, last) == {"d": ("x", "log"), "p": ("q", "log_p"), "q": ("p", "log_p")}[name[0]]
    assert pickle.loads(pickle.dumps(function)) is function
