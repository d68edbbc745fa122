"""Sample indices in each of the ways that R chooses among. The caller holds the stream's lock."""

import numpy as np
import pandas as pd

from learnbayes._core.compiling import accelerate, compilable
from learnbayes._core.domains import SMALLEST
from learnbayes._core.pacing import paced
from learnbayes._core.types import Array, Integers
from learnbayes.rbase.random.algorithms import weighted
from learnbayes.rbase.random.inversion import invert
from learnbayes.rbase.random.standard import Stream


def is_sparse(n: int, size: int) -> bool:
    """Whether a sample without replacement is drawn with no list of all n items."""
    return n > 10**7 and size <= n / 2


def skipping_repeats(stream: Stream, n: int, size: int) -> Integers:
    """Different indices below n, in memory that follows the sample."""
    batches: list[pd.Index[int]] = []
    while missing := size - sum(map(len, batches)):
        batch = pd.Index(stream.index(n, missing)).unique()
        for earlier in batches:
            batch = batch[~batch.isin(earlier[earlier.isin(batch)])]  # hashes only the short one
        batches.append(batch)
    return np.concatenate(batches)


def from_pool(stream: Stream, n: int, size: int) -> Integers:
    """Different indices below n, by a shuffle that stops after `size` steps."""
    pool, out = np.arange(n, dtype=np.int64), np.empty(size, np.int64)
    take = accelerate(take_from_pool, steps=2 * size)
    for part in paced(size, 1):
        take(stream, out[part], pool[: n - part.start])
    return out


@compilable
def take_from_pool(stream: Stream, out: Integers, pool: Integers) -> None:
    """Take items from random places, while the last item that is left fills each gap."""
    for i in range(len(out)):
        out[i] = stream.next_index(len(pool) - i)
    for i, place in enumerate(out):  # apart from the draws, which would keep memory waiting
        out[i], pool[place] = pool[place], pool[len(pool) - 1 - i]


def weighted_indices(stream: Stream, size: int, replace: bool, weights: Array) -> Integers:
    """Indices into the weights, with probabilities in proportion to them."""
    p = weights / weights.cumsum()[-1]  # summed in R's order, because the rounding can decide
    if replace and p.size > 200 and np.count_nonzero(p.size * p > 0.1) > 200:
        return _by_alias(stream, size, p)
    if not replace:  # every positive weight must stay within reach
        p[(p == 0) & (weights > 0)] = SMALLEST
    falling = np.sort(p)[::-1]
    if replace or size == 1:
        ranks = invert(falling.cumsum(), stream.uniform(size))
    else:
        ranks, tree = np.empty(size, np.int64), weighted.tree_of_sums(falling)
        fill = accelerate(weighted.fill_and_remove, steps=size * 10)
        for part in paced(size, 1):
            fill(stream, ranks[part], tree)
    return (_order_with_ties(p) if _any_tied(falling, ranks) else (-p).argsort())[ranks]


def _by_alias(stream: Stream, size: int, p: Array) -> Integers:
    keep, alias = p.size * p, np.arange(p.size)
    deficient = np.flatnonzero(keep < 1)
    queue = np.concatenate([deficient, np.flatnonzero(keep >= 1)[::-1]])
    accelerate(weighted.pair_off, steps=p.size)(keep, queue, deficient.size, alias)
    out = np.empty(size, np.int64)
    fill = accelerate(weighted.fill_by_alias, steps=2 * size)
    for part in paced(size, 1):
        fill(stream, out[part], keep, alias)
    return out


def _any_tied(falling: Array, ranks: Integers) -> bool:
    """Whether a probability at one of these ranks equals a neighbour's."""
    same = np.zeros(falling.size + 1, bool)
    same[1:-1] = falling[1:] == falling[:-1]
    return bool((same[:-1] | same[1:])[ranks].any())


def _order_with_ties(p: Array) -> Integers:
    keys, order = p.copy(), np.arange(p.size)
    sort = accelerate(weighted.heapsort, steps=10 * p.size)
    for steps in paced(p.size + p.size // 2, 1):
        sort(keys, order, steps.start, steps.stop)
    return order
