"""A formula gives on arrays what it gives on each of their elements."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from learnbayes._core.elementwise import anywhere, each, elementwise
from learnbayes._core.logspace import log_choose


@elementwise
def inner(x):
    return x * x if x > 2 else -x


@elementwise
def branchy(x, y):
    if x < 0 or y == 1:
        return 7.0
    if inner(x) > 9:
        return x
    return inner(x + y) if 0 < y < 3 else y


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize(
    "shapes",
    [
        ((9,), ()),
        ((), (9,)),
        ((5, 1), (7,)),
        ((7,), (5, 1)),
        ((7,), (5, 7)),
        ((7,), (2, 5, 1)),
        ((7,), (1,)),
        ((0, 1), (3,)),
        ((30, 40), ()),
        ((129_000,), (129_000,)),
        ((3, 1), (1, 43_000)),
        ((43_000, 1), (3,)),
        ((2, 32_500, 1), (1, 2)),
    ],
)
def test_any_shapes_give_the_values_of_single_numbers(shapes, whole):
    rng = np.random.default_rng(1)
    x, y = (np.round(rng.uniform(-1, 5, shape), 0 if whole else 9)[()] for shape in shapes)
    values = branchy(x, y)
    assert type(values) is np.ndarray
    assert values.shape == np.broadcast_shapes(*shapes)
    assert_array_equal(values.ravel(), [branchy(*pair) for pair in np.broadcast(x, y)])


@pytest.mark.parametrize("odd", [0.5, np.nan, np.inf, -1e300])
def test_one_odd_value_among_repeated_counts_keeps_its_own_result(odd):
    x = np.append(np.arange(1000.0) % 5, odd)
    assert_array_equal(inner(x), [inner(value) for value in x])


def test_repeated_counts_are_computed_once_each():
    sizes = []

    @elementwise
    def double(x):
        sizes.append(x.size)
        return 2 * x

    x = 3 + np.arange(1000.0) % 5
    assert_array_equal(double(x), 2 * x)
    assert sizes == [5]


def test_an_argument_that_is_returned_is_copied():
    x = np.array([4.0, 5.0])
    assert_array_equal(branchy(x, 0.0), x)
    assert not np.shares_memory(branchy(x, 0.0), x)


def test_marked_conditions_keep_arrays_plain_until_an_unmarked_one_is_reached():
    kinds = set()

    @elementwise
    def sign(x):
        kinds.add(type(x))
        if each(x > 0):
            return 1.0
        return -1.0 if each(x > -9) or x > -99 else -2.0

    assert_array_equal(sign(np.array([3.0, -1, 2, -2])), [1, -1, 1, -1])
    assert kinds == {np.ndarray}
    assert_array_equal(sign(np.array([3.0, -100, -10, -2])), [1, -2, -1, -1])


def test_an_error_of_the_formula_itself_comes_through():
    @elementwise
    def refusing(x):
        raise ValueError("no")

    with pytest.raises(ValueError, match="no"):
        refusing(np.ones(3))


def test_a_loop_runs_until_every_element_is_done():
    @elementwise
    def root(x):
        guess = x
        while anywhere(abs(guess * guess - x) > 1e-14 * x):
            guess = (guess + x / guess) / 2
        return guess

    assert_allclose(root(np.array([1.0, 4.0, 1e20])), [1, 2, 1e10])
    assert root(9.0) == pytest.approx(3)


def test_log_choose_keeps_its_digits_when_few_are_chosen_or_left():
    assert_allclose(log_choose(1e15, np.array([1, 1e15 - 1])), np.log(1e15), rtol=1e-14)
