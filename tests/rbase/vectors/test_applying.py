"""How the apply family calls a user's function."""

import numpy as np
import pytest

import learnbayes as lb
from learnbayes.rbase.vectors.applying import ROW_BY_ROW

M = np.random.default_rng(1).normal(size=(30, 20))


@pytest.mark.parametrize("function", ROW_BY_ROW)
@pytest.mark.parametrize("margin", [1, 2])
def test_all_rows_at_once_give_what_one_call_a_row_gives(function, margin):
    args = [[0.1, 0.5]] if function in (np.quantile, lb.quantile) else []
    at_once = lb.apply(M, margin, function, *args)
    in_turn = lb.apply(M, margin, lambda x: function(x, *args))
    assert type(at_once) is type(in_turn)
    np.testing.assert_allclose(np.asarray(at_once, float), np.asarray(in_turn, float), rtol=1e-14)


def test_extra_arguments_reach_all_rows_at_once():
    assert lb.apply(M, 2, lb.var, M[:, 0]) == pytest.approx(lb.var(M)[0])
    assert lb.apply(M, 1, lb.quantile, 0.3, type=1).tolist() == np.sort(M)[:, 5].tolist()


@pytest.mark.parametrize("built_in", [min, max, sum])
def test_a_missing_value_is_never_passed_over(built_in):
    assert np.isnan(lb.apply([[1, np.nan], [np.nan, 1]], 1, built_in)).all()


def test_a_function_may_change_its_arguments_and_reuse_its_buffer():
    buffer, data, x = np.empty(2), np.array([10.0]), np.array([[1.0, 2], [3, 4]])

    def spoil(row, extra):
        row += extra
        extra += 1
        buffer[:] = row
        return buffer

    expected = [[11, 13], [12, 14]]
    assert lb.apply(x, 1, spoil, data).tolist() == expected
    assert lb.sapply(list(x), spoil, extra=data).tolist() == expected
    assert lb.tapply(x, [1, 2, 1, 2], spoil, data)[1].tolist() == [11, 12]
    rows = iter(x.copy())
    assert lb.replicate(2, lambda: spoil(next(rows), 10)).tolist() == expected
    assert (x.tolist(), data.tolist()) == ([[1, 2], [3, 4]], [10])


def test_a_row_reads_by_name_and_by_position():
    deaths = lb.data("cancermortality")
    assert lb.apply(deaths, 1, lambda row: row["y"] / row[1]).tolist() == list(deaths.y / deaths.n)


def test_whole_numbers_can_index_and_results_are_floats():
    y = np.array([5, 6, 7])
    for positions in (range(3), [0, 1, 2], np.arange(3, dtype=np.int8)):
        assert lb.sapply(positions, lambda i: y[i] * (i + 200)).tolist() == [1000, 1206, 1414]
    assert lb.sapply([1], lambda i: i).dtype == float


def test_matrices_are_stacked_along_a_last_axis():
    matrices = iter([M[:2, :3], M[2:4, :3]])
    assert (lb.replicate(2, lambda: next(matrices))[:, :, 1] == M[2:4, :3]).all()


def test_results_with_several_parts_stay_apart():
    fits = lb.sapply([0.2, 0.3], lambda x: lb.discint(lb.cbind([1, 2], [x, 1 - x]), 0.9))
    assert [fit.set.tolist() for fit in fits] == [[1, 2], [1, 2]]
    assert type(lb.replicate(2, lambda: (np.zeros(2), np.ones(2)))) is list
    assert lb.replicate(2, lambda: lb.data("birdextinct"))[1].shape == (62, 5)
    assert lb.sapply([1, 2], lambda k: None) == [None, None]
    assert lb.sapply([1, 2], lambda k: {"a": k, "b": -k})["b", :].tolist() == [-1, -2]


def test_nothing_in_gives_nothing_out():
    assert lb.sapply([], abs).size == lb.replicate(0, list).size == lb.tapply([], [], sum).size == 0
    assert lb.apply(np.empty((0, 2)), 1, sum).size == 0


def test_many_groups_keep_their_values_apart():
    for groups in (127, 128, 129, 40_000):
        x = lb.rep(range(groups), 2)
        assert (lb.tapply(x, x, lambda v: v[0] + v[1]) == 2 * x[:groups]).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.apply(M, 0, sum), "1 for rows and 2 for columns"),
        (lambda: lb.apply(M, [1, 1], sum), "MARGIN must be"),
        (lambda: lb.apply([1, 2], 1, sum), "use sapply"),
        (lambda: lb.apply(M, 1, "mean"), "FUN must be a function"),
        (lambda: lb.apply([[1, 2], [1, np.nan]], 1, lb.sd), "na_rm=True"),
        (lambda: lb.sapply(range(10**10), abs), "X asks for"),
        (lambda: lb.replicate(3, lb.rnorm(1)), "put lambda: before it"),
        (lambda: lb.replicate(10**6, lambda: np.zeros(10**4)), "n asks for"),
        (lambda: lb.tapply([1, 2], [1], sum), "same length"),
        (lambda: lb.outer([1, 2], [1, 2], lambda x, y: 1), "np.vectorize"),
        (lambda: lb.outer(1, 1, "plus"), "FUN must be a function"),
        (lambda: lb.outer(range(10**5), range(10**5)), "X × Y asks for"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
