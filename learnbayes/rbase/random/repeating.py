"""Repeat a function that makes one draw: in a loop, compiled if that pays, or on arrays."""

import functools

import numpy as np

from learnbayes._core.compiling import accelerate_with, compilable
from learnbayes._core.pacing import paced
from learnbayes._core.types import Array, Function, Numbers
from learnbayes.rbase.random.reading_ahead import Parameters, draws_from_block, words
from learnbayes.rbase.random.single_draws import SingleDraws

#: Fewer draws than this are quicker one by one than through arrays or compiled code.
FEW = 12
#: So many draws fit in the processor's cache.
BATCH = 2**14

# From so many draws on, reading ahead pays; so many words are read at a time.
_MANY, _BLOCK = 2000, 2**16


def repeat(draw: Function, stream: SingleDraws, n: int, *parameters: Numbers) -> Array:
    """n values of ``draw(stream, *parameters)``, where a parameter is a float or n of them."""
    if n < FEW:
        columns = [p.tolist() if isinstance(p, np.ndarray) else [p] * n for p in parameters]
        return np.array(list(map(draw, [stream] * n, *columns)), float)
    if not any(isinstance(p, np.ndarray) for p in parameters):
        return repeat_alike(draw, stream, n, *parameters)
    out = np.empty(n)
    fill = accelerate_with(fill_by_rows, draw, steps=2 * n)
    for part in paced(n, 1):
        values = [p[part] if isinstance(p, np.ndarray) else p for p in parameters]
        # A memoryview gives Python's floats, which are quicker than an array's.
        fill(stream, out[part].data, *[np.full(out[part].size, p, float).data for p in values])
    return out


@compilable
def fill_by_rows(draw: Function, stream: SingleDraws, *columns: "memoryview[float]") -> None:
    """Fill the first column with draws, whose parameters are in the others."""
    for i, row in enumerate(zip(*columns)):  # noqa: B905  (Numba takes no `strict`)
        columns[0][i] = draw(stream, *row[1:])


def repeat_alike(draw: Function, stream: SingleDraws, n: int, *parameters: object) -> Array:
    """The same, where every draw gets the whole of each parameter."""
    can_read_ahead = stream.follows_r and n >= _MANY
    fill = accelerate_with(fill_alike, draw, steps=n // 2 if can_read_ahead else 2 * n)
    interpreted = isinstance(fill, functools.partial)
    rest = out = np.empty(n)
    while interpreted and can_read_ahead and rest.size >= _MANY:
        # A draw takes at least one word, so none of these is read too soon.
        draws = draws_from_block(draw, stream, words(stream, min(rest.size, _BLOCK)), parameters)
        rest[: draws.size], rest = draws, rest[draws.size :]
    for part in paced(rest.size, 1):
        fill(stream, rest[part], parameters)
    return out


@compilable
def fill_alike(draw: Function, stream: SingleDraws, out: Array, parameters: Parameters) -> None:
    """Fill `out` with draws that have the same parameters."""
    for i in range(len(out)):
        out[i] = draw(stream, *parameters)
