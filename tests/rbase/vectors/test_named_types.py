"""Results with names take R's indexes, counted from 0, and stay pandas' own in all else."""

import pickle

import numpy as np
import pandas as pd
import pytest

import learnbayes as lb


@pytest.fixture
def m():
    return lb.matrix(lb.seq(1, 6), 2, dimnames=[["x", "y"], ["a", "b", "c"]])


def test_a_whole_number_is_a_position_among_names_that_are_text():
    v = lb.c(mu=70, sigma=3, nu=4)
    assert (v[0], v[-1], v["sigma"], (2 * v)[np.int64(1)], np.exp(0 * v)[2]) == (70, 4, 3, 6, 1)
    assert v[[2, 0]].to_dict() == v[lb.order(v)][1:].to_dict() == {"nu": 4, "mu": 70}
    v[1] = 5
    assert v.to_dict() == {"mu": 70, "sigma": 5, "nu": 4}
    with pytest.raises(IndexError):
        v[3]


def test_a_number_is_a_name_among_names_that_are_numbers():
    assert lb.table([1, 1, 2])[1] == 2
    assert lb.setNames([0.2, 0.8], [1, 0])[0] == 0.8


def test_rows_and_columns_go_by_position_or_by_name(m):
    assert m[1, 2] == m["y", "c"] == m[1, "c"] == (m / 1)[-1, -1] == 6
    assert m[0, :].to_dict() == {"a": 1, "b": 3, "c": 5}
    assert m[:, 1].to_dict() == m["b"].to_dict() == {"x": 3, "y": 4}
    assert m[:, ["c", "a"]].to_numpy().tolist() == m[:, [2, 0]].to_numpy().tolist()
    assert m[m[:, "a"] > 1, 1:].to_numpy().tolist() == [[4, 6]]


def test_a_side_without_names_gives_a_plain_array():
    limits = lb.apply([[1, 10], [3, 30]], 2, lb.quantile, [0, 1])
    assert type(limits[1, :]) is np.ndarray
    assert (limits[1, :] - limits[0, :]).tolist() == [2, 20]
    assert not np.shares_memory(limits[1, :], limits.to_numpy())


def test_a_part_is_a_copy_and_assignment_goes_by_position(m):
    m[0, :][0] = 99
    m[1, :] = lb.c(c=7, b=8, a=9)
    m["x", "b"] = 0
    assert m.to_numpy().tolist() == [[1, 0, 5], [7, 8, 9]]


def test_they_pickle_under_their_public_names(m):
    for value in (m, m[0, :]):
        stored = pickle.dumps(value)
        assert b"rbase" not in stored
        assert repr(pickle.loads(stored)) == repr(value)


def test_pandas_reshapes_them_as_it_does_its_own(m):
    plain = pd.DataFrame(m)
    for change in (
        lambda t: t.describe(),
        lambda t: t.stack(),
        lambda t: t.groupby("a").agg(["min", "max"])["b", "min"],
        lambda t: t.T.sort_values("x", ascending=False),
        lambda t: pd.concat([t, t], axis=1, keys=["p", "q"]).dropna(),
    ):
        assert change(m).to_dict() == change(plain).to_dict()


def test_levels_keep_their_order_and_numbers_have_none():
    sizes = lb.factor(["small"], levels=["small", "large"])
    assert (
        lb.levels(sizes).tolist() == lb.levels(lb.as_factor(sizes)).tolist() == ["small", "large"]
    )
    assert lb.levels([2, 1]) is None


def test_na_omit_drops_the_rows_that_r_drops():
    students = lb.data("studentdata")
    assert len(lb.na_omit(students["Haircut"])) == 657 - 20
    assert len(lb.na_omit(students)) == 559
