"""seq, cbind, table, quantile, sd and var."""

import collections
import statistics

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import learnbayes as lb
from tests.r_faults import assert_repaired

samples = st.lists(st.floats(-1e100, 1e100), min_size=2, max_size=40)


def test_powers_of_a_whole_sequence_are_as_in_r():
    assert (lb.seq(1, 30) ** 15)[-1] == pytest.approx(30**15)
    assert (lb.seq(4) ** -1)[-1] == 0.25


@given(st.integers(-999, 999), st.integers(1, 99), st.integers(0, 500), st.sampled_from([-1, 1]))
def test_a_decimal_step_reaches_its_end_and_never_passes_it(start, step, steps, sign):
    end = (start + sign * step * steps) / 100
    values = lb.seq(start / 100, end, sign * step / 100)
    assert len(values) == steps + 1
    assert 0 <= sign * (end - values[-1]) < 1e-12


def test_cbind_joins_series_by_position_and_copies():
    x = np.array([1.0, 2.0])
    joined = lb.cbind(a=pd.Series(x, [9, 8]), b=pd.Series([3, 4], [8, 9]))
    assert joined.tolist() == [[1, 3], [2, 4]]
    assert not np.shares_memory(lb.cbind(x), x)


@given(st.lists(st.integers(-3, 50), min_size=1, max_size=30), st.sampled_from([1, 1200]))
def test_table_counts(values, times):
    counted = lb.table(values * times)
    assert list(counted.to_dict().items()) == sorted(collections.Counter(values * times).items())


def test_table_reads_missing_values_text_and_factors():
    assert lb.table(["b", np.nan, "a", "b"]).to_dict() == {"a": 1, "b": 2}
    assert lb.table(pd.Series([2, None, 2], dtype="Int64")).to_dict() == {2: 2}
    assert lb.table(pd.Categorical(["x"], ["y", "x"])).to_dict() == {"y": 0, "x": 1}
    assert lb.table(iter([1, 1])).to_dict() == {1: 2}
    assert lb.table([]).size == 0


@given(st.integers(1, 6000), st.lists(st.floats(0, 1), min_size=1, max_size=8), st.integers(0, 3))
def test_default_quantiles_are_numpys(n, probs, decimals):
    x = np.random.default_rng(n).normal(size=n).round(decimals)
    x.flags.writeable = False
    assert lb.quantile(x, probs).tolist() == pytest.approx(np.quantile(x, probs), abs=1e-9)


@given(samples)
def test_sd_and_var_agree_with_exact_arithmetic(x):
    assert lb.sd(x) == pytest.approx(statistics.stdev(x), rel=1e-12, abs=1e-320)
    assert lb.var(x) == pytest.approx(statistics.variance(x), rel=1e-12, abs=1e-300)


def test_sd_survives_squares_out_of_range():
    assert_repaired("base", "sd of huge values", 2e200)
    assert_repaired("base", "sd of tiny values", 2e-200)


def test_single_numbers_are_floats():
    assert {type(v) for v in (lb.sd([1, 2]), lb.var([[1, 2]]), lb.quantile([1, 2], 0.5))} == {float}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.seq(1, 2, by=-1), "by must be positive to go from 1 to 2"),
        (lambda: lb.seq(2, 1, by=0), "by must be negative"),
        (lambda: lb.seq(0, 1, 1e-12), "by asks for .* above the limit"),
        (lambda: lb.seq(0, 1e12), "to asks for"),
        (lambda: lb.seq(0, np.inf), "to must be finite"),
        (lambda: lb.seq(0, 1, 0.5, 3), "leave one out"),
        (lambda: lb.seq(0, 1, length_out=-1), "length_out must be"),
        (lambda: lb.seq(0, 1, length_out=2, length=2), "only one of"),
        (lambda: lb.cbind([1, 2, 3], [1, 2]), r"must have 3 rows.*shape \(2,\)"),
        (lambda: lb.cbind(), "nothing to bind"),
        (lambda: lb.table([1, 2], [1]), "same length"),
        (lambda: lb.table(), "nothing to count"),
        (lambda: lb.quantile([1, 2], 95), "write it as 0.95"),
        (lambda: lb.quantile([1, np.nan]), "x has a missing value"),
        (lambda: lb.quantile([-np.inf, np.inf], 0.5), "between -inf and inf"),
        (lambda: lb.quantile([]), "x is empty"),
        (lambda: lb.sd([1]), "at least 2 values"),
        (lambda: lb.var([1, np.inf]), "x must be finite"),
        (lambda: lb.var([1, 2], [1, 2, 3]), "same length"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
