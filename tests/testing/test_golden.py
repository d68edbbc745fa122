"""A file of format 1 reads in every release, and other files get a clear error."""

import json

import numpy as np
import pandas as pd
import pytest

import learnbayes as lb
from learnbayes.testing import assert_matches_r
from learnbayes.testing.golden import read_golden, write_golden
from tests.testing.script_tools import FROZEN, FROZEN_2, write

TEXT = FROZEN.read_text(encoding="utf-8")
TABLE = [[1, 3, 5], [2, 4, 6]]
WORDS = ['a"b\\c\n\t\x01', None, "NA", "NaN", "π 😀"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("third", 1 / 3),
        ("third", np.array([[1 / 3]])),
        ("odd", [None, np.nan, np.inf, -np.inf, 5e-324, np.finfo(float).max]),
        ("flags", pd.Series([True, None, False], dtype="boolean")),
        ("flags", np.ma.array([1, 7, 0], mask=[0, 1, 0])),
        ("größe", WORDS),
        ("grade", pd.Categorical(["b", None, "a"])),
        ("dose", [10, 2.5, 10]),
        ("day", np.datetime64("2002-03-01")),
        ("day", pd.Timestamp("2002-03-01")),
        ("post_mean", (1.5, -2)),
        ("post.mean", {"log_sd": -2, "mu": 1.5}),
        ("post.mean", lb.NamedArray([1.5, -2], ["mu", "log_sd"])),
        ("post.mean", np.array([[1.5], [-2]])),
        ("M", TABLE),
        ("M", pd.DataFrame(TABLE)),
        ("M", pd.DataFrame(TABLE, ["x", "y"], ["p", "q", "r"])[["r", "p", "q"]]),
        ("cube", np.arange(1, 13).reshape((2, 3, 2), order="F") / 2),
        ("tally", pd.Series([1, 2, 1], [0, 2, 5])),
        ("tally", {0: 1, 2: 2, 5: 1}),
        ("frame", pd.DataFrame({"who": ["I", "II"], "n_obs": [3, None]})),
        ("frame", {"n.obs": [3, np.nan], "who": ["I", "II"]}),
        ("nested", {"lambda_": 2, "inner": [range(1, 3), "a"], "none": None, "more": 1}),
        ("nested$inner", ([1, 2], "a")),
        ("nested$lambda", 2),
        ("empty", []),
        ("nothing", None),
        ("k", 0),
    ],
)
def test_each_kind_of_value_matches(name, value):
    assert_matches_r(value, FROZEN, name, rtol=0, atol=0)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("third", 0.33334, "R 0.33333333, Python 0.33334; largest error 6.67e-06"),
        ("third", "1/3", "R has numbers, Python text"),
        ("third", None, "Python nothing"),
        ("third", print, "a function that was not called"),
        ("third", object(), "cannot be read as data"),
        ("third", [1 / 3] * 2, "R has 1 value, Python 2 values"),
        ("big", 2147483646, "1 less"),
        ("flags", [1, 1, 0], r"\[2\]: R NA, Python 1"),
        ("odd", [None, 0, np.inf, -np.inf, 0, 1.7976931348623157e308], "R nan, Python 0"),
        ("odd", [None, None, -np.inf, -np.inf, 0, 1.7976931348623157e308], "R inf, Python -inf"),
        ("größe", [*WORDS[:2], None, *WORDS[3:]], "R 'NA', Python NA"),
        ("grade", ["a", None, "b"], "another order"),
        ("post.mean", pd.Series([1.5, -2], ["log.sd", "mu"]), "not their labels"),
        ("post.mean", pd.Series([1.5, -2], ["log_sd", "mu"]), "not their labels"),
        ("post.mean", {"mu": -2, "log_sd": 1.5}, "another order"),
        ("M", np.transpose(TABLE), "2 x 3 values, Python 3 x 2 values.*transposed"),
        ("M", [[1, 2, 3], [4, 5, 6]], r"\[1, 2\]: R 3, Python 2.*fills a matrix by columns"),
        ("M", np.subtract(TABLE, 1), "shifted by one"),
        ("tally", pd.Series([1, 2, 1], [-1, 1, 4]), "not their labels"),
        ("tally", {1: 1, 3: 2, 6: 1}, "not their labels"),
        ("frame", pd.DataFrame({"count": [4, None], "who": ["I", "II"]}), r"\$n.obs: first at"),
        ("nested", {"lambda_": 2, "inner": [[1, 2], "b"]}, r"\$inner\[\[2\]\]: R 'a', Python 'b'"),
        ("nested", {"other": 3}, "R has a list of 4"),
        ("empty", [0], "R has nothing"),
        ("f", 1, "skipped: a function"),
        ("k", 2, "R 1, Python 2"),
        ("i", 7, "R 3, Python 7"),
    ],
)
def test_a_wrong_value_fails_readably(name, value, message):
    with pytest.raises(AssertionError, match=message):
        assert_matches_r(value, FROZEN, name)


def test_an_unknown_name_lists_the_nearest():
    with pytest.raises(ValueError, match=r"no 'posmean'; the nearest names are: post\.mean"):
        assert_matches_r(1, FROZEN, "posmean")


def test_the_stream_is_where_the_script_left_it():
    last = read_golden(FROZEN).steps[-1]
    lb.set_seed(1)
    lb.runif(7)
    assert (last.variables, last.position) == (["z"], tuple(lb.runif(2)))


@pytest.mark.parametrize("frozen", [FROZEN, FROZEN_2])
def test_writing_loses_nothing(frozen, tmp_path):
    text = frozen.read_text(encoding="utf-8")
    write_golden(json.loads(text), tmp_path / "copy.json")
    assert [file.read_text(encoding="utf-8") for file in tmp_path.iterdir()] == [text]


def test_a_failed_write_leaves_the_earlier_file(tmp_path):
    earlier = write(tmp_path / "earlier.json", TEXT)
    with pytest.raises(TypeError):
        write_golden({"format": 1, "variables": object()}, earlier)
    assert [file.read_text(encoding="utf-8") for file in tmp_path.iterdir()] == [TEXT]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace('"format": 1', '"format": 3'), "format 3, which is newer.*upgrade"),
        (TEXT.replace('"format": 1', '"format": 2'), "damaged"),
        (FROZEN_2.read_text(encoding="utf-8").replace('"site": 1,', '"site": 99,'), "damaged"),
        (TEXT[:1000], "cut off"),
        ("", "cut off"),
        ("[" * 100_000, "not JSON"),
        ("[1, 2]", "not a golden file"),
        ('{"format": "1"}', "not a golden file"),
        ('{"format": 1}', "damaged"),
        (TEXT.replace('"dim": [2, 3]', '"dim": [2000000, 3000000]'), "damaged"),
        (TEXT.replace('"Inf"', "\"__import__('os')\""), "damaged"),
        (TEXT.replace('"factor"', '"code"'), "damaged"),
        (TEXT.replace("[0.3333333333333333]", "[[1]]"), "damaged"),
    ],
    ids=lambda value: value[:14],
)
def test_other_files_get_a_clear_error(text, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        assert_matches_r(1, write(tmp_path / "other.json", text), "third")
