import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import learnbayes as lb
from tests.r_faults import assert_refused, assert_repaired

S = np.array([[2, 0.6], [0.6, 1]])


def test_repairs():
    assert_repaired("multivariate", "bad scaling", math.exp(-1) / (2 * math.pi))
    assert_repaired("multivariate", "huge df", math.exp(-2.5) / (2 * math.pi))


@given(st.floats(-1e3, 1e3), st.floats(1e-3, 1e18) | st.just(math.inf))
def test_one_dimension_is_students_t(x, df):
    assert lb.dmt(x, 0, 1, df, log=True) == pytest.approx(lb.dt(x, df, log=True), rel=1e-9)


def test_the_density_at_infinity_is_zero():
    assert lb.dmnorm([np.inf, -np.inf], 0, S) == lb.dmt([np.inf, 0], 0, S, 3) == 0


def test_draws_have_the_right_covariance():
    np.testing.assert_allclose(np.cov(lb.rmnorm(10**5, [1, 2], S, rng=1).T), S, rtol=0.03)
    np.testing.assert_allclose(np.cov(lb.rmt(10**5, [1, 2], S, 10, rng=1).T), S * 1.25, rtol=0.03)


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ("indefinite", "positive definite"),
        ("asymmetric", "symmetric"),
        ("wrong length", "2 column"),
    ],
)
def test_refusals(label, message):
    assert_refused("multivariate", label, message)
