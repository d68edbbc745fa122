import mpmath as mp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import learnbayes as lb
from learnbayes.testing.strategies import probability_vectors
from tests.r_faults import assert_refused, assert_repaired

weights = probability_vectors()
contents = st.floats(0, 1)


def distribution(weights):
    return lb.cbind(range(len(weights)), weights)


@given(weights, contents)
def test_discint_reaches_its_content_and_is_minimal(weights, content):
    dist = distribution(weights)
    found = lb.discint(dist, content)
    assert found.prob == pytest.approx(dist[found.set.astype(int), 1].sum())
    assert found.prob >= content - 1e-12
    best_with_fewer = np.sort(dist[:, 1])[::-1][: len(found.set) - 1].sum()
    assert best_with_fewer < content or len(found.set) == 1


@given(weights, contents, contents)
def test_discint_grows_with_its_content(weights, first, second):
    small, large = (lb.discint(distribution(weights), c).set for c in sorted((first, second)))
    assert set(small) <= set(large)


def test_discint_forgives_rounding():
    assert_repaired("grids", "rounded total", {"set": [1, 2]})
    assert_repaired("grids", "content 1", {"set": [1, 2, 3]})
    for n in range(1, 100):
        assert (
            len(lb.discint(lb.cbind(range(n + 1), lb.pbetap([3, 40], n, range(n + 1))), 1).set)
            == n + 1
        )


@pytest.mark.parametrize("n", [10**5, 10**6])
@pytest.mark.parametrize("content", [0.5, 0.9])
def test_discint_adds_many_small_probabilities_exactly(n, content):
    found = lb.discint(lb.cbind(range(n), 1 / n), content)
    assert len(found.set) == round(n * content)
    assert found.prob == pytest.approx(content, rel=1e-14, abs=0)


@pytest.mark.parametrize("n", [20, 30, 50, 3000])
def test_a_fair_coins_probabilities_tie_so_that_the_later_row_enters_first(n):
    p = lb.dbinom(range(n + 1), n, 0.5)
    np.testing.assert_array_equal(p, p[::-1])
    assert list(lb.discint(lb.cbind(range(n + 1), p), p.max() * 1.5).set) == [n / 2, n / 2 + 1]


def test_discint_takes_a_posterior():
    posterior = lb.discrete_bayes(lb.dpois, {1: 1, 2: 1, 9: 1}, 2)
    assert list(lb.discint(posterior.prob, 0.9).set) == [1, 2]


def test_pdisc_is_right_with_large_counts():
    side = float((mp.mpf(3) / 4) ** 750)
    assert_repaired("grids", "log 0", [0, side, 1, side, 0])
    ratio = float((mp.mpf(0.1) * (1 - mp.mpf(0.1)) / (mp.mpf(0.11) * (1 - mp.mpf(0.11)))) ** 1000)
    assert_repaired("grids", "no prior at the best fit", [ratio, 1, 0])


@given(weights, st.integers(0, 3000))
def test_pdiscp_sums_to_one_with_the_right_mean(weights, n):
    p, probs = np.linspace(0, 1, len(weights)), distribution(weights)[:, 1]
    predictive = lb.pdiscp(p, probs, n, range(n + 1))
    assert predictive.sum() == pytest.approx(1)
    assert predictive @ np.arange(n + 1) == pytest.approx(n * (p @ probs))


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ("weights", "sum to 10"),
        ("negative probability", "probs must be finite and not negative, but got -0.2"),
        ("impossible data", "probability 0"),
        ("lengths", "p has 4 and prior has 2"),
    ],
)
def test_refusals(label, message):
    assert_refused("grids", label, message)


def test_discint_refuses_a_content_out_of_reach():
    with pytest.raises(ValueError, match=r"sum to 0\.5"):
        lb.discint([[1, 0.2], [2, 0.3]], 0.9)
    with pytest.raises(ValueError, match=r"write it as 0\.9"):
        lb.discint([[1, 0.5], [2, 0.5]], 90)


def test_discint_reads_a_dict_as_a_named_vector():
    assert lb.discint({0.1: 0.7, 0.2: 0.3}, 0.6).set.tolist() == [0.1]
    assert lb.discint({"x": [0.1, 0.2], "p": [0.3, 0.7]}, 0.6).set.tolist() == [0.2]


def test_pdiscp_takes_a_number_of_trials_for_each_count():
    np.testing.assert_allclose(lb.pdiscp([0.5], [1], [2, 3], [1, 0]), [1 / 2, 1 / 8])
    np.testing.assert_allclose(lb.pdiscp([0.5], [1], [2, 3], 1), [1 / 2, 3 / 8])


def test_rounding_noise_is_forgiven_or_shown():
    assert lb.pbetap([1, 1], 1.1 * 100, 1) == pytest.approx(1 / 111)
    with pytest.raises(ValueError, match=r"got 1.0000000000000002 at position 1; round it"):
        lb.pdisc([0.5, 1 + 2e-16], [1, 1], [1, 1])


def test_pdiscp_drops_only_what_underflows():
    for s in range(-5000, 30_000, 1000):
        right = lb.dbinom(s, 20_000, [0.3, 0.5]) @ [0.25, 0.75]
        assert lb.pdiscp([0.3, 0.5], [0.25, 0.75], 20_000, s) == pytest.approx(right, abs=0)
