"""Run a function with and without `lb.compiled`, and hold the two to the same outcome."""

import copy
import sys
import warnings

import numpy as np
import pytest

import learnbayes as lb
from learnbayes.rbase.random.streams import seeded


def python_calls(function, run):
    """What `run` gives, and how many times Python itself entered the function meanwhile."""
    calls = []
    sys.setprofile(
        lambda frame, event, _: calls.append(event) if frame.f_code is function.__code__ else None
    )
    try:
        return run(), calls.count("call")
    finally:
        sys.setprofile(None)


def outcome(function, args, kwargs, stream):
    """The value or error, the warnings, the arguments afterwards and the stream's next draw."""
    args = copy.deepcopy(args)
    with seeded(1), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        if stream == "NumPy":
            lb.set_seed(None)
            default = lb.set_seed.__globals__["_default"].generator.bit_generator
            default.state = np.random.default_rng(1).bit_generator.state
        try:
            value = function(*args, **kwargs)
        except Exception as error:
            value = repr(error)
        arrays = [x for x in args if isinstance(x, np.ndarray | list)]
        return value, [str(w.message) for w in caught], arrays, lb.runif(1)


def assert_same(got, want):
    if isinstance(want, dict):
        assert type(got) is dict
        assert_same(list(got.items()), list(want.items()))
    elif isinstance(want, tuple | list):
        assert len(got) == len(want), (got, want)
        for pair in zip(got, want, strict=True):
            assert_same(*pair)
    elif isinstance(want, str) or want is None or (type(want) is int):
        assert (got, type(got)) == (want, type(want))
    else:
        assert isinstance(got, np.ndarray) == isinstance(want, np.ndarray)
        assert np.asarray(got).dtype == np.asarray(want).dtype
        assert np.shape(got) == np.shape(want)
        np.testing.assert_allclose(got, want, rtol=1e-11)


def check(function, *args, by_python=False, streams=("R",), **kwargs):
    """Both give the same. Unless `by_python`, Python has no part in the compiled one."""
    pytest.importorskip("numba")
    fast = lb.compiled(function)
    for stream in streams:
        want = outcome(function, args, kwargs, stream)
        assert_same(outcome(fast, args, kwargs, stream), want)
        _, calls = python_calls(function, lambda: outcome(fast, args, kwargs, stream))  # noqa: B023
        assert calls == by_python
    return want[0]


BOTH = ("R", "NumPy")
