"""Names never change what a line means: a NamedArray gives the values of the plain array."""

import copy
import operator
import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import learnbayes as lb
from learnbayes import NamedArray

SHAPES = arrays.array_shapes(min_dims=1, max_dims=3, max_side=4)
NUMBERS = st.sampled_from([0.0, 1.0, -2.5, 3.0, 0.25, np.nan, np.inf])
MANY = settings(max_examples=300)


@st.composite
def named(draw, shape=SHAPES):
    """Values under text, numbers that look like positions, repeated names, or none."""
    dtype, elements = draw(
        st.sampled_from([(float, NUMBERS), (np.int64, st.integers(-3, 3)), (bool, st.booleans())])
    )
    values = draw(arrays.arrays(dtype, shape, elements=elements))
    names = [
        draw(
            st.none()
            | st.permutations(range(n))
            | st.permutations([i / 2 for i in range(n)])
            | st.lists(st.sampled_from("abc"), min_size=n, max_size=n)
        )
        for n in values.shape
    ]
    return NamedArray(values, *names, titles=draw(st.sampled_from([None, [""] * values.ndim])))


def indexes(shape):
    def along(n):
        lists = st.lists(st.integers(-n, n - 1), max_size=3)
        return st.integers(-n - 1, n) | st.slices(n) | lists | arrays.arrays(bool, n)

    def crossed(n):
        return st.lists(st.integers(0, n - 1), min_size=1, max_size=3)

    return st.one_of(
        arrays.basic_indices(shape, allow_newaxis=True),
        arrays.integer_array_indices(shape),
        arrays.arrays(bool, shape),
        along(shape[0]),
        st.tuples(*map(along, shape)),
        st.tuples(st.just(...), along(shape[-1])),
        st.tuples(*map(crossed, shape)).map(lambda lists: np.ix_(*lists)),
    )


def outcome(line, *operands):
    with warnings.catch_warnings(action="ignore"):
        try:
            return line(*operands)
        except Exception as error:
            return error


def plain(x):
    return np.array(x) if isinstance(x, NamedArray) else copy.deepcopy(x)


def assert_same(got, want):
    if isinstance(want, Exception):
        assert type(got) is type(want)
    elif isinstance(want, tuple | list):
        for pair in zip(got, want, strict=True):
            assert_same(*pair)
    else:
        assert not isinstance(got, Exception), got
        assert isinstance(got, np.ndarray) == isinstance(want, np.ndarray)
        np.testing.assert_array_equal(np.asarray(got), np.asarray(want), strict=True)
        assert repr(got)


def assert_names_change_nothing(line, *operands):
    want = outcome(line, *map(plain, operands))
    assert_same(outcome(line, *map(copy.deepcopy, operands)), want)


@MANY
@given(st.data())
def test_an_index_gives_the_plain_values(data):
    x = data.draw(named())
    key = data.draw(indexes(x.shape))
    assert_names_change_nothing(lambda x: x[key], x)


@MANY
@given(st.data())
def test_a_part_keeps_each_value_under_its_own_names(data):
    shape = data.draw(SHAPES)
    names = [[f"{axis}:{i}" for i in range(n)] for axis, n in enumerate(shape)]
    x = NamedArray(np.arange(np.prod(shape)).reshape(shape), *names)
    part = outcome(lambda: x[data.draw(indexes(shape))])
    if isinstance(part, NamedArray):
        for place in np.ndindex(part.shape):
            source = np.unravel_index(part[place], shape)
            for i, own in zip(place, part.dimnames, strict=True):
                assert own is None or own[i] in [f"{axis}:{k}" for axis, k in enumerate(source)]


@MANY
@given(st.data())
def test_an_assignment_changes_the_same_places(data):
    def assign(x, value):
        x[key] = value
        return x

    x = data.draw(named())
    key = data.draw(indexes(x.shape))
    part = outcome(lambda: np.asarray(x)[key])
    assert_names_change_nothing(assign, x, data.draw(NUMBERS | named(np.shape(part))))


OPERATORS = "add sub mul truediv floordiv mod pow matmul lt le eq ne ge gt and_ or_ xor"
BINARY = [getattr(operator, name) for name in f"{OPERATORS} iadd isub imul itruediv".split()]
BINARY += [divmod, np.maximum, np.logaddexp, np.subtract.outer, np.dot, np.outer, np.append]
BINARY += [np.isclose, np.isin, np.vecdot, lambda a, b: np.where(a > 0, a, b), np.array_equal]
BINARY += [lambda a, b: np.add(a, b, out=a), lambda a, b: np.concatenate([a, b])]


@settings(max_examples=1000)
@given(st.data(), st.sampled_from(BINARY))
def test_an_operator_goes_by_position(data, line):
    shapes = data.draw(arrays.mutually_broadcastable_shapes(num_shapes=2, min_dims=1, max_dims=3))
    a, b = (data.draw(named(shape)) for shape in shapes.input_shapes)
    b = data.draw(st.sampled_from([b, np.array(b), b.tolist(), 2, 0.5]))
    a, b = (b, a) if isinstance(b, np.ndarray | float) and data.draw(st.booleans()) else (a, b)
    exceptions = ({(n, *ones), (n,)} for n in range(2, 9) for ones in [(1,), (1, 1)])
    if {np.shape(a), np.shape(b)} not in exceptions:
        assert_names_change_nothing(line, a, b)


UNARY = "exp log sqrt abs negative isnan modf round sort argsort unique diff flip ravel squeeze"
UNARY += " transpose copy nonzero nan_to_num atleast_2d diag cov flatnonzero zeros_like"
REDUCTIONS = "sum prod mean min max std var median any all argmax cumsum cumprod nansum nanmean"
REDUCTIONS += " ptp average count_nonzero"


@pytest.mark.parametrize(
    "line",
    [
        *(getattr(np, name) for name in UNARY.split()),
        *(list, len, sum, max, operator.invert, np.linalg.inv, np.linalg.norm),
        lambda x: np.delete(x, 0, axis=-1),
        lambda x: np.delete(x, [0]),
        lambda x: np.quantile(x, [0.1, 0.5], axis=0),
        lambda x: np.clip(x, 0, 1),
        lambda x: np.roll(x, 1),
        lambda x: (x.T, x.astype(int), x.flatten("F"), x.tolist(), 1 in x),
        lambda x: x.reshape(-1, 1) - x.ravel(),
        lambda x: x.ravel()[:, None] - x.ravel(),
    ],
)
@settings(max_examples=15)
@given(x=named())
def test_a_function_of_one_array_gives_the_plain_values(line, x):
    assert_names_change_nothing(line, x)


@pytest.mark.parametrize("name", REDUCTIONS.split())
@settings(max_examples=25)
@given(x=named(), axis=st.sampled_from([None, 0, 1, -1, (0, 1)]), keep=st.booleans())
def test_a_reduction_skips_nothing(name, x, axis, keep):
    options = {"keepdims": True} if keep else {}
    assert_names_change_nothing(lambda x: getattr(np, name)(x, axis=axis, **options), x)


@given(named())
def test_a_copy_or_a_pickle_is_whole_and_apart(x):
    for twin in (x.copy(), copy.copy(x), copy.deepcopy(x), pickle.loads(pickle.dumps(x))):
        assert (type(twin), twin.dimnames, twin.titles) == (NamedArray, x.dimnames, x.titles)
        assert_same(twin, np.array(x))
        assert not np.shares_memory(twin, x)


THETA = NamedArray([3, 0.5], ["mu", "sigma"])
GRID = NamedArray([5, 6, 7, 8], np.arange(4) * 0.1 + 0.1)
M = NamedArray([[1, 2], [3, 4], [5, 6]], ["x", "y", "z"], ["a", "b"])


def test_text_and_fractions_are_names():
    assert (THETA["sigma"], GRID[0.3], GRID[0.1 + 0.2], GRID["0.3"], GRID[".3"]) == (0.5, *[7] * 4)
    assert GRID[np.array([0.4, 0.1])].to_dict() == {0.4: 8, 0.1: 5}
    assert NamedArray([1, 2], ["0.30", "1"])[[1.0, 0.3]].tolist() == [2, 1]
    assert M["b"].to_dict() == M[:, "b"].to_dict() == {"x": 2, "y": 4, "z": 6}
    assert (M["y", "a"], M[1, "a"], M["y", 0]) == (3, 3, 3)
    assert M[["b", "a"]].dimnames == (("x", "y", "z"), ("b", "a"))
    assert M[np.ix_([2, 0], [1])].dimnames == (("z", "x"), ("b",))
    assert "mu" in THETA
    twin = M.copy()
    twin["a"], twin["z", "b"] = 0, 9
    assert twin.tolist() == [[0, 2], [0, 4], [0, 9]]


def test_an_index_that_is_unclear_is_refused():
    for key in (2.0, np.array([1.0, 2.0]), np.float64(0)):
        with pytest.raises(TypeError, match="a position or a name"):
            GRID[key]
    with pytest.raises(TypeError, match="'TRUE'"):
        NamedArray([4, 2], [False, True])[True]
    with pytest.raises(KeyError, match="'tau' is not one of the names"):
        THETA["tau"]
    with pytest.raises(KeyError, match="no names"):
        NamedArray(np.eye(2), ["a", "b"])["a", :]


def test_names_carry_over():
    other = NamedArray([1, 2], ["s", "f"])
    assert (THETA + other).names == (np.ones(2) * THETA).names == np.exp(THETA).names
    assert (other + THETA).names == ("s", "f")
    assert (M.T @ M).dimnames == (("a", "b"), ("a", "b"))
    assert (M @ THETA).names == M.sum(axis=1).names == ("x", "y", "z")
    assert (M - THETA).dimnames == np.round(M).dimnames == M.dimnames
    assert np.cumsum(THETA).to_dict() == {"mu": 3, "sigma": 3.5}
    assert np.delete(M, 1, axis=0).dimnames == (("x", "z"), ("a", "b"))
    assert [row.names for row in M] == [("a", "b")] * 3
    assert np.sort(THETA).names == ()


@pytest.mark.parametrize(
    "line",
    [
        lambda m, v: m + v,
        lambda m, v: v * np.exp(m),
        lambda m, v: m.copy() < v.tolist(),
        lambda m, v: m[1:] - v[1:],
        lambda m, v: np.eye(3) @ m - v,
        lambda m, v: np.linalg.solve(np.eye(3), m) - v,
        lambda m, v: np.where(m > 0, v, 0),
        lambda m, v: np.cumsum(m, axis=0) / v,
        lambda m, v: pickle.loads(pickle.dumps(m)) - v,
    ],
)
def test_a_column_is_not_broadcast_against_a_vector(line):
    with pytest.raises(ValueError, match=r"×1 matrix beside a vector"):
        line(NamedArray([[1], [2], [3]]), np.array([1.0, 2, 3]))


def test_pandas_attributes_say_what_to_write():
    for name, remedy in [("iloc", "x[i]"), ("index", "names(x)"), ("plot", "x.to_pandas().plot")]:
        with pytest.raises(AttributeError) as caught:
            getattr(THETA, name)
        assert remedy in str(caught.value)
    with pytest.raises(AttributeError, match=r"write x\['mu'\]"):
        _ = THETA.mu


def test_the_ways_out():
    expected = pd.DataFrame({"a": [1.0, 3, 5], "b": [2.0, 4, 6]}, ["x", "y", "z"])
    pd.testing.assert_frame_equal(M.to_pandas(), expected)
    assert GRID.to_pandas().index.tolist() == [0.1, 0.2, 0.3, 0.4]
    with pytest.raises(ValueError, match="'a' twice"):
        NamedArray([1, 2], ["a", "a"]).to_dict()


def test_a_notebook_shows_names_as_text():
    html = NamedArray([[1, 2]], ["<b>", "&"])._repr_html_()
    assert "<table" in html
    assert "&lt;b&gt;" in html
    assert "<b>" not in html


def test_names_must_fit():
    with pytest.raises(ValueError, match="3 names for an axis of 2"):
        lb.NamedArray([1, 2], ["a", "b", "c"])


def test_what_r_and_numpy_would_read_differently_is_refused():
    with pytest.raises(TypeError, match="two lists of names"):
        M[["x", "y"], ["a", "b"]]
    assert M[np.ix_(["x", "y"], ["b"])].tolist() == [[2], [4]]
    with pytest.raises(ValueError, match=r"read as \(a, b\), but has the names \['b', 'a'\]"):
        lb.pbetap(lb.c(b=4, a=1), 3, 1)
    with pytest.raises(TypeError, match=r"names\(v\)\[which_max\(v\)\]"):
        lb.names(lb.which_max(THETA))


Y = np.array([2.0, 5, 3, 8])
FIT = {"beta": np.ones((4, 2)), "sigma": np.ones(4)}


@pytest.mark.parametrize(
    "column",
    [
        *(lambda f=f: f(Y) for f in (lb.matrix, lb.cbind, lb.as_matrix)),
        *(lambda f=f: f(lb.cbind(Y)) for f in (lb.scale, lb.signif, lb.round_, lb.dnorm, lb.head)),
        *(lambda f=f: f(lb.cbind(Y)) for f in (lb.is_na, lb.na_omit, lb.prop_table, lb.lgamma)),
        lambda: lb.t(lb.t(Y)),
        lambda: lb.array(Y, [4, 1]),
        lambda: lb.outer(Y, 1),
        lambda: lb.solve(np.eye(4), lb.cbind(Y)),
        lambda: lb.crossprod(np.eye(4), lb.cbind(Y)),
        lambda: lb.sapply([1], lambda k: Y),
        lambda: np.where(lb.cbind(Y) > 4, 1, 0),
        lambda: lb.rmultinom(1, 9, Y),
        lambda: lb.blinregexpected([1, 2], FIT),
        lambda: lb.blinregpred([1, 2], FIT),
        lambda: lb.rwmetrop(lambda x: -x @ x, {"var": 1, "scale": 1}, 0, 4).par,
        lambda: lb.acf(np.tile(Y, 5), 3, plot=False).acf,
    ],
)
def test_no_column_of_ours_makes_a_square_beside_a_vector(column):
    with pytest.raises(ValueError, match="4×1 matrix beside a vector"):
        column() - Y


def test_a_whole_number_among_objects_is_never_read_as_a_name():
    x = lb.setNames([10, 20], [1, 0])
    for index in (np.array([0, 1], object), ["1", None]):
        with pytest.raises(IndexError):
            x[index]


@pytest.mark.parametrize("unit", ["s", "us", "ns"])
def test_dates_name_entries_as_dates(unit):
    days = pd.date_range("2020-01-01", periods=2).as_unit(unit)
    assert lb.c(pd.Series([1, 2], days)).names == ("2020-01-01", "2020-01-02")


def test_unsigned_integers_stay_numbers_as_names():
    assert lb.table(np.array([2, 2, 10], np.uint8)).to_dict() == {2: 2, 10: 1}
