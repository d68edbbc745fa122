"""Draw R's words ahead of their use, so that the code for one draw can work on arrays."""

import functools
from itertools import chain
from typing import Any

import numpy as np

from learnbayes._core.elementwise import Disagreement, Elements
from learnbayes._core.types import Array, Function, Integers
from learnbayes.rbase.random.algorithms.basic import normal_from
from learnbayes.rbase.random.single_draws import SingleDraws

Parameters = tuple[object, ...]

# A path through an algorithm that fewer places take is left to single draws.
_RARE = 100


def words(stream: SingleDraws, n: int) -> Integers:
    """The next n words of R's stream."""
    return stream.generator.bit_generator.random_raw(n).view(np.int64)


class Replay(SingleDraws):
    """R's stream, with words that have been drawn already."""

    follows_r = True

    def __init__(self, next_word: Function, rounding: bool = False) -> None:
        self.next_word, self.rounding = next_word, rounding


class _EveryPlace(SingleDraws):
    """R's stream at many places in a block of words, so that each draw is an array of draws."""

    follows_r = True

    def __init__(self, block: Integers, rounding: bool) -> None:
        self.block, self.rounding = block, rounding
        self.places, self.used = np.arange(block.size), 0

    def next_word(self) -> Any:
        return self._take(self.block, 1)

    def next_normal(self) -> Any:
        return self._take(self._normals, 2)

    def next_signed_normal(self) -> Any:
        z = self.next_normal()
        return z < 0, z

    @functools.cached_property
    def _normals(self) -> Any:
        """Kept, as groups of places start again so often."""
        return normal_from(self.block, np.maximum(np.roll(self.block, -1), 0.5))

    def _take(self, values: Any, length: int) -> Any:
        self.used += length
        return values.take(self.places + (self.used - length), mode="clip").view(Elements)


def draws_from_block(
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
        except Disagreement as disagreement:
            halves = places.compress(disagreement.holds), places.compress(~disagreement.holds)
            groups = sorted([*groups, *(half for half in halves if half.size > _RARE)], key=len)
        work_left -= places.size
    return values, lengths
