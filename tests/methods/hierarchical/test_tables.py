import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import learnbayes as lb
from tests.r_faults import assert_refused, assert_repaired

SLUGGERS = lb.data("sluggerdata")


@given(st.lists(st.integers(0, 1000), min_size=1), st.data())
def test_regrouping_loses_nothing(counts, data):
    g = data.draw(st.integers(1, len(counts)))
    sums = lb.regroup(counts, g)
    assert sums.shape == (len(counts) // g, 1)
    assert sums.sum() == sum(counts)


def test_regroup_takes_a_data_frame():
    deaths = lb.data("cancermortality")
    right = [deaths[:10].sum().tolist(), deaths[10:].sum().tolist()]
    assert_repaired("regression", "data frame", right)


@pytest.mark.parametrize("label", ["fractional g", "g of 0", "g above the rows"])
def test_regroup_refuses_an_impossible_group(label):
    assert_refused("regression", label, "g must be")


def test_only_the_players_present_get_a_row():
    homers = SLUGGERS.HR
    right = {"player.names": ["McCovey", "Sosa"], "y": [[homers[198], 0], [homers[0], homers[1]]]}
    assert_repaired("regression", "unused levels", right)
    subset = SLUGGERS.astype({"Player": "category"}).iloc[[0, 1, 198]]
    assert lb.careertraj_setup(subset).player_names.tolist() == right["player.names"]


@pytest.mark.parametrize(
    "table",
    [
        SLUGGERS[["SO", "HR", "AB", "Age", "Player"]],
        SLUGGERS.set_axis(list("abcdefghijklm"), axis=1),
        SLUGGERS.set_axis(np.zeros(199)).convert_dtypes(),
        SLUGGERS.set_axis(list("abcdefghijklm"), axis=1).reset_index(names="Unnamed: 0"),
        SLUGGERS.rename(columns=str.lower).iloc[:, ::-1],
        SLUGGERS.rename(columns={"HR": "homers"}),
        SLUGGERS.to_numpy(),
        SLUGGERS.to_dict("list"),
    ],
)
def test_columns_are_found_by_name_or_else_by_place(table):
    assert lb.careertraj_setup(table) == lb.careertraj_setup(SLUGGERS)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (SLUGGERS.drop(columns="HR"), r"lacks the column\(s\) HR"),
        (SLUGGERS.drop(columns="HR").assign(extra=0), r"lacks the column\(s\) HR"),
        (SLUGGERS.assign(SO=1000), "more strikeouts than at-bats in row 0"),
        (SLUGGERS.assign(Player=SLUGGERS.Player.shift()), "Player of data has a missing value"),
        (SLUGGERS.assign(Age=pd.NA), "Age of data has a missing value"),
        (SLUGGERS[:0], "is empty"),
    ],
)
def test_careers_refuse_a_faulty_table(table, message):
    with pytest.raises(ValueError, match=message):
        lb.careertraj_setup(table)
