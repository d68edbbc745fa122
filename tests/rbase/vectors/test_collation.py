"""Text has one order everywhere. The reference outputs hold that order to R's."""

import numpy as np
import pandas as pd

import learnbayes as lb

GROUPS = ["Yes", "no", "<20", "Yes", "no", "<20"]
ORDERED = ["<20", "no", "Yes"]


def test_plots_and_levels_agree_so_that_labels_land_on_their_groups():
    boxes = lb.boxplot("y ~ g", {"y": np.arange(6.0), "g": GROUPS}, plot=False)
    assert boxes.names == list(lb.levels(GROUPS)) == list(lb.split(GROUPS, GROUPS)) == ORDERED


def test_a_factor_keeps_its_own_order():
    own = pd.Categorical(GROUPS, ["Yes", "no", "<20"])
    assert lb.table(own).names == ("Yes", "no", "<20")
    assert next(iter(lb.sort(own))) == "Yes"


def test_players_are_sorted_as_a_table_sorts_them():
    seasons = {"Player": ["Ott", "de Leon", "Aaron"], "Age": 20, "AB": 9, "HR": [1, 2, 3], "SO": 0}
    careers = lb.careertraj_setup(pd.DataFrame(seasons))
    assert careers.player_names.tolist() == ["Aaron", "de Leon", "Ott"]
    assert careers.y.ravel().tolist() == [3, 2, 1]


def test_a_condition_leaves_out_missing_text():
    table = pd.DataFrame({"u": ["Yes", None, "no"], "n": [1, 2, 3]})
    assert lb.subset(table, "u < 'p'")["n"].tolist() == [3]
