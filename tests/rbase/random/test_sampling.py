"""sample: what it takes as a population, its distribution on both streams, and bad input."""

import itertools
import tracemalloc
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import learnbayes as lb
from learnbayes.rbase.distributions.guide_table import invert
from tests.r_faults import fault

STREAMS = pytest.mark.parametrize("make", [lb.RStream, np.random.default_rng], ids=["R", "NumPy"])


@pytest.mark.parametrize(
    "x",
    [
        5.0,
        np.int32(5),
        range(1, 6),
        (1, 2, 3, 4, 5),
        dict(zip("abcde", range(1, 6), strict=True)),
        pd.Series(range(1, 6), index=[9, 3, 0, 1, 2], dtype="Int64"),
        np.arange(1, 6).reshape(5, 1),
    ],
)
def test_a_population_comes_in_any_form(x):
    assert lb.sample(x, rng=lb.RStream(1)).tolist() == lb.sample(5, rng=lb.RStream(1)).tolist()


def test_only_a_bare_number_stands_for_a_range():
    assert lb.sample([7], 3, True).tolist() == [7, 7, 7]
    assert sorted(lb.sample(range(10, 0, -3))) == [1, 4, 7, 10]


def test_a_masked_item_is_missing():
    drawn = lb.sample(np.ma.array([1, -999, 3], mask=[0, 1, 0]))
    np.testing.assert_array_equal(np.sort(drawn), [1, 3, np.nan])


@STREAMS
def test_a_sparse_sample_needs_no_list_of_the_population(make):
    tracemalloc.start()
    drawn = lb.sample(2 * 10**7, 500_000, rng=make(1))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.unique(drawn).size == 500_000
    assert peak < 8 * 10**7  # half of such a list


@STREAMS
@pytest.mark.parametrize("weights", [None, [1, 2, 1, 0, 2], np.arange(30) % 4])
def test_single_draws_are_those_of_one_sample_with_replacement(make, weights):
    rng, n = make(1), 7 if weights is None else len(weights)
    singly = [lb.sample(n, 1, prob=weights, rng=rng) for _ in range(200)]
    assert singly == lb.sample(n, 200, True, weights, rng=make(1)).tolist()


def test_one_draw_is_the_item_itself():
    assert lb.sample(["H", "T"], 1, prob=[0, 1]) == "T"
    assert type(lb.sample(6, 1)) is int
    assert lb.sample([], 0).size == 0


@STREAMS
@pytest.mark.parametrize("n", [7, 300])
def test_frequencies_follow_the_weights_and_not_others(make, n):
    weights = np.arange(1.0, n + 1) + n
    counts = np.bincount(lb.sample(range(n), 30000, True, weights, rng=make(1)))
    assert stats.chisquare(counts, 30000 * weights / weights.sum()).pvalue > 1e-3
    assert stats.chisquare(counts).pvalue < 1e-8


@STREAMS
@pytest.mark.parametrize("weights", [None, [0.1, 0.2, 0.3, 0.4]])
@pytest.mark.parametrize("size", [2, 4])
def test_without_replacement_each_draw_follows_the_weights_left(make, weights, size):
    rng, p = make(1), weights or [0.25] * 4
    seen = Counter(
        tuple(lb.sample(range(4), size, False, weights, rng=rng)[:2]) for _ in range(2000)
    )
    pairs = list(itertools.permutations(range(4), 2))
    expected = [2000 * p[i] * p[j] / (1 - p[i]) for i, j in pairs]
    assert stats.chisquare([seen[pair] for pair in pairs], expected).pvalue > 1e-3


@STREAMS
@given(st.lists(st.floats(0, 1e280) | st.sampled_from([0.0, 1.0]), min_size=2).filter(any))
def test_exactly_the_items_of_positive_weight_can_be_drawn(make, weights):
    possible, items = np.flatnonzero(weights).tolist(), range(len(weights))
    drawn = lb.sample(items, len(possible), False, weights, rng=make(1))
    assert sorted(np.atleast_1d(drawn)) == possible
    assert set(lb.sample(items, 50, True, weights, rng=make(1))) <= set(possible)


@given(st.lists(st.integers(0, 9), min_size=1).filter(any), st.integers(0, 1000))
def test_the_guide_table_finds_what_a_search_finds(weights, seed):
    cdf = np.cumsum(weights) / sum(weights)
    u = np.append(np.random.default_rng(seed).integers(2**14, size=5000) / 2**14, cdf[cdf < 1])
    assert invert(cdf, u).tolist() == cdf.searchsorted(u).tolist()


def test_small_weights_stay_random_after_a_large_one_is_drawn():
    one, other = (fault("sample", f"small weights are lost, seed {seed}") for seed in (1, 2))
    assert one.fields["expect"] == other.fields["expect"]
    assert sorted(one.replay()) == list(range(1, 102))
    assert np.mean(one.replay() == other.replay()) < 0.1


def test_weights_whose_total_overflows():
    record = fault("sample", "the total overflows")
    assert len(set(record.fields["expect"])) == 1
    assert record.replay().mean() == pytest.approx(1.5, abs=0.1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((3, 4), "size is 4, but x has 3 items; ask for fewer, or pass replace=True"),
        (([], 1, True), "x has 0 items"),
        ((3, -1), "size must be finite and not negative"),
        ((3, [1, 2]), "size must be a single number"),
        ((3, 10**10, True), "size asks for a result"),
        ((1e16, 1), "x must be at most"),
        ((np.nan, 1), "x has a missing value"),
        (({1, 2}, 1), "x must be a number or a sequence"),
        ((pd.DataFrame({"a": [1, 2], "b": [3, 4]}), 1), "row numbers"),
        (({"a": [1, 2], "b": [3, 4]}, 1), "row numbers"),
        ((4, 1, False, pd.DataFrame({"a": [1, 2], "b": [3, 4]})), "prob must be one variable"),
        ((2, 1, False, np.ma.array([1, 2], mask=[0, 1])), "prob has a missing value"),
        ((3, 1, False, [1, -1, 1]), "prob must be finite and not negative"),
        ((3, 1, False, [1, 1]), "x has 3 and prob has 2"),
        ((3, 2, [0.2, 0.3, 0.5]), "replace must be True or False"),
        ((3, 2, True, [1, -1, 1]), "prob must be finite and not negative"),
        ((3, 2, True, [1, np.nan, 1]), "prob has a missing value"),
        ((3, 2, True, [0, 0, 0]), "prob is all zeros"),
        ((3, 2, True, [1, 1]), "x has 3 and prob has 2"),
        ((3, 2, False, [1, 0, 0]), "prob has only 1 positive"),
    ],
)
def test_bad_input_is_named_before_any_draw(arguments, message):
    stream = lb.RStream(1)
    with pytest.raises((ValueError, TypeError), match=message):
        lb.sample(*arguments, rng=stream)
    assert stream.uniform(1) == lb.RStream(1).uniform(1)
