import inspect

import mpmath as mp
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import learnbayes as lb
from tests.r_faults import assert_refused, assert_repaired

NEAR_THREE = [2.9, 3, 3.1, 3.2]


def normalised(weights):
    return [float(w / mp.fsum(weights)) for w in weights]


def uniform(values):
    return pd.Series(1 / len(values), values)


def test_many_counts_do_not_underflow():
    right = normalised([mp.mpf(r) ** 1500 * mp.exp(-500 * mp.mpf(r)) for r in NEAR_THREE])
    assert_repaired("grids", "underflow", {"prob": right})


def test_a_users_density_does_not_underflow():
    right = normalised([mp.mpf(r) ** 500 * mp.exp(-600 * mp.mpf(r)) for r in NEAR_THREE])
    assert_repaired("grids", "underflow, own density", {"prob": right})


def test_sharp_densities_do_not_overflow():
    likelihood = [
        mp.fprod(mp.npdf(y, mu, 0.01) for y in (0.99, 1, 1.011)) ** 100 for mu in (0.999, 1, 1.001)
    ]
    assert_repaired("grids", "overflow", {"prob": normalised(likelihood)})


def test_two_parameters_do_not_underflow():
    cells = [(mp.npdf(85, m, s) * mp.npdf(115, m, s)) ** 150 for m in (99, 100) for s in (14, 15)]
    right = np.reshape(normalised(cells), (2, 2)).tolist()
    assert_repaired("grids", "underflow, two parameters", {"prob": right})


@given(st.lists(st.integers(0, 30), min_size=2, max_size=60), st.randoms(use_true_random=False))
def test_updating_in_steps_equals_updating_at_once_in_any_order(counts, random):
    prior = uniform(lb.seq(10, 20, 0.5))
    whole = lb.discrete_bayes(lb.dpois, prior, counts)
    random.shuffle(counts)
    cut = random.randrange(1, len(counts))
    first = lb.discrete_bayes(lb.dpois, prior, counts[:cut])
    second = lb.discrete_bayes(lb.dpois, first.prob, counts[cut:])
    np.testing.assert_allclose(second.prob, whole.prob, rtol=1e-9, atol=1e-100)
    assert first.log_pred + second.log_pred == pytest.approx(whole.log_pred)


@pytest.mark.parametrize(
    ("density", "extra"),
    [(lb.dnorm, {"sd": 2}), (lb.dnorm, {"mean": 2}), (lb.dexp, {}), (lb.dgamma, {"rate": 2})],
)
def test_shortcuts_for_our_densities_equal_calling_them_value_by_value(density, extra):
    y, prior = lb.rexp(500, rng=1), uniform(lb.seq(0.5, 3, 0.1))
    (free, *_) = (k for k in [*inspect.signature(density).parameters][1:3] if k not in extra)
    slow = lb.discrete_bayes(lambda y, value: density(y, **{free: value}, **extra), prior, y)
    quick = lb.discrete_bayes(density, prior, y, **extra)
    np.testing.assert_allclose(quick.prob, slow.prob, rtol=1e-9, atol=1e-300)


def test_a_users_density_gets_one_value_at_a_time_and_may_give_a_single_zero():
    def density(y, top):
        return np.full(len(y), 1 / top) if top >= max(y) else 0

    assert list(lb.discrete_bayes(density, {1: 1, 2: 1, 4: 1}, [1, 2]).prob) == [0, 0.8, 0.2]


def test_observations_need_not_be_numbers():
    def density(y, p):
        return [p if part == "good" else 1 - p for part in y]

    posterior = lb.discrete_bayes(density, {0.5: 1, 1: 1}, ["good", "good"])
    assert list(posterior.prob) == pytest.approx([0.2, 0.8])


@pytest.mark.parametrize(
    "labels",
    [lb.seq(0.05, 0.15, 0.05), ["0.05", " 0.1", "1.5e-1"], np.float32([0.05, 0.1, 0.15])],
)
def test_labels_are_found_as_typed(labels):
    posterior = lb.discrete_bayes(lb.dbinom, uniform(labels), 1, size=1)
    assert posterior.prob[0.15] == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ("no labels", "labelled by the values"),
        ("no labels, two parameters", "labelled by the values"),
        ("labels in percent", "value 20.*percentages"),
        ("missing", "y has a missing value.*position 1"),
    ],
)
def test_refusals(label, message):
    assert_refused("grids", label, message)


@pytest.mark.parametrize(
    ("args", "kwargs", "message"),
    [
        ((lb.dpois, {1: 1}, -1), {}, "probability 0"),
        ((lb.dbinom, {0.25: 1}, 7, 10), {}, "by name, as in size=10"),
        ((lb.dpois, {1: 0}, 1), {}, "zero everywhere"),
        ((lb.dpois, {"low": 1}, 1), {}, "labels of prior"),
        ((0.3, {1: 1}, 1), {}, "without calling it"),
        ((lb.dpois, {1: 1}, 1), {"log": True}, "not their logs"),
        ((lambda y, x: -2.0, {1: 1}, 1), {}, "log density"),
    ],
)
def test_slips_are_named(args, kwargs, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lb.discrete_bayes(*args, **kwargs)


def test_bars_are_the_posterior():
    posterior = lb.discrete_bayes(lb.dpois, uniform([1, 2, 3]), 2)
    assert [bar.get_height() for bar in lb.plot_bayes(posterior).patches] == list(posterior.prob)


def test_two_parameter_plots_take_decreasing_values():
    posterior = lb.discrete_bayes_2(lb.dnorm, lb.prior_two_parameters([3, 2, 1], [1, 2]), [1, 2])
    shades = lb.plot_bayes2(posterior).collections[0].get_array()
    np.testing.assert_array_equal(shades, posterior.prob[::-1].T)
    for marginal, totals in ((1, posterior.prob.sum(axis=1)), (2, posterior.prob.sum(axis=0))):
        heights = [bar.get_height() for bar in lb.plot_bayes2(posterior, marginal).patches]
        assert heights == pytest.approx(list(totals))


def test_log_may_be_spelled_out_as_false():
    prior = uniform(NEAR_THREE)
    assert lb.discrete_bayes(lb.dpois, prior, 4, log=False) == lb.discrete_bayes(lb.dpois, prior, 4)


def test_a_whole_result_is_no_prior():
    with pytest.raises(TypeError, match=r"pass its \.prob"):
        lb.discrete_bayes(lb.dpois, lb.discrete_bayes(lb.dpois, uniform(NEAR_THREE), 4), 2)


def test_a_long_sample_keeps_each_observation_with_its_own_argument():
    size = lb.rpois(30_000, 20, rng=1)
    y, p = lb.rbinom(30_000, size, 0.4, rng=2), lb.seq(0.395, 0.405, 0.001)
    found = lb.discrete_bayes(lb.dbinom, uniform(p), y, size=size)
    np.testing.assert_allclose(
        found.prob, lb.pdisc(p, p * 0 + 1, [y.sum(), (size - y).sum()]), 1e-8
    )


@pytest.mark.parametrize(
    ("density", "values", "extra", "message"),
    [
        (lb.dbinom, [0.2, 0.4], {}, "^size is missing: dbinom needs size and prob.*size=10"),
        (lb.dnbinom, [0.2, 0.4], {}, "^size is missing"),
        (lb.dbinom, [20, 30], {}, "^size or prob is missing"),
        (lb.dbeta, [1, 2], {}, "^shape1 or shape2 is missing"),
        (lb.dhyper, [20, 30], {"k": 15}, "^m or n is missing"),
        (lb.dhyper, [20, 30], {}, "^more than one of m, n, k is missing"),
        (lb.dbinom, [0.2, 0.4], {"n": 25}, "dbinom has no argument n; it has size, prob"),
        (lb.dnorm, [1, 2], {"sigma": 2}, "dnorm has no argument sigma"),
    ],
)
def test_a_parameter_that_is_left_out_is_named(density, values, extra, message):
    with pytest.raises(TypeError, match=message):
        lb.discrete_bayes(density, uniform(values), [11, 12, 13], **extra)


def test_a_normal_sample_rules_out_an_sd_of_zero():
    prior, y = lb.prior_two_parameters([1, 2], [0, 1, 3]), [1, 2, 3]
    likelihood = np.array([[0, *(lb.dnorm(y, m, s).prod() for s in (1, 3))] for m in (1, 2)])
    posterior = lb.discrete_bayes_2(lb.dnorm, prior, y)
    np.testing.assert_allclose(posterior.prob, likelihood / likelihood.sum())
    assert posterior.pred == pytest.approx(likelihood.mean())


@pytest.mark.parametrize("unit", [1e-200, 1e-100, 1e100, 1e200])
def test_a_normal_posterior_does_not_depend_on_the_units(unit):
    def posterior(unit):
        prior = lb.prior_two_parameters([unit, 2 * unit], [unit, 3 * unit])
        return lb.discrete_bayes_2(lb.dnorm, prior, np.array([1, 2, 4]) * unit).prob

    np.testing.assert_allclose(posterior(unit), posterior(1))
