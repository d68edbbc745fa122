"""Draw R's uint32s ahead of their use, so that the code for one draw can work on arrays."""

from array import array
from collections.abc import Sequence
from itertools import chain

import numpy as np

from learnbayes._core.types import Array, Function, Integers
from learnbayes.rbase.random.every_offset import WORTH_A_TABLE, EveryOffset, Parameters
from learnbayes.rbase.random.single_draws import SingleDraws

# A branch of an algorithm that at most so many offsets take is left to single draws.
_RARE = 10


def uint32s(stream: SingleDraws, n: int) -> Integers:
    """The next n uint32s of R's stream."""
    return stream.generator.bit_generator.random_raw(n).view(np.int64)


class Replay(SingleDraws):
    """R's stream, with uint32s that have been drawn already."""

    follows_r = True

    def __init__(self, next_uint32: Function, rounding: bool = False) -> None:
        self.next_uint32, self.rounding = next_uint32, rounding


def draws_from_block(
    draw: Function,
    stream: SingleDraws,
    block: Integers,
    kinds: Sequence[Parameters],
    order: Integers,
) -> Array:
    """The draws that start within a block of uint32s, of which the ith has ``kinds[order[i]]``.

    Where a draw starts is known only once the one before has ended. So make each common kind of
    draw from every offset at once, and then go from the first draw's end to the next, and so on.
    """
    offsets, size = EveryOffset(block, stream.rounding, _RARE), block.size
    values, ends = np.empty((len(kinds), size + 1)), np.full((len(kinds), size + 1), size + 1)
    counts = np.bincount(order[: size // 2])  # a draw takes about two uint32s
    for kind in np.flatnonzero(counts > WORTH_A_TABLE * size).tolist():
        values[kind], ends[kind] = offsets.table(draw, kinds[kind])
    ends_of, starts, offset = [row.data for row in ends], array("q"), 0
    for kind in order[:size].tolist():
        starts.append(offset)
        offset = ends_of[kind][offset]
        if offset >= size:  # a rare draw, or the block's last
            unread = iter(range(starts[-1], size))
            replayed = chain(map(block.item, unread), iter(stream.next_uint32, None)).__next__
            values[kind, starts[-1]] = draw(Replay(replayed, stream.rounding), *kinds[kind])
            if (offset := next(unread, size)) == size:
                break
    return values[order[: len(starts)], starts]
