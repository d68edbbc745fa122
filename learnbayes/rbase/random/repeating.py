"""Make many draws with the code for one, by the quickest of several ways that give the same draws.

`repeat` takes any draw. It compiles a long job, if Numba is there. Otherwise it works out many
draws from R's stream on arrays (see `every_offset`), and makes all others one by one.

`drawn_in_batches` and `AtOnce` are quicker still. They are for those of R's methods whose trials
all take the same number of uint32s, so that it is known beforehand where each trial starts.
"""

import functools
import itertools
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np

from learnbayes._core.batching import in_batches
from learnbayes._core.elementwise import on_arrays
from learnbayes._core.types import Array, Function, Numbers
from learnbayes.compiling.registry import compilable
from learnbayes.compiling.starting import accelerate_with
from learnbayes.rbase.random.algorithms.basic import uint32s, uniforms_from
from learnbayes.rbase.random.every_offset import MANY, Parameters, fill_by_reading_ahead
from learnbayes.rbase.random.single_draws import Replay, SingleDraws

#: Fewer draws than this are quicker one by one than through arrays or compiled code.
FEW = 12
#: So many draws fit in the processor's cache.
BATCH = 2**14
#: Fewer trials than this do not repay the arrays of an algorithm with many branches.
MANY_TRIALS = 500
# If a parameter takes more different values than this, reading ahead does not pay.
_MOST_VALUES = 8


def repeat(draw: Function, stream: SingleDraws, n: int, *parameters: Numbers) -> Array:
    """n values of ``draw(stream, *parameters)``, where a parameter is a float or n of them."""
    if n < FEW:
        lists = [p.tolist() if isinstance(p, np.ndarray) else [p] * n for p in parameters]
        return np.array(list(map(draw, [stream] * n, *lists)), float)
    if not any(isinstance(p, np.ndarray) for p in parameters):
        return repeat_alike(draw, stream, n, *parameters)
    rest = out = np.empty(n)
    if len(parameters) == 1 and _may_read_ahead(stream, n, draw, fill_by_rows):
        values = np.unique(parameters[0])
        if len(values) <= _MOST_VALUES:
            kinds, order = [(x,) for x in values.tolist()], values.searchsorted(parameters[0])
            rest = fill_by_reading_ahead(draw, stream, out, kinds, order)
    columns = [rest, *(np.full(n, p, float)[n - rest.size :] for p in parameters)]
    fill = accelerate_with(fill_by_rows, draw, steps=2 * rest.size)
    for part in in_batches(rest.size, 1):
        # A memoryview gives Python's floats, which are quicker than an array's.
        fill(stream, *[column[part].data for column in columns])
    return out


@compilable
def fill_by_rows(draw: Function, stream: SingleDraws, *columns: "memoryview[float]") -> None:
    """Fill the first column with draws, whose parameters are in the others."""
    for i, row in enumerate(zip(*columns)):  # noqa: B905  (Numba takes no `strict`)
        columns[0][i] = draw(stream, *row[1:])


def repeat_alike(draw: Function, stream: SingleDraws, n: int, *parameters: object) -> Array:
    """Like `repeat`, but every draw gets the whole of each parameter, even if that is an array."""
    rest = out = np.empty(n)
    if _may_read_ahead(stream, n, draw, fill_alike):
        rest = fill_by_reading_ahead(draw, stream, out, [parameters], np.broadcast_to(0, n))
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
    """Whether n draws are worth compiling, when they could also be made on arrays."""
    return not isinstance(accelerate_with(fill, draw, steps=n // 2), functools.partial)


def _may_read_ahead(stream: SingleDraws, n: int, draw: Function, fill: Function) -> bool:
    return stream.follows_r and n >= MANY and not is_compiled(draw, n, fill)


def drawn_in_batches(
    stream: SingleDraws,
    n: int,
    many: Callable[[int], Array],
    one: Callable[[], float],
    sizes: tuple[int, int] = (FEW, BATCH),
) -> Array:
    """n draws: in batches between the two `sizes`, and the last few singly.

    ``many(k)`` makes k trials, and so at most k draws. So the stream never goes too far.
    """
    rest = out = np.empty(n)
    least, most = sizes
    with stream.lock:
        while rest.size >= least:
            batch = many(min(rest.size, most))
            rest[: batch.size], rest = batch, rest[batch.size :]
        for i in range(rest.size):
            rest[i] = one()
    return out


def uniforms(stream: SingleDraws, n: int) -> Array:
    """The next n uniforms of R's stream."""
    one = stream.next_uniform
    return drawn_in_batches(stream, n, lambda k: uniforms_from(uint32s(stream, k)), one)


class AtOnce(SingleDraws):
    """A stream whose `until_accepted` gives n draws, so that the code for one draw gives n too.

    That code must call `until_accepted` once and draw nothing else. Its trial draws only uniforms.
    """

    def __init__(self, stream: SingleDraws, n: int) -> None:
        self.stream, self.n = stream, n

    def until_accepted(self, trial: Function, parameters: tuple[float, ...]) -> Any:
        """The first n proposals that are accepted."""
        counter = itertools.count(1)  # a dry run shows how many uint32s a trial takes
        trial(Replay(counter.__next__), *parameters)
        width = next(counter) - 1

        def trial_on(*columns: Array) -> object:
            return trial(SimpleNamespace(next_uniform=iter(columns).__next__), *parameters)

        def accepted_among(k: int) -> Array:
            table = uniforms_from(uint32s(self.stream, k * width)).reshape(k, width)
            proposals = on_arrays(trial_on, list(table.T))
            return proposals.compress(~np.isnan(proposals))

        one = functools.partial(self.stream.until_accepted, trial, parameters)
        sizes = MANY_TRIALS // 2, 3 * BATCH
        return drawn_in_batches(self.stream, self.n, accepted_among, one, sizes)
