"""The r functions: their distributions on both streams, R's faults and bad input."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import learnbayes as lb
from learnbayes.compiling.overloading import VARIATES
from learnbayes.compiling.starting import accelerate_with
from learnbayes.rbase.random.every_offset import EveryOffset
from learnbayes.rbase.random.repeating import fill_alike
from learnbayes.rbase.random.single_draws import SingleDraws
from learnbayes.rbase.random.streams import as_stream
from learnbayes.testing.strategies import positive_numbers
from tests.r_faults import assert_refused, assert_repaired, fault

STREAMS = pytest.mark.parametrize("make", [lb.RStream, np.random.default_rng], ids=["R", "NumPy"])

# A function, its parameters and its distribution.
TARGETS = [
    (lb.runif, (-1, 3), stats.uniform(-1, 4)),
    (lb.rnorm, (2, 3), stats.norm(2, 3)),
    (lb.rlnorm, (1, 0.5), stats.lognorm(0.5, scale=np.e)),
    (lb.rcauchy, (1, 2), stats.cauchy(1, 2)),
    (lb.rlogis, (1, 2), stats.logistic(1, 2)),
    (lb.rexp, (4,), stats.expon(scale=0.25)),
    (lb.rweibull, (1.5, 2), stats.weibull_min(1.5, scale=2)),
    (lb.rgamma, (0.4, 2), stats.gamma(0.4, scale=0.5)),
    (lb.rgamma, (1e15,), stats.norm(1e15, 1e15**0.5)),
    (lb.rchisq, (5,), stats.chi2(5)),
    (lb.rt, (0.19,), stats.t(0.19)),
    (lb.rt, (2,), stats.t(2)),
    (lb.rt, (np.inf,), stats.norm()),
    (lb.rbeta, (2, 7), stats.beta(2, 7)),
    (lb.rbeta, (0.6, 0.4), stats.beta(0.6, 0.4)),
    (lb.rbeta, (1e17, 3e17), stats.norm(0.25, (0.1875 / 4e17) ** 0.5)),
    (lb.rigamma, (3, 2), stats.invgamma(3, scale=2)),
    (lb.rpois, (3,), stats.poisson(3)),
    (lb.rpois, (1e17,), stats.norm(1e17, 1e17**0.5)),
    (lb.rbinom, (200, 0.7), stats.binom(200, 0.7)),
    (lb.rbinom, (2e9, 0.5), stats.norm(1e9, 5e8**0.5)),
    (lb.rbinom, (1e12, 2e-12), stats.poisson(2)),
    (lb.rbinom, (1e20, 0.5), stats.norm(5e19, 5e9)),
    (lb.rgeom, (0.2,), stats.geom(0.2, loc=-1)),
    (lb.rgeom, (1e-30,), stats.expon(scale=1e30)),
    (lb.rnbinom, (2.5, 0.3), stats.nbinom(2.5, 0.3)),
    (lb.rnbinom, (np.inf, None, 4), stats.poisson(4)),
    (lb.rhyper, (10, 7, 8), stats.hypergeom(17, 10, 8)),
    (lb.rhyper, (300, 200, 350), stats.hypergeom(500, 300, 350)),
    (lb.rhyper, (3e9, 1e9, 20), stats.binom(20, 0.75)),
    (lb.rhyper, (1e15, 1e15, 1e15), stats.norm(5e14, 1.25e14**0.5)),
]


def fit(draws, target):
    """The p-value of Pearson's test on the target's twentieths."""
    edges = np.unique(target.ppf(np.linspace(0.05, 0.95, 19)))
    expected = len(draws) * np.diff(target.cdf(edges), prepend=0, append=1)
    observed = np.bincount(edges.searchsorted(draws), minlength=expected.size)
    return stats.chisquare(observed, expected).pvalue


@STREAMS
@pytest.mark.parametrize(("function", "parameters", "target"), TARGETS)
def test_draws_fit_their_distribution_and_not_a_wider_one(make, function, parameters, target):
    draws = function(20000, *parameters, rng=make(1))
    assert fit(draws, target) > 1e-4
    assert fit(2 * (draws - target.median()) + target.median(), target) < 1e-8


def test_binomial_tails_are_right_where_rs_squeeze_overflows():
    assert_repaired("generators", "binomial overflow", 5e8**0.5, rtol=0.01)


def test_beta_is_right_where_rs_test_cancels():
    record = fault("generators", "beta cancellation")
    assert fit(record.replay(), stats.expon(scale=1e-18)) > 1e-3
    # The checksum is about half the mean.
    assert record.fields["expect"]["$checksum"] != pytest.approx(0.5e-18, rel=0.1, abs=0)


def test_t_is_finite_where_only_rs_chi_squared_underflows():
    record = fault("generators", "t underflow")
    ours, theirs = record.replay(), record.decode(record.fields["expect"])
    assert np.isinf(ours).sum() <= 2 < 8 <= np.isinf(theirs).sum()
    sound = abs(theirs) < 1e150
    np.testing.assert_allclose(ours[sound], theirs[sound], rtol=1e-11)


@STREAMS
def test_degenerate_parameters_give_their_point_masses(make):
    rng = make(1)
    assert lb.rbeta(5, [0, 1, np.inf, 1, np.inf], [1, 0, 1, np.inf, np.inf], rng=rng).tolist() == [
        0,
        1,
        1,
        0,
        0.5,
    ]
    assert np.bincount(lb.rbeta(2000, 0, 0, rng=rng).astype(int)) == pytest.approx(
        [1000] * 2, abs=90
    )
    assert lb.rbinom(3, [0, 7, 7], [0.5, 0, 1], rng=rng).tolist() == [0, 0, 7]
    assert lb.rgeom(20, 1, rng=rng).tolist() == lb.rpois(20, 0, rng=rng).tolist() == [0] * 20
    assert lb.rnorm(2, [4, 5], 0, rng=rng).tolist() == [4, 5]


@STREAMS
@pytest.mark.parametrize(("function", "parameters", "_"), TARGETS)
def test_one_draw_is_a_number_and_none_is_an_empty_array(make, function, parameters, _):
    counts = function in (lb.rpois, lb.rbinom, lb.rgeom, lb.rnbinom, lb.rhyper)
    assert type(function(1, *parameters, rng=make(1))) is (int if counts else float)
    assert function(0, *parameters, rng=make(1)).shape == (0,)


@STREAMS
@pytest.mark.parametrize(("function", "parameters", "_"), TARGETS)
def test_draws_do_not_depend_on_the_size_of_the_call(make, function, parameters, _, monkeypatch):
    monkeypatch.setenv("LEARNBAYES_COMPILE", "never")
    one, other = make(2), make(2)
    singly = np.array([function(1, *parameters, rng=one) for _ in range(4000)], float)
    twice = [None if p is None else [p, p] for p in parameters]
    together = np.r_[function(3900, *parameters, rng=other), function(100, *twice, rng=other)]
    np.testing.assert_allclose(together, singly, rtol=1e-12)
    assert lb.runif(1, rng=one) == lb.runif(1, rng=other)


SPREAD = np.random.default_rng(1).random(9000)


@pytest.mark.parametrize(
    ("function", "parameters"),
    [
        (lb.rpois, [9.9 * SPREAD]),
        (lb.rbinom, [1, SPREAD]),
        (lb.rbinom, [np.rint(50 * SPREAD), 0.5]),
        (lb.rbinom, [np.rint(2000 * SPREAD), 1 - SPREAD[::-1] / 100]),
        (lb.rgamma, [np.resize([0.4, 3, 20], 9000)]),
        (lb.rgamma, [np.repeat([0.4, 3, 20], 3000)]),
        (lb.rgamma, [np.where(SPREAD < 0.01, 0.5, 2)]),
        (lb.rt, [np.resize([0.1, 4, np.inf], 9000)]),
        (lb.rpois, [np.resize([2, 12, 1e4], 9000)]),
        (lb.rgeom, [np.resize([0.9, 0.02], 9000)]),
    ],
)
def test_draws_with_a_parameter_each_are_the_single_draws(function, parameters, monkeypatch):
    monkeypatch.setenv("LEARNBAYES_COMPILE", "never")
    one, other = lb.RStream(3), lb.RStream(3)
    singly = [float(function(1, *row, rng=one)) for row in np.broadcast(*parameters)]
    np.testing.assert_allclose(function(9000, *parameters, rng=other), singly, rtol=1e-12)
    assert lb.runif(1, rng=one) == lb.runif(1, rng=other)


def test_a_loop_that_rejects_the_last_uint32_of_a_block_ends():
    stream = EveryOffset(np.full(50, 2**32 - 1), rounding=False)
    _, ends = stream.table(SingleDraws.next_index, (5,))
    assert (ends > 50).all()


# For each formula, parameters that reach its algorithms and its certain outcomes.
REGIMES = {
    lb.runif: [(1, 3), (2, 2)],
    lb.rlnorm: [(1, 2), (1, 0)],
    lb.rgamma: [(0.3, 2), (4, 2), (0, 1)],
    lb.rt: [(0.1,), (4,), (np.inf,)],
    lb.rbeta: [(2, 7), (0.001, 0.002), (0, 0), (0, 1)],
    lb.rbinom: [(20, 0.7), (300, 0.3), (1e10, 1e-9), (5, 1)],
    lb.rgeom: [(0.05,), (1,)],
    lb.rnbinom: [(2.5, 0.1), (2, 1e-13), (2, 1)],
    lb.rhyper: [(10, 7, 8), (300, 200, 350), (3e9, 1e9, 20), (4, 0, 2)],
}


@pytest.mark.parametrize("function", REGIMES, ids=lambda f: f.__name__)
def test_a_compiled_formula_makes_the_same_draws_on_both_streams(function, monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.setenv("LEARNBAYES_COMPILE", "always")
    fill = accelerate_with(fill_alike, VARIATES[function][0].formula, steps=1)
    for make in (lb.RStream, as_stream):
        one, other = make(2), make(2)
        for parameters in REGIMES[function]:
            fill(one, out := np.empty(300), tuple(map(float, parameters)))
            singly = [float(function(1, *parameters, rng=other)) for _ in out]
            np.testing.assert_allclose(out, singly, rtol=1e-12)
        assert one.next_uniform() == other.next_uniform()


def test_a_certain_outcome_is_no_view_of_its_parameter():
    mean = np.array([1.0, 2.0])
    assert not np.shares_memory(lb.rnorm(2, mean, 0), mean)


def test_jitter_does_not_round_values_that_differ_only_beyond_15_digits():
    step = 2.0**-23  # between the floats near 1e9
    moved = lb.jitter(1e9 + step * np.array([0, 2, 10, 300]), 1000, rng=lb.RStream(1))
    assert ((moved - 1e9) / step).tolist() == [-188, -100, 68, 627]  # from R


def test_a_rate_and_a_scale_that_agree_are_accepted():
    assert lb.rgamma(3, 2, 4, 0.25, rng=1).tolist() == lb.rgamma(3, 2, 4, rng=1).tolist()


@STREAMS
def test_multinomial_columns_sum_to_the_size_and_their_rows_are_binomial(make):
    counts = lb.rmultinom(5000, 40, [2, 0, 5, 3], rng=make(1))
    assert set(counts.sum(axis=0)) == {40}
    assert not counts[1].any()
    assert fit(counts[2], stats.binom(40, 0.5)) > 1e-3 > fit(counts[3], stats.binom(40, 0.5))


@STREAMS
def test_mvrnorm_has_its_moments_even_if_singular_and_exactly_if_empirical(make):
    var = np.array([[4, 2, 0], [2, 1, 0], [0, 0, 9]])
    for n, empirical, error in [(40000, False, 0.2), (5, True, 1e-12)]:
        draws = lb.mvrnorm(n, [1, 2, 3], var, empirical=empirical, rng=make(1))
        np.testing.assert_allclose(draws.mean(axis=0), [1, 2, 3], atol=error)
        np.testing.assert_allclose(np.cov(draws.T), var, atol=error)


@pytest.mark.parametrize("form", [tuple, np.float32, np.vstack, lambda x: pd.Series(x, [5, 0, 2])])
def test_parameters_come_in_any_form(form):
    expected = lb.rgamma(30, [1, 2, 4], rng=lb.RStream(1))
    assert lb.rgamma(30.0, form([1, 2, 4]), rng=lb.RStream(1)).tolist() == expected.tolist()


positive = positive_numbers(1e-300, 1e300)
chance = st.floats(0, 1) | positive_numbers(1e-300, 1e0)


@STREAMS
@given(a=positive, b=positive, p=chance, n=st.sampled_from([1, 3, 30]), seed=st.integers(0, 10**6))
def test_extreme_parameters_give_draws_in_the_support(make, a, b, p, n, seed):
    rng = make(seed)
    for first in (a, [a, b]):
        for function in (lb.rgamma, lb.rweibull, lb.rigamma, lb.rlnorm):
            assert np.all(function(n, first, b, rng=rng) >= 0)
        for function in (lb.rcauchy, lb.rlogis, lb.rnorm):
            assert not np.isnan(function(n, first, b, rng=rng)).any()
        assert not np.isnan(lb.rt(n, first, rng=rng)).any()
        assert np.all(abs(lb.rbeta(n, first, b, rng=rng) - 0.5) <= 0.5)
        assert np.all(lb.rpois(n, first, rng=rng) >= 0)
        counts = lb.rbinom(n, np.floor(first), p, rng=rng)
        assert np.all((counts >= 0) & (counts <= np.max(first)))
    assert np.all(lb.rnbinom(n, a**0.4, mu=b**0.4, rng=rng) >= 0)
    assert np.all(lb.rgeom(n, max(p, 1e-300), rng=rng) >= 0)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (lb.runif, (-1,), "n must be finite and not negative, but got -1"),
        (lb.runif, (np.inf,), "n must be finite"),
        (lb.runif, (np.nan,), "n has a missing value"),
        (lb.runif, (None,), "n must hold real numbers"),
        (lb.runif, (10**10,), "n asks for a result of 1e\\+10"),
        (lb.runif, (3, [0, 5], 2), "min must not exceed max, but got min=5 and max=2"),
        (lb.rnorm, (3, 0, [1, -2]), "sd must be .* got -2 at position 1"),
        (lb.rnorm, (3, []), "mean is empty"),
        (lb.rexp, (3, 0), "rate must be positive"),
        (lb.rgamma, (3, -1), "shape must be"),
        (lb.rgamma, (3, 1, 2, 2), "rate and scale disagree"),
        (lb.rgamma, (3, 1, 1, 2), "rate and scale disagree"),
        (lb.rgamma, (1, 1, 1.0, 2), "rate and scale disagree"),
        (lb.rnorm, (3, np.ma.array([1, 2], mask=[0, 1])), "mean has a missing value"),
        (lb.rnorm, (4, pd.DataFrame({"a": [1, 2], "b": [3, 4]})), "mean must be one variable"),
        (lb.rhyper, (-1, 2, 3, 1), "nn must be"),
        (lb.rhyper, (3, 2, 3, [1, 6]), "k must not exceed m . n, but got k=6"),
        (lb.rhyper, (1, 2.5, 3, 1), "m must be a whole number"),
        (lb.rmultinom, (2, 5, [0, 0]), "prob is all zeros"),
        (lb.rmultinom, (2, -5, [1, 1]), "size must be"),
        (lb.rmultinom, (10**9, 5, [1, 1]), "n asks for a result"),
        (lb.mvrnorm, (2, [0, 0]), "needs both mu and Sigma"),
        (lb.mvrnorm, (2, [0, 0], np.eye(3)), "Sigma must be 2×2"),
        (lb.mvrnorm, (2, [0, 0], [[1, 2], [2, 1]]), "has the eigenvalue -1"),
        (lb.mvrnorm, (2, [0, 0], [[1, 0.5], [0, 1]]), "Sigma must be symmetric"),
        (lb.mvrnorm, (2, [0, 0], np.eye(2), 1e-6, True), "n must exceed"),
        (lb.jitter, ([np.nan],), "x has no finite value"),
        (lb.jitter, ([1, 2], 1, -1), "amount must be"),
        (lb.rchisq, (3, -1), "df must be"),
        (lb.rt, (3, 0), "df must be positive"),
        (lb.rbeta, (3, 1, -1), "shape2 must be 0 or more"),
        (lb.rweibull, (3, 0), "shape must be positive"),
        (lb.rpois, (3, [1, np.nan]), "lambda_ has a missing value"),
        (lb.rbinom, (3, 2.5, 0.5), "size must be a whole number"),
        (lb.rbinom, (3, 10, 30), "prob must be between 0 and 1.*write it as 0.3"),
        (lb.rgeom, (3, 0), "prob must be above 0"),
        (lb.rnbinom, (3, 0, 0.5), "size must be positive"),
        (lb.rnbinom, (3, 2), "exactly one of prob and mu"),
        (lb.rnbinom, (3, 1e200, 1e-200), "counts overflow"),
        (lb.rdirichlet, (3, [0, 0]), "par is all zeros"),
        (lb.rdirichlet, (10**9, [1, 1]), "n asks for a result of 2e\\+09"),
        (lb.rigamma, (3, 1, 0), "b must be positive"),
    ],
)
def test_bad_input_is_named_before_any_draw(function, arguments, message):
    stream = lb.RStream(1)
    with pytest.raises((ValueError, TypeError), match=message):
        function(*arguments, rng=stream)
    assert stream.uniform(1) == lb.RStream(1).uniform(1)


def test_we_refuse_what_r_turns_into_nan():
    assert_refused("generators", "negative sd", "sd must be")
    assert_refused("learnbayes_draws", "dirichlet negative", "par must be")
    assert_refused("learnbayes_draws", "inverse gamma negative", "a must be positive")


@pytest.mark.parametrize("label", ["dirichlet 1e-3", "dirichlet 1e-5"])
def test_dirichlet_rows_sum_to_one_where_rs_underflow(label):
    record = fault("learnbayes_draws", label)
    ours, theirs = record.replay(), record.decode(record.fields["expect"])
    assert np.isnan(theirs).any()
    np.testing.assert_allclose(ours.sum(axis=1), 1)
    sound = ~np.isnan(theirs[:, 0])
    assert ours[sound].argmax(axis=1).tolist() == theirs[sound].argmax(axis=1).tolist()


@STREAMS
@pytest.mark.parametrize("scale", [1e-200, 1e-5, 0.02, 1, 1e307])
def test_dirichlet_has_the_right_means(make, scale):
    draws = lb.rdirichlet(10000, scale * np.array([1, 0, 3, 6]), rng=make(1))
    np.testing.assert_allclose(draws.mean(axis=0), [0.1, 0, 0.3, 0.6], atol=0.02)


@STREAMS
def test_a_dirichlet_component_is_beta(make):
    assert fit(lb.rdirichlet(10000, [2, 5, 3], rng=make(1))[:, 1], stats.beta(5, 5)) > 1e-3
