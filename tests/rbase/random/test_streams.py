"""Seeding, copying and sharing streams, and the noise that samplers draw ahead."""

import copy
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy import special, stats

import learnbayes as lb
from learnbayes.compiling.registry import compilable
from learnbayes.compiling.starting import accelerate
from learnbayes.rbase.random.rounds import Gamma, Normal, Uniform
from learnbayes.rbase.random.streams import as_stream

STREAMS = pytest.mark.parametrize("make", [lb.RStream, as_stream], ids=["R", "NumPy"])
SHAPES = np.array([0.4, 3.0])
PARTS = [
    [Normal(3), Uniform(1)],
    [Normal(1), Uniform(1)] * 3,
    [Gamma(2, SHAPES), Normal(1), Gamma(1, 7), Uniform(4), Normal(0)],
]


def test_a_stream_of_ones_own_is_the_seeded_default_and_leaves_it_alone():
    lb.set_seed(8)
    assert lb.rgamma(30, 2, rng=lb.RStream(8)).tolist() == lb.rgamma(30, 2).tolist()


def test_no_seed_goes_back_to_fresh_draws():
    draws = set()
    for _ in range(3):
        lb.set_seed(1)
        lb.set_seed(None)
        draws.add(lb.runif(1))
    assert len(draws) == 3


@pytest.mark.parametrize("kind", [int, np.random.SeedSequence, np.random.PCG64])
def test_a_numpy_seed_gives_numpys_draws(kind):
    assert lb.rpois(9, 4, rng=kind(5)).tolist() == np.random.default_rng(5).poisson(4, 9).tolist()


def test_a_generator_is_advanced():
    generator = np.random.default_rng(5)
    draws = [lb.rnorm(1, rng=generator) for _ in range(3)]
    assert draws == np.random.default_rng(5).standard_normal(3).tolist()


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))]
)
def test_a_copy_goes_on_independently_from_the_same_place(clone):
    stream = lb.RStream(3)
    stream.gamma(700, 2.0)
    assert clone(stream).normal(700).tolist() == stream.normal(700).tolist()


def test_the_sample_kind_is_pickled_and_an_older_state_has_none():
    stream = lb.RStream(1, sample_kind="Rounding")
    assert lb.sample(10, 3, rng=pickle.loads(pickle.dumps(stream))).tolist() == [3, 4, 5]
    stream.__setstate__({key: stream.__getstate__()[key] for key in ("bit_generator", "state")})
    assert lb.sample(10, 3, rng=stream).tolist() == [9, 4, 7]


def test_the_sample_kind_lasts_through_seeds_until_it_is_changed():
    try:
        lb.set_seed(None, sample_kind="Round")
        lb.set_seed(1)
        assert lb.sample(10, 3).tolist() == [3, 4, 5]
    finally:
        assert lb.RNGkind(sample_kind="default") == ["Mersenne-Twister", "Inversion", "Rounding"]
    assert lb.RNGkind()[2] == "Rejection"


@pytest.mark.parametrize(
    "kinds", [{"kind": "L'Ecuyer-CMRG"}, {"normal_kind": "Box-Muller"}, {"sample_kind": "R"}]
)
def test_other_kinds_are_refused_and_leave_the_stream_alone(kinds):
    lb.set_seed(1)
    for call in (lambda: lb.RNGkind(**kinds), lambda: lb.set_seed(2, **kinds)):
        with pytest.raises(ValueError, match=f"^{next(iter(kinds))} must be"):
            call()
    assert lb.sample(10, 3).tolist() == [9, 4, 7]


@compilable
def mixed_draws(stream, out, weights):
    for i in range(len(out)):
        out[i] = (
            stream.next_uniform(),
            stream.next_normal(),
            float(stream.next_index(1000)),
            float(stream.next_weighted(weights)),
        )


@pytest.mark.parametrize(
    "make", [lb.RStream, lambda seed: lb.RStream(seed, sample_kind="Rounding"), as_stream]
)
def test_a_loop_draws_what_the_arrays_draw_compiled_or_not(make, monkeypatch):
    monkeypatch.setenv("LEARNBAYES_COMPILE", "always")
    weights, s = (1.0, 2.0, 1.0, 0.0), make(3)
    expected = [
        np.r_[s.uniform(1), s.normal(1), s.index(1000, 1), s.index(4, 1, True, np.array(weights))]
        for _ in range(100)
    ]
    for loop in (mixed_draws, accelerate(mixed_draws, steps=1)):
        loop(make(3), out := np.empty((100, 4)), weights)
        assert out.tolist() == np.array(expected).tolist()


def test_compiled_draws_leave_the_fields_of_other_named_tuples_alone(monkeypatch):
    numba = pytest.importorskip("numba")
    monkeypatch.setenv("LEARNBAYES_COMPILE", "always")
    lb.rexp(20, rng=lb.RStream(1))
    assert numba.njit(lambda prior: prior.beta)(namedtuple("Prior", "alpha beta")(1, 2)) == 2


@pytest.mark.parametrize(
    ("key", "draws"),  # from R, with .Random.seed[c(2, 4)] set to 1 and the key
    [(270681289, [22.1994198421127, 0.3519296515733]), (0, [22.180709778151, 0.0800732264760882])],
)
def test_an_exponential_from_the_uint32_1_or_0_is_rs(key, draws):
    stream = lb.RStream(1)
    state = stream.__getstate__()
    state["state"]["key"][1], state["state"]["pos"] = key, 1
    stream.__setstate__(state)
    assert [lb.rexp(1, rng=stream), lb.runif(1, rng=stream)] == pytest.approx(draws, rel=1e-12)


@pytest.mark.parametrize("n", [1, 20, 5000])
def test_a_zero_uint32_gives_a_positive_uniform(n):
    stream = lb.RStream(1)
    state = stream.__getstate__()
    state["state"]["key"][0] = state["state"]["pos"] = 0
    stream.__setstate__(state)
    assert stream.uniform(n)[0] == 0.5 / (2**32 - 1)


def test_normals_are_the_same_singly_and_in_bulk():
    stream, u = lb.RStream(2), lb.RStream(2).uniform(4000)
    singly = [stream.normal(1)[0] for _ in range(2000)]
    assert singly == lb.RStream(2).normal(2000).tolist()
    exact = special.ndtri((np.floor(2**27 * u[::2]) + u[1::2]) / 2**27)
    np.testing.assert_allclose(singly, exact, rtol=3e-15)


def test_threads_share_out_one_sequence():
    stream = lb.RStream(4)
    with ThreadPoolExecutor(4) as pool:
        blocks = list(pool.map(lambda _: lb.rgamma(3000, 2, rng=stream), range(12)))
    assert sorted(np.concatenate(blocks)) == sorted(lb.rgamma(36000, 2, rng=lb.RStream(4)))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize(("seed", "distinct"), [(None, 3), (1, 1)])
def test_forked_workers_repeat_only_a_seeded_stream(seed, distinct):
    lb.set_seed(seed)
    draws = set()
    for _ in range(2):
        with multiprocessing.get_context("fork").Pool(1) as pool:
            draws.add(pool.apply(lb.runif, (1,)))
    assert len(draws | {lb.runif(1)}) == distinct


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("make", [lambda _: None, lb.RStream, np.random.default_rng])
def test_a_fork_while_a_thread_draws_inherits_no_held_lock(make):
    lb.set_seed(1)
    rng, done = make(1), threading.Event()

    def keep_drawing():
        while not done.is_set():
            lb.rnorm(100_000, rng=rng)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(keep_drawing)
        try:
            for _ in range(5):
                if (child := os.fork()) == 0:
                    signal.alarm(10)
                    os._exit(int(not 0 < lb.runif(1, rng=rng) < 1))
                assert os.waitpid(child, 0)[1] == 0
        finally:
            done.set()


@pytest.mark.parametrize("parts", PARTS)
def test_rounds_are_interleaved_as_a_loop_in_r_would_draw_them(parts):
    ahead, looped = lb.RStream(6), lb.RStream(6)
    blocks = ahead.rounds(*parts)(40)
    for i in range(40):
        for part, block in zip(parts, blocks, strict=True):
            draw = {Normal: looped.normal, Uniform: looped.uniform, Gamma: looped.gamma}[type(part)]
            np.testing.assert_allclose(block[i], draw(*vars(part).values()), rtol=1e-14)
    assert ahead.uniform(1) == looped.uniform(1)


@STREAMS
@pytest.mark.parametrize("parts", PARTS)
def test_rounds_do_not_depend_on_how_they_are_split(make, parts):
    whole, draw = make(6).rounds(*parts)(50), make(6).rounds(*parts)
    for part, block, *pieces in zip(parts, whole, draw(1), draw(0), draw(49), strict=True):
        assert block.shape == (50, part.count)
        assert block.flags.c_contiguous
        assert block.tolist() == np.vstack(pieces).tolist()


def test_numpy_rounds_are_independent_draws_of_the_right_kinds():
    table = np.hstack(
        as_stream(1).rounds(Normal(1), Gamma(2, SHAPES), Uniform(1), Normal(1))(20000)
    )
    targets = [stats.norm(), *map(stats.gamma, SHAPES), stats.uniform(), stats.norm()]
    assert min(stats.kstest(x, t.cdf).pvalue for x, t in zip(table.T, targets, strict=True)) > 1e-3
    np.testing.assert_allclose(np.corrcoef(table.T), np.eye(5), atol=0.03)


def test_log_gamma_is_the_log_of_rs_gamma():
    logs, gammas = lb.RStream(1).log_gamma(500, SHAPES), lb.RStream(1).gamma(500, SHAPES)
    np.testing.assert_allclose(np.exp(logs), gammas, rtol=1e-14)


@STREAMS
@pytest.mark.parametrize("shape", [1e-5, 0.05, 3.0])
def test_log_gamma_has_its_distribution_where_the_gamma_underflows(make, shape):
    logs = make(1).log_gamma(5000, shape)
    tiny = np.exp(shape * logs - special.gammaln(shape + 1))
    cdf = np.where(logs < -30, tiny, special.gammainc(shape, np.exp(logs)))
    assert stats.kstest(cdf, "uniform").pvalue > 1e-3


@pytest.mark.parametrize("seed", [2**31, -(2**31), np.nan, np.inf, "one", [1, 2]])
def test_a_seed_that_r_would_not_take_leaves_the_stream_alone(seed):
    lb.set_seed(1)
    with pytest.raises((ValueError, TypeError), match="seed"):
        lb.set_seed(seed)
    assert lb.runif(1) == lb.runif(1, rng=lb.RStream(1))


@pytest.mark.parametrize("rng", [-1, 1.5, "seed"])
def test_a_bad_rng_is_named(rng):
    with pytest.raises((ValueError, TypeError), match="rng must be"):
        lb.rnorm(2, rng=rng)
