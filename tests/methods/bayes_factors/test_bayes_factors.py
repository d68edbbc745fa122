import mpmath as mp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import learnbayes as lb
from learnbayes.testing.strategies import positive_numbers
from tests.r_faults import assert_refused, assert_repaired, fault

sizes = positive_numbers(1e-6, 1e9)
places = st.floats(-1e4, 1e4)


def odds(z):
    return mp.ncdf(z) / mp.ncdf(-z)


@pytest.mark.parametrize(
    ("label", "right"),
    [
        ("huge prior", {"bf": 0.3**7 * 0.7**3 / (0.25**7 * 0.75**3)}),
        ("huge Bayes factor", {"post": 1}),
        ("p0 of 0", {"bf": 11, "post": 11 / 12}),
        ("posterior z of 8", {"BF": float(odds(8) / odds(8 / mp.sqrt(2)))}),
        ("prior z of 10", {"BF": float(odds(9.95 / mp.sqrt(0.9)) / odds(10))}),
        ("certain hypothesis", {"post": 1}),
    ],
)
def test_repairs(label, right):
    assert_repaired("conjugate", label, right)


def test_a_huge_bayes_factor_has_a_finite_error():
    record = fault("conjugate", "huge nse")
    assert record.fields["expect"]["nse"] == "Inf"
    found = record.replay()
    assert found.bf == pytest.approx(record.fields["expect"]["bf"])
    assert 0 < found.nse < found.bf


@given(places, places, places, sizes, sizes, st.floats(0, 1))
def test_extreme_normal_tests_give_probabilities(m0, centre, mean, spread, sd, prob):
    one = lb.mnormt_onesided(m0, [centre, spread], [mean, 10, sd])
    two = lb.mnormt_twosided(m0, prob, spread, [mean, 10, sd])
    assert 0 <= one.postH <= 1
    assert 0 <= two.post <= 1
    assert min(one.BF, one.prior_odds, one.post_odds, two.bf) >= 0


def test_bfindep_tends_to_one_as_the_table_nears_independence():
    table = [[11, 9], [68, 23], [3, 5]]
    assert lb.bfindep(table, 1e18, 50, rng=1).bf == pytest.approx(1)


def test_ctable_is_the_same_for_the_transpose_and_for_one_shared_prior():
    table = np.array([[11, 9], [68, 23], [3, 5]])
    assert lb.ctable(table.T, 2) == pytest.approx(lb.ctable(table, np.full((3, 2), 2)))


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ("prob above 1", "prob must be between 0 and 1"),
        ("improper margin", "improper"),
        ("negative count", "y must be finite and not negative"),
    ],
)
def test_refusals(label, message):
    assert_refused("conjugate", label, message)
