"""Identities that every family obeys, for ordinary and for extreme parameters."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import learnbayes as lb
from learnbayes.testing.strategies import positive_numbers


def urns(counts):
    return st.tuples(counts, counts, st.floats(0, 1)).map(
        lambda urn: (*urn[:2], np.floor(urn[2] * (urn[0] + urn[1])))
    )


def families(positive, location, prob, count, balls):
    return {
        "norm": st.tuples(location, positive),
        "lnorm": st.tuples(location, positive),
        "logis": st.tuples(location, positive),
        "cauchy": st.tuples(location, positive),
        "unif": st.tuples(positive.map(np.negative), positive),
        "exp": st.tuples(positive),
        "weibull": st.tuples(positive, positive),
        "gamma": st.tuples(positive, positive),
        "chisq": st.tuples(positive),
        "beta": st.tuples(positive, positive),
        "t": st.tuples(positive),
        "binom": st.tuples(count, prob),
        "pois": st.tuples(positive),
        "geom": st.tuples(prob),
        "nbinom": st.tuples(positive, prob),
        "hyper": urns(balls),
    }


COUNT = st.integers(0, 3000)
ORDINARY = families(
    positive_numbers(1, 10**1.5), st.floats(-5, 5), st.floats(0.02, 1), COUNT, COUNT
)
EXTREME = families(
    positive_numbers(1e-100, 1e100) | positive_numbers(1e-12, 1e18),
    st.floats(-1e6, 1e6),
    positive_numbers(1e-100, 1e0) | positive_numbers(1e-16, 10**-0.1).map(lambda q: 1 - q),
    positive_numbers(1e-1, 1e18).map(np.rint),
    positive_numbers(1e-1, 1e8).map(np.rint),
)
MEANS = {
    "binom": lambda size, prob: size * prob,
    "pois": lambda mean: mean,
    "geom": lambda prob: (1 - prob) / prob,
    "nbinom": lambda size, prob: size * (1 - prob) / prob,
    "hyper": lambda m, n, k: k * m / max(m + n, 1),
}
CONTINUOUS = [family for family in ORDINARY if family not in MEANS]
FORMS = st.fixed_dictionaries({"lower_tail": st.booleans(), "log_p": st.booleans()})


def functions(family):
    return [getattr(lb, kind + family) for kind in "dpq"]


@pytest.mark.parametrize("family", MEANS)
@given(data=st.data())
def test_masses_sum_to_one_with_the_right_mean_and_tails(family, data):
    (d, p, q), parameters = functions(family), data.draw(ORDINARY[family])
    k = np.arange(q(1e-20, *parameters, lower_tail=False) + 1)
    mass = d(k, *parameters)
    assert mass.sum() == pytest.approx(1, abs=1e-11)
    assert mass @ k == pytest.approx(MEANS[family](*parameters), rel=1e-10, abs=1e-18)
    assert_allclose(p(k, *parameters), mass.cumsum(), rtol=1e-10, atol=1e-300)


@pytest.mark.parametrize("family", MEANS)
@given(data=st.data(), level=st.floats(1e-9, 1 - 1e-9), form=FORMS)
def test_a_count_is_the_quantile_of_its_own_tail(family, data, level, form):
    (_, p, q), parameters = functions(family), data.draw(ORDINARY[family])
    k = q(level, *parameters)
    assert p(k - 1, *parameters) < level <= p(k, *parameters) * (1 + 1e-11)
    if p(k, *parameters) < 1 - 1e-12:
        assert q(p(k, *parameters, **form), *parameters, **form) == k


@pytest.mark.parametrize("family", CONTINUOUS)
@given(data=st.data(), level=st.floats(1e-4, 1 - 1e-4), form=FORMS)
def test_p_inverts_q_and_has_d_as_its_slope(family, data, level, form):
    (d, p, q), parameters = functions(family), data.draw(ORDINARY[family])
    asked = np.log(level) if form["log_p"] else level
    assert p(q(asked, *parameters, **form), *parameters, **form) == pytest.approx(asked, rel=1e-9)
    left, middle, right = q(level + np.array([-1e-8, 0, 1e-8]), *parameters)
    assert d(middle, *parameters) * (right - left) == pytest.approx(2e-8, rel=1e-4)


@pytest.mark.parametrize("family", EXTREME)
@given(data=st.data(), log_p=positive_numbers(1e-30, 1e5).map(np.negative), lower=st.booleans())
def test_extreme_quantiles_bracket_their_probability(family, data, log_p, lower):
    (d, p, q), parameters = functions(family), data.draw(EXTREME[family])
    if family == "cauchy":
        log_p = max(log_p, -700)  # or x/scale would overflow
    x = q(log_p, *parameters, lower_tail=lower, log_p=True)
    centre = np.clip(x, -1e300, 1e300)
    slack = 1e-11 * abs(centre) + (1 if family in MEANS else 1e-150)
    if family in ("norm", "logis", "cauchy", "unif"):
        slack += 1e-14 * np.abs(parameters).max()
    around = np.where([x < -1e300, x > 1e300], [-np.inf, np.inf], [centre - slack, centre + slack])
    if family == "lnorm":
        around *= [1 - 1e-9, 1 + 1e-9]
    tails = p(around, *parameters, lower_tail=lower, log_p=True)
    assert tails.min() <= log_p * (1 - 1e-8)
    assert tails.max() >= log_p * (1 + 1e-8)
    assert np.exp(tails) + p(around, *parameters, lower_tail=not lower) == pytest.approx(1)
    assert not np.isnan(d(x, *parameters, log=True))


@pytest.mark.parametrize("family", ORDINARY)
@given(data=st.data(), form=FORMS)
def test_broadcasting_gives_what_single_calls_give(family, data, form):
    awkward = st.sampled_from([0, 0.3, 1, 2, 7, 5000, -1, np.inf, np.nan])
    count = len(data.draw(ORDINARY[family]))
    shapes = [
        data.draw(st.sampled_from([(), (2,), (3, 1), (1, 2), (0, 1, 1)])) for _ in range(1 + count)
    ]
    arguments = [np.resize([data.draw(awkward), data.draw(awkward)], shape) for shape in shapes]
    arguments = [argument.astype(float) for argument in arguments]
    for argument in arguments:
        argument.flags.writeable = False
    for function, options in zip(functions(family), ({}, form, form), strict=True):
        with np.errstate(invalid="ignore"):
            whole = function(*arguments, **options)
            singly = [function(*single, **options) for single in np.broadcast(*arguments)]
        assert np.shape(whole) == np.broadcast_shapes(*shapes)
        assert all(type(value) is float for value in singly)
        assert_allclose(np.ravel(whole), singly, rtol=1e-11)


@pytest.mark.parametrize("lower", [True, False])
@pytest.mark.parametrize("log", [True, False])
@pytest.mark.parametrize(
    ("family", "parameters"),
    [
        ("norm", (1, 2)),
        ("gamma", (0.05,)),
        ("gamma", (3.3, 2)),
        ("gamma", (0,)),
        ("chisq", (2e4,)),
        ("beta", (0.5, 0.7)),
        ("beta", (30, 700)),
        ("t", (2.5,)),
        ("binom", (5000, 0.3)),
        ("pois", (12,)),
        ("nbinom", (0.3, 0.05)),
        ("hyper", (60, 40, 30)),
    ],
)
def test_a_long_vector_gives_what_its_parts_give(family, parameters, lower, log):
    d, p, q = functions(family)
    levels = np.append([0, 1, 0.5, 1e-30], np.random.default_rng(1).random(32_996)).reshape(2, -1)
    form = {"lower_tail": lower, "log_p": log}
    with np.errstate(divide="ignore"):
        asked = np.log(levels) if log else levels
    x = q(asked, *parameters, **form)
    for function, values, options in ((q, asked, form), (p, x, form), (d, x, {"log": log})):
        whole = function(values, *parameters, **options)
        for part in (np.s_[0, :150], np.s_[1, -150:]):
            assert_allclose(whole[part], function(values[part], *parameters, **options), rtol=1e-11)


def test_the_parametrisations_agree():
    x = np.arange(12)
    assert_allclose(lb.dgamma(x, 3, 4), lb.dgamma(x, 3, scale=0.25))
    assert_allclose(lb.pnbinom(x, 2.5, 0.2), lb.pnbinom(x, 2.5, mu=10))
    assert_array_equal(lb.dunif(x, 0, 20), 0.05)
