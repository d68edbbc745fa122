"""Repeat a function that makes one draw: in a loop, compiled if that pays, or on arrays."""

import functools
from collections.abc import Sequence

import numpy as np

from learnbayes._core.batching import in_batches
from learnbayes._core.types import Array, Function, Integers, Numbers
from learnbayes.compiling.registry import compilable
from learnbayes.compiling.starting import accelerate_with
from learnbayes.rbase.random.every_offset import Parameters
from learnbayes.rbase.random.reading_ahead import draws_from_block, uint32s
from learnbayes.rbase.random.single_draws import SingleDraws

#: Fewer draws than this are quicker one by one than through arrays or compiled code.
FEW = 12
#: So many draws fit in the processor's cache.
BATCH = 2**14

# From so many draws on, reading ahead pays; so many uint32s are read at a time.
_MANY, _BLOCK = 2000, 2**16
# With more different parameters than this, it does not.
_KINDS = 8


def repeat(draw: Function, stream: SingleDraws, n: int, *parameters: Numbers) -> Array:
    """n values of ``draw(stream, *parameters)``, where a parameter is a float or n of them."""
    if n < FEW:
        columns = [p.tolist() if isinstance(p, np.ndarray) else [p] * n for p in parameters]
        return np.array(list(map(draw, [stream] * n, *columns)), float)
    if not any(isinstance(p, np.ndarray) for p in parameters):
        return repeat_alike(draw, stream, n, *parameters)
    out, done = np.empty(n), 0
    if (
        len(parameters) == 1
        and _can_read_ahead(stream, n)
        and not is_compiled(draw, n, fill_by_rows)
    ):
        values = np.unique(parameters[0])
        if len(values) <= _KINDS:
            order = values.searchsorted(parameters[0])
            done = _read_ahead(draw, stream, out, [(x,) for x in values.tolist()], order)
    rest = [out[done:], *(p[done:] if isinstance(p, np.ndarray) else p for p in parameters)]
    fill = accelerate_with(fill_by_rows, draw, steps=2 * (n - done))
    for part in in_batches(n - done, 1):
        size = part.stop - part.start
        arrays = [p[part] if isinstance(p, np.ndarray) else np.full(size, p) for p in rest]
        # A memoryview gives Python's floats, which are quicker than an array's.
        fill(stream, *[np.ascontiguousarray(x, float).data for x in arrays])
    return out


@compilable
def fill_by_rows(draw: Function, stream: SingleDraws, *columns: "memoryview[float]") -> None:
    """Fill the first column with draws, whose parameters are in the others."""
    for i, row in enumerate(zip(*columns)):  # noqa: B905  (Numba takes no `strict`)
        columns[0][i] = draw(stream, *row[1:])


def repeat_alike(draw: Function, stream: SingleDraws, n: int, *parameters: object) -> Array:
    """The same, where every draw gets the whole of each parameter."""
    rest = out = np.empty(n)
    if _can_read_ahead(stream, n) and not is_compiled(draw, n):
        rest = out[_read_ahead(draw, stream, out, [parameters], np.broadcast_to(0, n)) :]
    fill = accelerate_with(fill_alike, draw, steps=2 * rest.size)
    for part in in_batches(rest.size, 1):
        fill(stream, rest[part], parameters)
    return out


@compilable
def fill_alike(draw: Function, stream: SingleDraws, out: Array, parameters: Parameters) -> None:
    """Fill `out` with draws that have the same parameters."""
    for i in range(len(out)):
        out[i] = draw(stream, *parameters)


def is_compiled(draw: Function, n: int, fill: Function = fill_alike) -> bool:
    """Whether n draws are worth compiling, beside making them on arrays."""
    return not isinstance(accelerate_with(fill, draw, steps=n // 2), functools.partial)


def _can_read_ahead(stream: SingleDraws, n: int) -> bool:
    return stream.follows_r and n >= _MANY


def _read_ahead(
    draw: Function, stream: SingleDraws, out: Array, kinds: Sequence[Parameters], order: Integers
) -> int:
    """Fill all but the last few entries of `out`, and say how many that is."""
    done = 0
    while (left := out.size - done) >= _MANY:
        block = uint32s(stream, min(left, _BLOCK))  # none too soon, as a draw takes at least one
        draws = draws_from_block(draw, stream, block, kinds, order[done:])
        out[done : done + draws.size], done = draws, done + draws.size
    return done
