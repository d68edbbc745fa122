"""Draw R's words ahead of their use, so that the code for one draw can work on arrays."""

from array import array
from collections.abc import Sequence
from itertools import chain

import numpy as np

from learnbayes._core.types import Array, Function, Integers
from learnbayes.rbase.random.every_place import WORTH_A_TABLE, EveryPlace, Parameters
from learnbayes.rbase.random.single_draws import SingleDraws

# A path through an algorithm that fewer places take is left to single draws.
_RARE = 10


def words(stream: SingleDraws, n: int) -> Integers:
    """The next n words of R's stream."""
    return stream.generator.bit_generator.random_raw(n).view(np.int64)


class Replay(SingleDraws):
    """R's stream, with words that have been drawn already."""

    follows_r = True

    def __init__(self, next_word: Function, rounding: bool = False) -> None:
        self.next_word, self.rounding = next_word, rounding


def draws_from_block(
    draw: Function,
    stream: SingleDraws,
    block: Integers,
    kinds: Sequence[Parameters],
    order: Integers,
) -> Array:
    """The draws that start within a block of words, of which the ith has ``kinds[order[i]]``.

    Where a draw starts is known only once the one before has ended. So make each common kind of
    draw from every place at once, and then follow the chain from the first.
    """
    places, size = EveryPlace(block, stream.rounding, _RARE), block.size
    values, ends = np.empty((len(kinds), size + 1)), np.full((len(kinds), size + 1), size + 1)
    counts = np.bincount(order[: size // 2])  # a draw takes about two words
    for kind in np.flatnonzero(counts > WORTH_A_TABLE * size).tolist():
        values[kind], ends[kind] = places.table(draw, kinds[kind])
    ends_of, starts, place = [row.data for row in ends], array("q"), 0
    for kind in order[:size].tolist():
        starts.append(place)
        place = ends_of[kind][place]
        if place >= size:  # a rare draw, or the block's last
            unread = iter(range(starts[-1], size))
            replayed = chain(map(block.item, unread), iter(stream.next_word, None)).__next__
            values[kind, starts[-1]] = draw(Replay(replayed, stream.rounding), *kinds[kind])
            if (place := next(unread, size)) == size:
                break
    return values[order[: len(starts)], starts]
