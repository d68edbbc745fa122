import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import learnbayes as lb


@given(st.floats() | st.integers(-(10**6), 10**6).map(lambda k: k / 200), st.integers(-320, 320))
def test_a_number_is_rounded_as_it_is_in_a_vector(x, digits):
    for places in (digits, digits % 4):
        np.testing.assert_equal(lb.round_(x, places), lb.round_([x, 1], places)[0])


def test_negative_digits_give_whole_numbers():
    assert lb.round_([123456, 876543], -5).tolist() == [100000, 900000]


def test_names_are_kept_and_the_input_is_not_changed():
    series = pd.Series([0.15, 0.45], [7, 3], name="p")
    pd.testing.assert_series_equal(lb.round_(series, 1), pd.Series([0.1, 0.4], [7, 3], name="p"))
    assert series.tolist() == [0.15, 0.45]
    assert lb.round_(lb.c(a=0.15, b=0.65), 1)["b"] == 0.7


def test_a_column_of_text_is_refused_by_name():
    with pytest.raises(TypeError, match="column g of x"):
        lb.round_(pd.DataFrame({"y": [1.5], "g": ["a"]}))


def test_round_in_a_formula_or_a_condition_is_rs():
    d = {"x": [0.15, 0.35, 0.65]}
    assert np.asarray(lb.model_matrix("~ round(x, 1)", d))[:, 1].tolist() == [0.1, 0.3, 0.7]
    assert lb.subset(pd.DataFrame(d), "round(x, digits = 1) == 0.7")["x"].tolist() == [0.65]
