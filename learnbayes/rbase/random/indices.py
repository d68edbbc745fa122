"""Sample indices: by NumPy, or in each of the ways that R chooses among."""

from collections.abc import Callable

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.batching import in_batches
from learnbayes._core.domains import SMALLEST
from learnbayes._core.types import Array, Integers
from learnbayes.compiling.registry import compilable
from learnbayes.compiling.starting import accelerate
from learnbayes.rbase.distributions.guide_table import invert
from learnbayes.rbase.random.algorithms import weighted
from learnbayes.rbase.random.algorithms.basic import bits_below, random_bits, uint32s
from learnbayes.rbase.random.repeating import BATCH, FEW, repeat, repeat_alike, uniforms
from learnbayes.rbase.random.single_draws import Replay, SingleDraws


def by_numpy(
    generator: np.random.Generator, n: int, size: int, replace: bool, weights: Array | None
) -> Integers:
    """`size` indices below n, from a NumPy generator."""
    if weights is None:
        if replace:
            return generator.integers(n, size=size)
        if size == n:
            return generator.permutation(n)
        if is_sparse(n, size) and size > n // 50:  # where NumPy would list all n items
            return _skipping_repeats(lambda k: generator.integers(n, size=k), size)
        return generator.choice(n, size, replace=False)
    if replace or size == 1:
        totals = weights.cumsum()
        return invert(totals / totals[-1], generator.random(size))
    # Items arrive in the order of exponential waits with the weights as rates.
    with np.errstate(divide="ignore"):
        waits = np.log(generator.standard_exponential(n)) - np.log(weights)
    first = waits.argpartition(size - 1)[:size]
    return first[waits[first].argsort()]


def as_in_r(
    stream: SingleDraws, n: int, size: int, replace: bool, weights: Array | None
) -> Integers:
    """`size` indices below n, from R's stream. The caller holds its lock."""
    if weights is not None:
        return _weighted_indices(stream, size, replace, weights)
    if replace or size == 1:
        return _fair_indices(stream, n, size)
    if is_sparse(n, size):
        return _skipping_repeats(lambda k: _fair_indices(stream, n, k), size)
    # A shuffle that stops after `size` steps.
    positions, moved = _fair_indices(stream, n, size, shrinking=True), np.zeros(n, np.int64)
    take = accelerate(take_from_pool, steps=size // 2)
    for part in in_batches(size, 1):
        take(positions[part].data, moved[: n - part.start].data)
    return positions


@compilable
def is_sparse(n: int, size: int) -> bool:
    """Whether a sample without replacement is drawn with no list of all n items."""
    return n > 10**7 and size <= n / 2


def _skipping_repeats(draw: Callable[[int], Integers], size: int) -> Integers:
    """The first `size` different indices, where ``draw(k)`` gives k more with replacement."""
    batches: list[pd.Index[int]] = []
    while missing := size - sum(map(len, batches)):
        batch = pd.Index(pd.unique(draw(missing)))
        for earlier in batches:
            batch = batch[~batch.isin(earlier[earlier.isin(batch)])]  # hashes only the short one
        batches.append(batch)
    return np.concatenate(batches)


def _fair_indices(stream: SingleDraws, n: int, size: int, shrinking: bool = False) -> Integers:
    """Draws of `next_index`, below n or, if `shrinking`, below n, n − 1, n − 2, ..."""
    if stream.rounding:
        limits = n - np.arange(float(size)) if shrinking else float(n)
        return repeat(SingleDraws.next_index, stream, size, limits).astype(np.int64)
    out, done = np.empty(size, np.int64), 0
    keep = accelerate(keep_below_falling_limit, steps=size // 4 if shrinking else 0)
    while done < size:
        limit = n - done if shrinking else n
        bits = bits_below(limit)
        # Make no trial too many. A shrinking limit takes a bit fewer once it is half of 2^bits.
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
    """Move the accepted candidates to the front, and count them. Each lowers the limit by 1."""
    count = 0
    for candidate in candidates:
        candidates[count] = candidate
        count += candidate < limit - count
    return count


@compilable
def take_from_pool(positions: "memoryview[int]", moved: "memoryview[int]") -> None:
    """Replace each position by the item in it, while the last item that is left fills the gap.

    Position j holds item j + moved[j], so a large pool starts as zeros that need no writing.
    """
    for i, position in enumerate(positions):
        last = len(moved) - 1 - i
        positions[i] = position + moved[position]
        moved[position] = last + moved[last] - position


def _weighted_indices(stream: SingleDraws, size: int, replace: bool, weights: Array) -> Integers:
    """Indices into the weights, with probabilities in proportion to them."""
    p = weights / weights.cumsum()[-1]  # summed in R's order, because the rounding can decide
    if replace and needs_alias(p):
        return _by_alias(stream, size, p)
    if not replace:  # every positive weight must stay within reach
        p[(p == 0) & (weights > 0)] = SMALLEST
    falling = np.sort(p)[::-1]
    if replace or size == 1:
        ranks = invert(falling.cumsum(), uniforms(stream, size))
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


def _by_alias(stream: SingleDraws, size: int, p: Array) -> Integers:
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
    """The items from the likeliest down, with ties in the order in which R's sort leaves them."""
    keys, order = p.copy(), np.arange(p.size)
    sort = accelerate(weighted.heapsort, steps=10 * p.size)
    for steps in in_batches(p.size + p.size // 2, 1):
        sort(keys.data, order.data, steps.start, steps.stop)
    return order
