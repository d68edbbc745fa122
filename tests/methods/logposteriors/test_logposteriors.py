import itertools

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import learnbayes as lb
from learnbayes.methods.sampling.target import as_target
from oracle.records import Record, reference_file
from tests.methods.logposteriors import exact
from tests.public import names_in
from tests.r_faults import assert_refused, assert_repaired, fault

NAMES = names_in("methods.logposteriors")

REFERENCE = reference_file("logposteriors")
# These have no bounds on their parameters.
UNBOUNDED = [name for name in NAMES if hasattr(exact, name) and name != "betabinexch0"]


def example(name):
    """The shortest of R's cases for this function: a point and the data."""
    cases = [c for c in REFERENCE["cases"][:90] if c["fn"].replace(".", "_") == name]
    (theta, data), _ = Record("logposteriors", min(cases, key=lambda c: len(str(c)))).arguments()
    return np.atleast_1d(theta), data


def exact_value(name, theta, data):
    theta = np.atleast_1d(theta).tolist()
    with mp.workdps(40 + int(sum(map(abs, theta)) if name != "betabinexch0" else 20)):
        return float(getattr(exact, name)([mp.mpf(x) for x in theta], data))


@pytest.mark.parametrize("label", [f["label"] for f in REFERENCE["faults"] if ":" in f["label"]])
def test_right_where_r_is_wrong(label):
    record = fault("logposteriors", label)
    right = exact_value(record.function.__name__, *record.arguments()[0])
    assert_repaired("logposteriors", label, right)


@pytest.mark.parametrize("name", UNBOUNDED)
@settings(max_examples=settings().max_examples // 5)
@given(st.data())
def test_right_far_from_the_mode(name, choose):
    theta, data = example(name)
    offsets = st.sampled_from([0, 1, -1, 12, -12, 45, -45, 300, -300, 800, -800])
    theta = theta + [choose.draw(offsets) for _ in theta]
    if name == "groupeddatapost":  # mpmath's normal tail overflows beyond this
        theta[1] = max(theta[1], -300)
    right = exact_value(name, theta, data)
    got = getattr(lb, name)(theta, data)
    assert got == pytest.approx(right, rel=1e-9) or max(got, right) < -1e200


@pytest.mark.parametrize("name", NAMES)
def test_many_points_at_once_equal_one_at_a_time(name):
    theta, data = example(name)
    function = getattr(lb, name)
    points = theta + lb.rcauchy(300 * len(theta), 0, 3, rng=1).reshape(300, -1)
    with np.errstate(all="ignore"):
        together = as_target(function, name, theta, (data,), {}).at_each(points)
    singly = np.fmax([function(point, data) for point in points], -np.inf)
    np.testing.assert_allclose(together, singly, rtol=1e-9)


@pytest.mark.parametrize("name", NAMES)
def test_a_missing_parameter_is_refused_by_name(name):
    theta, data = example(name)
    with pytest.raises(ValueError, match="the model has"):
        lb.laplace(getattr(lb, name), theta[2:] if len(theta) > 2 else [1, 1, 1], data)


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ("y above n", "7 successes in 5 trials"),
        ("missing", "missing value"),
        ("indefinite", "positive definite"),
    ],
)
def test_refusals(label, message):
    assert_refused("logposteriors", label, message)


def test_teams_count_from_one():
    with pytest.raises(ValueError, match="from 1"):
        lb.bradley_terry_post([0, 0, 0], [[0, 1, 5, 1]])


def test_data_changed_in_place_are_read_afresh():
    y = np.array([1.0, 2, 4])
    first = lb.cauchyerrorpost([0, 0], y)
    y[0] = 9
    assert lb.cauchyerrorpost([0, 0], np.array([1.0, 2, 4])) == first
    assert lb.cauchyerrorpost([0, 0], y) == lb.cauchyerrorpost([0, 0], [9, 2, 4]) != first


@pytest.mark.parametrize("shift", [0, 0.5])
def test_many_groups_sum_as_few_do(shift):
    groups = np.array([[3, 20], [0, 22], [22, 22], [19, 20]]) + shift
    once, twice, many = (lb.betabinexch([0, 1], np.tile(groups, (k, 1))) for k in (1, 2, 400))
    assert many == pytest.approx(once + 399 * (twice - once), rel=1e-11)


def test_a_table_is_not_read_in_an_order_that_is_a_guess():
    with pytest.raises(ValueError, match=r"data must be a vector .*, but has shape \(2, 2\)"):
        lb.logctablepost([0, 0], [[6, 2], [3, 10]])


def test_the_same_columns_in_another_order_are_other_data():
    first, second = np.array([1.0, 2.0]), np.array([3.0, 5.0])
    swapped = lb.normnormexch([0, 0], np.column_stack((second, first)))
    assert lb.normnormexch([0, 0], {"a": first, "b": second}) != swapped
    assert lb.normnormexch([0, 0], {"b": second, "a": first}) == swapped


HUGE = [-1e300, -1e61, 0, 1e61, 1e300]


@pytest.mark.parametrize("name", UNBOUNDED)
def test_never_nan_or_plus_infinity_however_far_out(name):
    theta, data = example(name)
    for offsets in itertools.islice(itertools.product(HUGE, repeat=len(theta)), 130):
        assert getattr(lb, name)(theta + offsets, data) < np.inf, offsets


def test_the_limits_far_beyond_the_range_of_a_float():
    e, y = np.array([2.0, 5]), np.array([0.0, 3])
    datapar = {"data": np.c_[e, y], "z0": 1}
    # With a huge α the counts are Poisson, and what is left of the prior is 1/α.
    assert lb.poissgamexch([1e70, 0], datapar) == pytest.approx(-1e70)
    assert lb.poissgamexch([1e70, 200], datapar) == pytest.approx(-7 * np.exp(200))
    assert lb.poissgamexch([0, 1e70], datapar) == pytest.approx(-2e70)
    assert lb.poissgamexch([0, -1e70], datapar) == pytest.approx(-3e70)
    # A censored patient who is sure to live on, and a death at the centre of a very sharp peak.
    assert lb.weibullregpost([-1e70, 1e70], [[5, 0]]) == 0
    assert lb.weibullregpost([-1e70, 0], [[1, 1]]) == pytest.approx(1e70)
    assert lb.weibullregpost([0, -1e70], [[5, 1]]) == -np.inf
    assert lb.weibullregpost([-1e308, 7], [[1, 1], [2, 1]]) == -np.inf
