"""Equally likely indices, by rejection from a power of two."""

from numpy.random import MT19937

from learnbayes._core.compiling import compilable
from learnbayes._core.types import Integers


def mask_for(n: int) -> int:
    """The fewest low bits, all set, that can hold an index below n."""
    return (1 << (n - 1).bit_length()) - 1


@compilable
def candidate(bits: MT19937, mask: int) -> int:
    """Random bits under the mask, from the upper halves of enough words to have a bit to spare."""
    value, wanted = int(bits.random_raw() >> 16), mask >> 15
    while wanted:
        value, wanted = value << 16 | int(bits.random_raw() >> 16), wanted >> 16
    return value & mask


@compilable
def fill_indices(bits: MT19937, out: Integers, n: int, mask: int, shrink: int) -> None:
    """Indices below n, where n drops by `shrink` after each."""
    i = 0
    while i < len(out):
        out[i] = index = candidate(bits, mask)
        accepted = int(index < n)  # as a number, to spare the processor a guess
        i += accepted
        n -= accepted * shrink
        if n <= (mask + 1) // 2:
            mask >>= 1


@compilable
def take_from_slots(slots: Integers, moved: Integers, n: int) -> None:
    """Replace each slot by the item in it, while the last of the n items left fills the gap.

    Slot j holds item j + moved[j], so a large pool starts as zeros that need no writing.
    """
    for i in range(len(slots)):
        slot, last = slots[i], n - 1 - i
        slots[i] = slot + moved[slot]
        moved[slot] = last + moved[last] - slot


@compilable
def keep_new(drawn: Integers, seen: Integers, out: Integers) -> int:
    """Copy out, and count, the indices that are not yet in the hash table `seen`.

    Its size is a power of two, and it holds each index plus 1, so that 0 marks a free place.
    """
    kept, mask = 0, len(seen) - 1
    for index in drawn:
        place = index & mask
        while seen[place] != 0 and seen[place] != index + 1:
            place = (place + 1) & mask
        if seen[place] == 0:
            seen[place], out[kept] = index + 1, index
            kept += 1
    return kept
