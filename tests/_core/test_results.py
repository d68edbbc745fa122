import dataclasses
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import learnbayes as lb
from learnbayes._core.axis_names import to_15_digits
from learnbayes._core.printing import r_text


@pytest.fixture
def found():
    return lb.mnormt_onesided([1, 2], [0, 1], [1, 2, 3])


def test_reads_by_attribute_and_by_rs_name(found):
    assert list(found) == ["BF", "prior.odds", "post.odds", "postH"]
    assert found["prior.odds"] is found["prior_odds"] is found.prior_odds
    with pytest.raises(KeyError, match="postH"):
        found["odds"]


def test_is_frozen_and_pickles(found):
    assert pickle.loads(pickle.dumps(found)) == found != dataclasses.replace(found, BF=0)
    with pytest.raises(dataclasses.FrozenInstanceError):
        found.BF = 1


@pytest.mark.parametrize("big", [np.arange(1e5), pd.Series(np.arange(1e5)), np.ones((1000, 100))])
def test_long_arrays_are_abridged(big):
    assert "..." in r_text(big)
    assert len(r_text(big)) < 1500


def test_notebook_tables_are_short_and_escape_labels():
    chain = lb.gibbs(lambda x: -x @ x, {"<script>": 0, "b&b": 0}, 2000, 1, rng=1)
    html = chain._repr_html_()
    assert "&lt;script&gt;" in html
    assert "<script>" not in html
    assert html.count("<tr") < 15


@given(st.lists(st.floats(allow_nan=False) | st.floats(0, 1), max_size=20))
def test_labels_keep_fifteen_digits(values):
    assert to_15_digits(np.array(values)).tolist() == [float(f"{x:.15g}") for x in values]


def test_a_position_or_a_shortened_name_says_what_to_write(found):
    with pytest.raises(KeyError, match=r"not by position; write \.prior_odds"):
        found[1]
    mixture = lb.binomial_beta_mix([0.5, 0.5], [[6, 14], [14, 6]], [7, 3])
    with pytest.raises(AttributeError, match=r"in full: \.probs"):
        _ = mixture.prob
    with pytest.raises(KeyError, match=r"in full: \.probs"):
        mixture["prob"]


def test_results_with_missing_values_or_inner_lists_compare_by_value():
    fit = lb.optim([1, 1], lambda x: x @ x)  # its count of gradients is NaN
    assert fit == pickle.loads(pickle.dumps(fit))
    one, other = (dataclasses.replace(fit, message={"a": value}) for value in (1, 2))
    assert one != other


def test_a_named_vector_rounds_and_says_when_its_names_are_lost():
    theta = lb.NamedArray([1.26, 2], ["mu", "sigma"])
    assert round(theta, 1)["mu"] == 1.3
    with pytest.raises(KeyError, match="has no names"):
        np.sort(theta)["mu"]
