"""Repeat a function that makes one draw: in a loop, compiled if that pays, or on arrays."""

import functools
from itertools import chain

import numpy as np

from learnbayes._core.compiling import accelerate_with, compilable
from learnbayes._core.elementwise import _Disagreement, _Elements
from learnbayes._core.pacing import paced
from learnbayes._core.types import Array, Function, Integers, Numbers
from learnbayes.rbase.random.single_draws import SingleDraws

#: Fewer draws than this are quicker one by one than through arrays or compiled code.
FEW = 12
#: So many draws fit in the processor's cache.
BATCH = 2**14

# From so many draws on, reading ahead pays; so many words are read at a time.
_MANY, _BLOCK = 10_000, 2**17


def repeat(draw: Function, stream: SingleDraws, n: int, *parameters: Numbers) -> Array:
    """n values of ``draw(stream, *parameters)``, where a parameter is a float or n of them."""
    if n < FEW:
        columns = [p.tolist() if isinstance(p, np.ndarray) else [p] * n for p in parameters]
        return np.array(list(map(draw, [stream] * n, *columns)), float)
    can_read_ahead = stream.follows_r and n >= _MANY and not any(map(np.ndim, parameters))
    fill = accelerate_with(fill_with_draws, draw, steps=n // 2 if can_read_ahead else 2 * n)
    rest = out = np.empty(n)
    while can_read_ahead and isinstance(fill, functools.partial) and rest.size >= _MANY:
        # A draw takes at least one word, so none of these is read too soon.
        draws = _from_block(draw, stream, words(stream, min(rest.size, _BLOCK)), parameters)
        rest[: draws.size], rest = draws, rest[draws.size :]
    for part in paced(rest.size, 1):
        values = [p[part] if isinstance(p, np.ndarray) else p for p in parameters]
        fill(stream, rest[part].data, *[np.full(rest[part].size, p, float).data for p in values])
    return out


@compilable
def fill_with_draws(draw: Function, stream: SingleDraws, *columns: "memoryview[float]") -> None:
    """Fill the first column with draws, whose parameters are in the others."""
    for i, row in enumerate(zip(*columns)):  # noqa: B905  (Numba takes no `strict`)
        columns[0][i] = draw(stream, *row[1:])


def words(stream: SingleDraws, n: int) -> Integers:
    """The next n words of R's stream."""
    return stream.generator.bit_generator.random_raw(n).view(np.int64)


class Replay(SingleDraws):
    """R's stream, with words that have been drawn already. Each "word" may be an array of them."""

    follows_r = True

    def __init__(self, next_word: Function, rounding: bool = False) -> None:
        self.next_word, self.rounding = next_word, rounding


def _from_block(
    draw: Function, stream: SingleDraws, block: Integers, parameters: tuple[Numbers, ...]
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
    draw: Function, block: Integers, rounding: bool, parameters: tuple[Numbers, ...]
) -> tuple[Array, Integers]:
    """The draw that starts at each place, and how many words it takes, or 0 if it was not made.

    As in `elementwise`, places that disagree at an ``if`` are divided, and start again.
    """
    values, lengths = np.empty(block.size), np.zeros(block.size, np.int64)
    groups, work_left = [np.arange(block.size)], 30 * block.size
    while groups and work_left > 0:
        places = groups.pop()
        offsets = iter(range(block.size))
        columns = (block[k:].take(places, mode="clip").view(_Elements) for k in offsets)
        try:
            values[places] = draw(Replay(columns.__next__, rounding), *parameters)
            length = next(offsets)
            lengths[places[places + length <= block.size]] = length
        except _Disagreement as disagreement:
            halves = places.compress(disagreement.holds), places.compress(~disagreement.holds)
            groups = sorted([*groups, *(half for half in halves if half.size > 200)], key=len)
        work_left -= places.size
    return values, lengths
