import mpmath as mp
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import learnbayes as lb
from learnbayes.testing.strategies import probabilities
from tests.r_faults import assert_refused, assert_repaired, fault


@pytest.mark.parametrize(
    "label",
    ["large total", "small total", "small shapes", "p at the tolerance", "p below the tolerance"],
)
def test_beta_select_is_exact_where_r_misses(label):
    record = fault("priors", label)
    a, b = record.replay()
    for quantile in record.arguments()[0]:
        below = mp.betainc(a, b, 0, quantile["x"], regularized=True)
        assert float(below) == pytest.approx(quantile["p"], rel=1e-8)
    assert "error" in record.fields or not np.allclose(record.fields["expect"], [a, b], rtol=0.02)


@given(probabilities(1e-9), probabilities(1e-9), probabilities(1e-9), probabilities(1e-9))
def test_beta_select_meets_its_quantiles(p1, p2, x1, x2):
    (p1, p2), (x1, x2) = sorted((p1, p2)), sorted((x1, x2))
    assume(p2 - p1 > 1e-4 * p2 and x2 - x1 > 1e-4 * x2)
    a, b = lb.beta_select({"p": p1, "x": x1}, {"p": p2, "x": x2})
    for p, x in ((p1, x1), (p2, x2)):
        assert abs(lb.pbeta(x, a, b) - p) <= min(0.005, 0.1 * p, 0.1 * (1 - p)) + 1e-15


@given(probabilities(1e-9), probabilities(1e-9), st.floats(-1e6, 1e6), st.floats(1e-2, 1e6))
def test_normal_select_recovers_a_normal(p1, p2, mu, sigma):
    assume(abs(p1 - p2) > 1e-3)
    fit = lb.normal_select(*({"p": p, "x": lb.qnorm(p, mu, sigma)} for p in (p1, p2)))
    assert fit.sigma == pytest.approx(sigma, rel=1e-4)
    assert fit.mu == pytest.approx(mu, abs=1e-3 * sigma)


@pytest.mark.parametrize(
    ("label", "right"),
    [
        ("above the bins", [0.5, 0]),
        ("below the bins", [0, 0.5]),
        ("narrow bins", [0.1, 0.2, 0.3, 0.4]),
    ],
)
def test_histprior_is_right_at_its_edges(label, right):
    assert_repaired("priors", label, right)


def test_histprior_takes_midpoints_in_any_order():
    assert lb.histprior(0.25, [0.7, 0.3, 0.5], [3, 1, 2]) == 1


def test_grid_labels_are_found_as_typed():
    assert lb.prior_two_parameters(lb.seq(0.1, 0.5, 0.1), [1, 2])[0.3, "2"] == 0.1


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ("percentages", "p of quantile1.*percentage, write it as 0.5"),
        ("x above 1", "x of quantile1.*percentage"),
        ("decreasing", "larger p must have the larger x"),
        ("unequal bins", "equally spaced"),
        ("too few heights", "midpts has 3 and prob has 2"),
    ],
)
def test_refusals(label, message):
    assert_refused("priors", label, message)


def test_a_quantile_must_be_a_dict_with_p_and_x():
    with pytest.raises(TypeError, match="quantile1 must be a dict"):
        lb.beta_select([0.5, 0.3], [0.9, 0.5])
    with pytest.raises(ValueError, match="quantile2 needs the key 'x'"):
        lb.beta_select({"p": 0.5, "x": 0.3}, {"p": 0.9, "q": 0.5})
