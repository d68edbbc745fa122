"""Sample indices in each of the ways that R chooses among. The caller holds the stream's lock."""

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.batching import in_batches
from learnbayes._core.domains import SMALLEST
from learnbayes._core.types import Array, Integers
from learnbayes.compiling.registry import compilable
from learnbayes.compiling.starting import accelerate
from learnbayes.rbase.distributions.guide_table import invert
from learnbayes.rbase.random.algorithms import weighted
from learnbayes.rbase.random.algorithms.basic import bits_below, random_bits
from learnbayes.rbase.random.reading_ahead import Replay, uint32s
from learnbayes.rbase.random.repeating import BATCH, FEW, repeat_alike
from learnbayes.rbase.random.standard import Stream


@compilable
def is_sparse(n: int, size: int) -> bool:
    """Whether a sample without replacement is drawn with no list of all n items."""
    return n > 10**7 and size <= n / 2


def skipping_repeats(stream: Stream, n: int, size: int) -> Integers:
    """Different indices below n, in memory that follows the sample."""
    batches: list[pd.Index[int]] = []
    while missing := size - sum(map(len, batches)):
        batch = pd.Index(pd.unique(stream.index(n, missing)))
        for earlier in batches:
            batch = batch[~batch.isin(earlier[earlier.isin(batch)])]  # hashes only the short one
        batches.append(batch)
    return np.concatenate(batches)


def fair_indices(stream: Stream, n: int, size: int, shrinking: bool = False) -> Integers:
    """Draws of `next_index`, below n or, if `shrinking`, below n, n − 1, n − 2, ..."""
    if stream.rounding:
        limits = n - np.arange(float(size)) if shrinking else float(n)
        return stream.repeat(Stream.next_index, size, limits).astype(np.int64)
    out, done = np.empty(size, np.int64), 0
    keep = accelerate(keep_below_falling_limit, steps=shrinking * size // 4)
    while done < size:
        limit = n - shrinking * done
        bits = bits_below(limit)
        # No more trials than there are draws still to make with so many bits.
        trials = min(size - done, BATCH, limit - 2**bits // 2 if shrinking else BATCH)
        if trials < FEW:
            out[done], done = stream.next_index(limit), done + 1
            continue
        columns = iter(uint32s(stream, trials * (bits // 16 + 1)).reshape(trials, -1).T)
        candidates = np.asarray(random_bits(Replay(columns.__next__), bits))
        kept = candidates.compress(candidates < limit)
        if shrinking:
            kept = kept[: keep(kept.data, limit)]
        out[done : done + kept.size], done = kept, done + kept.size
    return out


@compilable
def keep_below_falling_limit(candidates: "memoryview[int]", limit: int) -> int:
    """Move to the front, and count, those below a limit that drops by 1 with each of them."""
    count = 0
    for candidate in candidates:
        candidates[count] = candidate
        count += candidate < limit - count
    return count


def from_pool(stream: Stream, n: int, size: int) -> Integers:
    """Different indices below n, by a shuffle that stops after `size` steps."""
    moved = np.zeros(n, np.int64)
    positions = fair_indices(stream, n, size, shrinking=True)
    take = accelerate(take_from_pool, steps=size // 2)
    for part in in_batches(size, 1):
        take(positions[part].data, moved[: n - part.start].data)
    return positions


@compilable
def take_from_pool(positions: "memoryview[int]", moved: "memoryview[int]") -> None:
    """Replace each position by the item in it, while the last item that is left fills the gap.

    Position j holds item j + moved[j], so a large pool starts as zeros that need no writing.
    """
    for i, position in enumerate(positions):
        last = len(moved) - 1 - i
        positions[i] = position + moved[position]
        moved[position] = last + moved[last] - position


def weighted_indices(stream: Stream, size: int, replace: bool, weights: Array) -> Integers:
    """Indices into the weights, with probabilities in proportion to them."""
    p = weights / weights.cumsum()[-1]  # summed in R's order, because the rounding can decide
    if replace and needs_alias(p):
        return _by_alias(stream, size, p)
    if not replace:  # every positive weight must stay within reach
        p[(p == 0) & (weights > 0)] = SMALLEST
    falling = np.sort(p)[::-1]
    if replace or size == 1:
        ranks = invert(falling.cumsum(), stream.uniform(size))
    else:
        ranks, tree = np.empty(size, np.int64), weighted.tree_of_sums(falling)
        fill = accelerate(weighted.fill_and_remove, steps=size * 10)
        for part in in_batches(size, 1):
            fill(stream, ranks[part].data, tree.data)
    return (_order_with_ties(p) if _any_tied(falling, ranks) else (-p).argsort())[ranks]


def needs_alias(p: Array) -> bool:
    """Whether R samples with replacement by the alias method: if over 200 items matter."""
    return p.size > 200 and bool((p.size * p > 0.1).sum() > 200)


def alias_queue(keep: Array) -> tuple[Integers, int]:
    """The items in the order in which R pairs them off, and how many of them are below 1."""
    deficient = np.flatnonzero(keep < 1)
    return np.concatenate([deficient, np.flatnonzero(keep >= 1)[::-1]]), deficient.size


def _by_alias(stream: Stream, size: int, p: Array) -> Integers:
    keep, alias = p.size * p, np.arange(p.size)
    queue, deficient = alias_queue(keep)
    accelerate(weighted.pair_off, steps=p.size)(keep.data, queue.data, deficient, alias.data)
    outcomes = np.concatenate([np.arange(p.size), alias])
    return repeat_alike(weighted.by_alias, stream, size, keep, outcomes).astype(np.int64)


def _any_tied(falling: Array, ranks: Integers) -> bool:
    """Whether a probability at one of these ranks equals a neighbour's."""
    same = np.zeros(falling.size + 1, bool)
    same[1:-1] = falling[1:] == falling[:-1]
    return bool((same[:-1] | same[1:])[ranks].any())


def _order_with_ties(p: Array) -> Integers:
    keys, order = p.copy(), np.arange(p.size)
    sort = accelerate(weighted.heapsort, steps=10 * p.size)
    for steps in in_batches(p.size + p.size // 2, 1):
        sort(keys.data, order.data, steps.start, steps.stop)
    return order
