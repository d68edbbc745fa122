"""Draws have the names that R gives them, and a matrix of one column never becomes a square."""

import numpy as np
import pytest

import learnbayes as lb

MEAN = lb.c(x=1, y=2)
VARIANCE = lb.NamedArray(np.eye(2), ["r", "s"], ["a", "b"])
TPAR = {"m": [0, 0], "var": VARIANCE, "df": 4}


@pytest.mark.parametrize("rng", [1, lb.RStream(1)])
@pytest.mark.parametrize(
    "column",
    [
        lambda rng: lb.rmultinom(1, 10, [1, 2, 3], rng=rng),
        lambda rng: lb.mvrnorm(3, 0, 1, rng=rng),
        lambda rng: lb.rmnorm(3, 0, 1, rng=rng),
        lambda rng: lb.rmt(3, 0, 1, 4, rng=rng),
        lambda rng: lb.rdirichlet(3, [2], rng=rng),
        lambda rng: lb.regroup(np.ones((6, 1)), 2),
        lambda rng: lb.bprobit_probs([1, 2], np.ones((3, 2))),
    ],
)
def test_one_column_is_not_broadcast_against_a_vector(column, rng):
    assert column(rng).shape == (3, 1)
    with pytest.raises(ValueError, match="square"):
        column(rng) - np.ones(3)


def test_the_names_are_rs():
    assert lb.rmultinom(2, 3, MEAN).dimnames == (("x", "y"), None)
    assert lb.mvrnorm(1, MEAN, VARIANCE).names == ("x", "y")
    assert lb.mvrnorm(2, [1, 2], VARIANCE).dimnames == (None, ("r", "s"))
    assert lb.rmnorm(1, MEAN, VARIANCE).names == lb.rmt(2, MEAN, VARIANCE, 3).names == ("a", "b")
    assert lb.sir(lambda x: -x @ x, TPAR, 10).names == ("a", "b")
    assert type(lb.rmnorm(1, MEAN, np.eye(2))) is type(lb.rdirichlet(1, MEAN)) is np.ndarray


def test_a_sample_keeps_its_names():
    drawn = lb.sample(lb.c(a=1, b=2, c=3), 5, replace=True, rng=1)
    assert drawn.names == tuple("abc"[int(x) - 1] for x in drawn)


def test_a_parameter_may_be_a_matrix_with_names():
    named, plain = (lb.rnorm(4, mean, rng=1) for mean in (VARIANCE, np.eye(2)))
    assert named.tolist() == plain.tolist()


def test_a_sample_of_a_factor_keeps_its_levels():
    drawn = lb.sample(lb.factor(["b", "b", "a"], levels=["c", "b", "a"]), 2)
    assert list(drawn.categories) == ["c", "b", "a"]


def test_jitter_keeps_the_names_and_the_guard_of_a_column():
    assert lb.jitter(MEAN).names == ("x", "y")
    with pytest.raises(ValueError, match="square"):
        lb.jitter(lb.matrix([1, 2, 3])) - np.ones(3)
