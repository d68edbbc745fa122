"""Repeat a function that makes one draw: in a loop, compiled if that pays, or on arrays."""

import functools
from itertools import chain
from typing import Any

import numpy as np

from learnbayes._core.compiling import accelerate_with, compilable
from learnbayes._core.elementwise import _Disagreement, _Elements
from learnbayes._core.pacing import paced
from learnbayes._core.types import Array, Function, Integers, Numbers
from learnbayes.rbase.random.algorithms.basic import normal_from
from learnbayes.rbase.random.single_draws import SingleDraws

#: Fewer draws than this are quicker one by one than through arrays or compiled code.
FEW = 12
#: So many draws fit in the processor's cache.
BATCH = 2**14

# From so many draws on, reading ahead pays; so many words are read at a time.
_MANY, _BLOCK = 2000, 2**16

Parameters = tuple[object, ...]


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
        draws = _from_block(draw, stream, words(stream, min(rest.size, _BLOCK)), parameters)
        rest[: draws.size], rest = draws, rest[draws.size :]
    for part in paced(rest.size, 1):
        fill(stream, rest[part], parameters)
    return out


@compilable
def fill_alike(draw: Function, stream: SingleDraws, out: Array, parameters: Parameters) -> None:
    """Fill `out` with draws that have the same parameters."""
    for i in range(len(out)):
        out[i] = draw(stream, *parameters)


def words(stream: SingleDraws, n: int) -> Integers:
    """The next n words of R's stream."""
    return stream.generator.bit_generator.random_raw(n).view(np.int64)


class Replay(SingleDraws):
    """R's stream, with words that have been drawn already."""

    follows_r = True

    def __init__(self, next_word: Function, rounding: bool = False) -> None:
        self.next_word, self.rounding = next_word, rounding


class _EveryPlace(Replay):
    """R's stream at many places in a block of words, so that each draw is an array of draws."""

    def __init__(self, block: Integers, rounding: bool) -> None:
        super().__init__(lambda: self._take(block, 1), rounding)
        self.block, self.places, self.used = block, np.arange(block.size), 0

    def next_normal(self) -> Any:
        return self._take(self._normals, 2)

    @functools.cached_property
    def _normals(self) -> Any:
        """Kept, as groups of places start again so often."""
        return normal_from(self.block, np.maximum(np.roll(self.block, -1), 0.5))

    def _take(self, values: Any, length: int) -> Any:
        self.used += length
        return values.take(self.places + (self.used - length), mode="clip").view(_Elements)


def _from_block(
    draw: Function, stream: SingleDraws, block: Integers, parameters: Parameters
) -> Array:
    """The draws that start within a block of words.

    Where a draw starts is known only once the one before has ended. So make a draw from every
    place at once, and then follow the chain from the first.
    """
    values, lengths = _from_every_place(draw, block, stream.rounding, parameters)
    length_at, starts, place = lengths.tolist(), [], 0
    while place < block.size:
        starts.append(place)
        if not length_at[place]:  # a rare path, or the block's last draw
            unread = iter(range(place, block.size))
            replayed = chain(map(block.item, unread), iter(stream.next_word, None))
            values[place] = draw(Replay(replayed.__next__, stream.rounding), *parameters)
            length_at[place] = next(unread, block.size) - place
        place += length_at[place]
    return values[starts]


@np.errstate(all="ignore")
def _from_every_place(
    draw: Function, block: Integers, rounding: bool, parameters: Parameters
) -> tuple[Array, Integers]:
    """The draw that starts at each place, and how many words it takes, or 0 if it was not made.

    As in `elementwise`, places that disagree at an ``if`` are divided, and start again.
    """
    values, lengths = np.empty(block.size), np.zeros(block.size, np.int64)
    stream = _EveryPlace(block, rounding)
    groups, work_left = [stream.places], 30 * block.size
    while groups and work_left > 0:
        places = groups.pop()
        stream.places, stream.used = places, 0
        try:
            values[places] = draw(stream, *parameters)
            lengths[places.compress(places <= block.size - stream.used)] = stream.used
        except _Disagreement as disagreement:
            halves = places.compress(disagreement.holds), places.compress(~disagreement.holds)
            groups = sorted([*groups, *(half for half in halves if half.size > 100)], key=len)
        work_left -= places.size
    return values, lengths
