"""The r functions and `sample` in compiled code, from the same formulas as outside.

A single draw is a number and more are an array, but compiled code must know which beforehand. So
only a 1 that is written out gives a number. A size that turns out to be 1 is left to Python.
"""

import functools
import inspect
import math
import typing
from typing import Any

import numpy as np
from numba import types
from numba.extending import overload_method

from learnbayes._core.domains import MOST_NUMBERS
from learnbayes._core.types import Array, Function, Integers
from learnbayes.rbase.compiled.call_state import STREAM, Unusual, default_stream, inner, written
from learnbayes.rbase.compiled.labelled_types import ManyDraws
from learnbayes.rbase.compiled.python_arithmetic import LARGEST_INTEGER
from learnbayes.rbase.compiled.stand_ins import (
    NUMBERS,
    Body,
    Kinds,
    as_array,
    inlined,
    inside,
    recycled,
    stand_in,
)
from learnbayes.rbase.compiled.through_python import through_python
from learnbayes.rbase.random import indices, sample
from learnbayes.rbase.random.algorithms.gamma_variate import log_gamma
from learnbayes.rbase.random.algorithms.weighted import cumulative_table
from learnbayes.rbase.random.single_draws import SingleDraws

# Each draw checks its own parameters. If one is refused, the call is undone and Python says why.
_DRAWS = """
    stream, size_ = {stream}, {size}
    {arrays}
    if not ({lengths_fit}):
        raise Unusual
    {start}
    for i in range(size_):
        {parameters}, = {values},
        if not ({valid}):
            raise Unusual
        draw = formula(stream, {parameters})
        if {counts} and draw > {largest}:
            raise Unusual
        {keep}
    return draws
"""


def _is_one(kind: Any) -> bool:
    return isinstance(kind, types.IntegerLiteral) and kind.literal_value == 1


def stream_source(kinds: Kinds) -> str | None:
    """The source of the stream to draw from, or None if `rng` is a seed."""
    return "default_stream()" if "rng" not in kinds else "rng" if kinds["rng"] == STREAM else None


@inner
def _several(n: float) -> int:
    if not 0 <= n <= MOST_NUMBERS or int(n) == 1:
        raise Unusual
    return int(n)


def r_function(public: Any) -> Function:
    """What compiled code calls in the place of an r function."""
    signature = inspect.signature(public)
    n, *_ = signature.parameters
    at_hand = {x for x, p in signature.parameters.items() if p.default not in (None, p.empty)}
    counts = int in typing.get_args(signature.return_annotation)
    dtype = "np.int64" if counts else "np.float64"

    def write(kinds: Kinds) -> Body | None:
        given = kinds.keys() - {n, "rng"}
        fitting = (v for v in public.variates if given <= v.domains.keys() <= given | at_hand)
        variate, stream = next(fitting, None), stream_source(kinds)
        vectors = {x: _by_columns(x, kinds[x]) for x in given if not isinstance(kinds[x], NUMBERS)}
        if not (variate and stream and all(vectors.values()) and isinstance(kinds[n], NUMBERS)):
            return None
        single, parameters = _is_one(kinds[n]), ", ".join(f"{x}_now" for x in variate.domains)
        tests = [inside(f"{x}_now", domain) for x, domain in variate.domains.items()]
        values = (recycled(x, x in vectors) for x in variate.domains)
        source = _DRAWS.format(
            stream=stream,
            size=1 if single else f"several({n})",
            arrays="; ".join(f"{x}_all = {source}" for x, source in vectors.items()),
            lengths_fit=" and ".join(f"0 < len({x}_all) <= size_" for x in vectors) or True,
            start=f"draws = {dtype}(0)" if single else f"draws = np.empty(size_, {dtype})",
            parameters=parameters,
            values=", ".join(values),
            valid=" and ".join(tests + [f"holds({parameters})"] * bool(variate.rule)),
            counts=counts,
            largest=LARGEST_INTEGER,
            keep=f"draws = {dtype}(draw)" if single else "draws[i] = draw",
        )
        holds = variate.rule and variate.rule.holds
        return source, _NAMES | {"formula": inlined(variate.formula), "holds": holds}

    return stand_in(public, write, literal=True)


def _by_columns(name: str, kind: Any) -> str | None:
    return f"{name}.T.ravel()" if getattr(kind, "ndim", 1) > 1 else as_array(name, kind)


_MANY = """
def {name}(many, n{parameter}):
    stream, draws = many._parts, np.empty(n)
    for i in range(n):
        draws[i] = {draw}
    return draws
"""


@inner
def _log_gamma(stream: SingleDraws, shape: float) -> float:
    if stream.follows_r:
        return log_gamma(stream, shape)
    if shape < 0.1:  # NumPy's stream draws these in two rounds
        raise Unusual
    return math.log(stream.next_gamma(shape))


def _teach_array_method(name: str, parameter: str, draw: str) -> None:
    """A method of `Stream` that the multivariate distributions use, as n single draws."""
    body = written(_MANY.format(name=name, parameter=parameter, draw=draw), one_log=_log_gamma)
    overload_method(ManyDraws, name)(functools.wraps(body)(lambda *args: body))


_teach_array_method("normal", "", "stream.next_normal()")
_teach_array_method("gamma", ", shape", "stream.next_gamma(shape)")
_teach_array_method("log_gamma", ", shapes", "one_log(stream, shapes[i])")


_SAMPLE = """
    stream, items = {stream}, {items}
    n = {n}
    if not 1 <= n <= 4.5e15:
        raise Unusual
    picks = {picks}
    return {chosen}
"""


def _write_sample(kinds: Kinds) -> Body | None:
    x, single = kinds["x"], _is_one(kinds.get("size"))
    if isinstance(x, NUMBERS):
        items, n, chosen = "x", "int(x) if 1 <= x <= 4.5e15 else 0", "picks + 1"
    elif isinstance(x, types.RangeType):
        items, n, chosen = "x", "len(x)", "x.start + x.step * picks"
    else:
        source = "np.array(x)" if isinstance(x, types.BaseTuple) else _by_columns("x", x)
        items, n, chosen = source or "", "len(items)", "items[picks]"
    weights = _by_columns("prob", kinds["prob"]) if "prob" in kinds else "None"
    stream, size = stream_source(kinds), "size" if "size" in kinds else "n"
    replace = types.unliteral(kinds.get("replace", types.boolean))
    if not (items and weights and stream and replace == types.boolean):
        return None
    if "prob" in kinds:
        weights = f"checked({weights}, n)"
        one, many = f"one_weighted(stream, {weights}, replace)", "weighted"
    else:
        one, many = "stream.next_index(n)", "fair"
    picks = one if single else f"{many}(stream, n, several({size}), replace, {weights})"
    return _SAMPLE.format(stream=stream, items=items, n=n, picks=picks, chosen=chosen), _NAMES


def _index(stream: Any, n: int, size: int, replace: bool, weights: Array | None) -> Any:
    """The ways of sampling that are NumPy's own, or that take long anyway."""
    return np.reshape(sample(n, size, replace, weights, rng=stream), -1).astype(np.int64) - 1


_in_python = through_python(_index, types.int64[::1])
_is_sparse = inner(indices.is_sparse)
# Above this many weights, R may choose the alias method.
_FEW_WEIGHTS = 200


@inner
def _checked(weights: Array, n: int) -> Array:
    total = 0.0
    for weight in weights:
        total += weight if weight >= 0 else np.nan
    if len(weights) != n or not 0 < total < 1e290:
        raise Unusual
    return weights


@inner
def _one_weighted(stream: SingleDraws, weights: Any, replace: bool) -> int:
    if replace and stream.follows_r and len(weights) > _FEW_WEIGHTS:
        return int(_in_python(stream, len(weights), 1, replace, weights)[0])
    return stream.next_weighted(weights)


@inner
def _weighted(stream: SingleDraws, n: int, size: int, replace: bool, weights: Any) -> Any:
    if not replace or (stream.follows_r and n > _FEW_WEIGHTS):
        return _in_python(stream, n, size, replace, weights)
    cdf, items = cumulative_table(weights, stream.follows_r)
    picks = np.empty(size, np.int64)
    for i in range(size):
        u, rank = stream.next_uniform(), 0
        while rank < n - 1 and u > cdf[rank]:
            rank += 1
        picks[i] = items[rank]
    return picks


@inner
def _fair(stream: SingleDraws, n: int, size: int, replace: bool, weights: None) -> Any:
    if not replace and (size > n or not stream.follows_r or _is_sparse(n, size)):
        return _in_python(stream, n, size, replace, weights)
    picks: Integers = np.empty(size, np.int64)
    for i in range(size):
        picks[i] = stream.next_index(n if replace else n - i)
    if not replace:
        indices.take_from_pool(picks, np.zeros(n, np.int64))  # type: ignore[arg-type]
    return picks


_NAMES: dict[str, object] = {
    "default_stream": default_stream,
    "several": _several,
    "checked": _checked,
    "one_weighted": _one_weighted,
    "weighted": _weighted,
    "fair": _fair,
}
inner_sample = stand_in(sample, _write_sample, literal=True)
