"""Run a function with and without `lb.compiled`, and hold the two to the same outcome."""

import contextlib
import copy
import io
import os
import warnings
from dataclasses import dataclass
from unittest import mock

import numpy as np
import pandas as pd
import pytest

import learnbayes as lb
from learnbayes.compiling import batches
from learnbayes.rbase.random import streams

pytest.importorskip("numba")
BOTH = "R", "NumPy"


@dataclass
class Outcome:
    value: object
    arguments: tuple
    printed: str
    next_draw: float
    warnings: set
    #: How many batches a kernel finished, how many it did not, and why a function stays in Python.
    batches: int
    fallbacks: int
    advice: list


def outcome(function, args, stream="R", mode="always"):
    args, attempt, results = copy.deepcopy(args), batches.Call.attempt, []

    def counted(*args):
        results.append(attempt(*args))
        return results[-1]

    lb.set_seed(1 if stream == "R" else None)
    default = streams.as_stream(None)
    if stream == "NumPy":  # which has no seed to set
        default.generator.bit_generator.state = np.random.default_rng(1).bit_generator.state
    with (
        mock.patch.object(batches.Call, "attempt", counted),
        mock.patch.dict(os.environ, LEARNBAYES_COMPILE=mode),
        warnings.catch_warnings(record=True) as caught,
        contextlib.redirect_stdout(io.StringIO()) as screen,
    ):
        warnings.simplefilter("always")
        try:
            value = function(*args)
        except Exception as error:
            value = error
    texts = [str(w.message) for w in caught]
    advice = [text for text in texts if "runs as plain Python" in text]
    failed = sum(result is None for result in results)
    shown = screen.getvalue(), default.next_uniform(), {*texts} - {*advice}
    return Outcome(value, args, *shown, len(results) - failed, failed, advice)


def assert_same(got, want):
    assert type(got) is type(want), (got, want)
    if isinstance(want, Exception):
        assert str(got) == str(want)
    elif isinstance(want, pd.DataFrame | pd.Series):
        assert all(a.equals(b) for a, b in zip(got.axes, want.axes, strict=True))
        assert_same(got.to_numpy(), want.to_numpy())
    elif hasattr(want, "items"):
        assert_same(list(got.items()), list(want.items()))
    elif isinstance(want, tuple | list):
        assert len(got) == len(want), (got, want)
        for pair in zip(got, want, strict=True):
            assert_same(*pair)
    elif isinstance(want, float | np.ndarray) and np.asarray(want).dtype.kind in "fib":
        assert (np.shape(got), np.asarray(got).dtype) == (np.shape(want), np.asarray(want).dtype)
        assert getattr(got, "dimnames", None) == getattr(want, "dimnames", None)
        assert np.ndim(want) < 2 or np.isfortran(got) == np.isfortran(want)
        np.testing.assert_allclose(np.asarray(got), np.asarray(want), rtol=1e-9, atol=1e-12)
    elif isinstance(want, np.ndarray):
        assert got.tolist() == want.tolist()
    elif not callable(want):
        assert got == want


def compare(function, *args, stream="R", decorated=None):
    """The outcome with the decorator, which must be the same as that without."""
    want = outcome(function, args, stream, "never")
    got = outcome(decorated or lb.compiled(function), args, stream)
    assert_same(got.value, want.value)
    assert_same(got.arguments, want.arguments)
    assert (got.printed, got.next_draw) == (want.printed, want.next_draw)
    assert got.warnings <= want.warnings
    assert not any("could not be compiled" in text for text in got.advice), got.advice
    return got


def check(function, *args, streams=("R",), fallbacks=0, decorated=None):
    """The same, where a kernel must have done the work, but for so many passes."""
    for stream in streams:
        got = compare(function, *args, stream=stream, decorated=decorated)
        assert not isinstance(got.value, Exception), got.value
        assert got.advice == [], got.advice
        assert got.batches > 0
        assert got.fallbacks <= fallbacks
    return got.value
