import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import learnbayes as lb
from tests.r_faults import assert_refused, assert_repaired, fault

fewer = settings(max_examples=settings().max_examples // 2)


def assert_within_the_line(fit, mode, var, log_integral):
    offset = np.linalg.solve(np.linalg.cholesky(var), fit.mode - mode)
    assert np.linalg.norm(offset) < 0.051
    np.testing.assert_allclose(np.sqrt(fit.var.diagonal()), np.sqrt(np.diagonal(var)), rtol=0.051)
    assert fit.int == pytest.approx(log_integral, abs=0.051)


@fewer
@given(
    st.integers(1, 9), st.integers(0, 8), st.floats(0, 1e3), st.floats(-1e7, 1e7), st.integers(0)
)
def test_exact_on_normal_targets_in_any_units(p, orders, distance, constant, seed):
    random = np.random.default_rng(seed)
    units = 10 ** random.uniform(-orders, orders, p)
    root = units[:, np.newaxis] * (np.tril(random.normal(size=(p, p)), -1) + np.eye(p))
    mean, whiten = units * random.normal(size=p), np.linalg.inv(root)
    start = mean + distance * units * random.normal(size=p)
    fit = lb.laplace(lambda x: constant - np.sum((whiten @ (x - mean)) ** 2) / 2, start)
    log_integral = constant + p / 2 * math.log(2 * math.pi) + np.log(units).sum()
    assert_within_the_line(fit, mean, root @ root.T, log_integral)


@fewer
@given(st.floats(0.05, 1e6), st.floats(-8, 8), st.floats(-3, 3))
def test_right_on_a_gamma_density_whose_edge_is_near(excess, power, start):
    rate = 10**power
    mode, var = excess / rate, excess / rate**2
    fit = lb.laplace(lambda x: lb.dgamma(x, excess + 1, rate, log=True), mode * 10**start)
    log_integral = lb.dgamma(mode, excess + 1, rate, log=True) + math.log(2 * math.pi * var) / 2
    assert_within_the_line(fit, mode, [[var]], log_integral)


@pytest.mark.parametrize(
    ("label", "right"),
    [
        ("one dimension", {"mode": 10.5, "var": 0.0025, "int": 0}),
        ("twelve dimensions", {"mode": [i / 4 for i in range(1, 13)], "int": 0}),
        ("near an edge", {"mode": 1 / 3000}),
    ],
)
def test_goes_on_where_r_stops_short(label, right):
    assert_repaired("computing", f"laplace: {label}", right, rtol=1e-4, atol=1e-6)


@pytest.mark.parametrize(("label", "unit"), [("1e-05", 1e-5), ("10000", 1e4)])
def test_the_units_of_the_data_do_not_matter(label, unit):
    plain = lb.laplace(lb.cauchyerrorpost, [20, 3], lb.data("darwin"))
    var = plain.var * np.outer([unit, 1], [unit, 1])
    right = {"var": var.tolist(), "int": plain.int - 14 * math.log(unit)}
    assert_repaired("computing", f"laplace: unit {label}", right, rtol=0.02)


def test_the_units_of_a_covariate_do_not_matter():
    assert_repaired("computing", "laplace: age in months", {"int": -27.81}, atol=0.01)
    assert fault("computing", "laplace: age in months").replay().converge


def test_steps_off_a_saddle():
    fit = lb.laplace(lambda x: -((x[0] ** 2 - 0.0001) ** 2) * 1e9 - x[1] ** 2, [0, 0])
    assert abs(fit.mode[0]) == pytest.approx(0.01, rel=0.01)


@pytest.mark.parametrize(
    ("logpost", "start"),
    [
        (lambda x: x[0], [1]),
        (lambda x: 0.0, [1, 1]),
        (lambda x: -((x[0] + x[1]) ** 2), [1, 2]),
        (lambda x: -((0.3 * x[0] - 1.7 * x[1] + x[2]) ** 2) - x[2] ** 2, [1, 2, 3]),
        (lambda x: -(x[0] ** 2), [1, 2]),
        (lambda x: -np.exp(-x[0]), [0]),
        (lambda x: -abs(x[0] - 1), [0.3]),
        (lambda x: -(x[0] ** 4), [1]),
        (lambda x: lb.dbeta(x, 1, 10, log=True), [0.3]),
        (lambda x: x[0] ** 2 - x[1] ** 2, [0, 1]),
        (lambda x: lb.dnorm(1, x[0], np.exp(x[1]), log=True), [0, 0]),
    ],
)
def test_says_so_when_there_is_no_mode(logpost, start):
    with pytest.raises(ValueError, match=r"no smooth mode|\+inf"):
        lb.laplace(logpost, start)


def test_separated_data_have_no_mode():
    assert_refused("computing", "laplace: separated", "improper")


def test_names_label_what_is_printed():
    fit = lb.laplace(lb.betabinexch, {"a": -7, "b": 6}, lb.data("cancermortality"))
    assert str(fit).splitlines()[:3] == ["$mode", "        a         b", "-6.819793  7.576111"]


@pytest.mark.parametrize("curvature", [0.003, 0.02, 0.1])
def test_a_flat_top_that_still_curves_has_a_mode(curvature):
    fit = lb.laplace(lambda x: -(x[0] ** 4) - curvature * x[0] ** 2 / 2 - x[1] ** 2 / 2, [1, 1])
    var = np.diag([1 / curvature, 1])
    assert_within_the_line(fit, [0, 0], var, math.log(2 * math.pi / math.sqrt(curvature)))


def test_a_log_posterior_in_single_precision_has_a_mode():
    fit = lb.laplace(lambda x: np.float32(-(x[0] ** 2) / 2 - (x[1] - 1) ** 2 / 8 - 500), [2, 3])
    assert_within_the_line(fit, [0, 1], np.diag([1, 4]), math.log(4 * math.pi) - 500)


@pytest.mark.parametrize("seed", range(20))
def test_many_kinks_do_not_pass_for_a_curve(seed):
    y = np.random.default_rng(seed).laplace(size=200)
    with pytest.raises(ValueError, match="kink"):
        lb.laplace(lambda x: -np.abs(y - x).sum(), 0.3)


def test_converge_is_true_unless_rs_own_point_is_kept():
    assert lb.laplace(lb.betabinexch, [-7, 6], lb.data("cancermortality")).converge is True
    assert lb.laplace(lb.dmnorm, np.ones(6), np.arange(1, 7) / 4, np.eye(6), True).converge is False
    assert fault("computing", "laplace: twelve dimensions").replay().converge is True


def test_the_search_finds_the_way_up_from_a_saddle_whose_own_axes_go_down():
    def saddle(x):
        return -((x[0] - x[1]) ** 2) + 0.1 * (x[0] + x[1]) ** 2 - 0.01 * (x[0] + x[1]) ** 4

    fit = lb.laplace(saddle, [0, 0])
    np.testing.assert_allclose(np.abs(fit.mode), math.sqrt(5) / 2, atol=0.05)
    np.testing.assert_allclose(np.linalg.inv(fit.var), [[2.4, -1.6], [-1.6, 2.4]], rtol=0.05)
