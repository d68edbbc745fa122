"""R's choice among the ways to sample indices. The caller holds the lock of `bits`."""

import numpy as np
from numpy.random import MT19937

from learnbayes._core.compiling import accelerate
from learnbayes._core.domains import SMALLEST
from learnbayes._core.pacing import paced
from learnbayes._core.types import Array, Integers
from learnbayes.rbase.random.algorithms import indices, weighted
from learnbayes.rbase.random.algorithms.basic import uniforms
from learnbayes.rbase.random.algorithms.loops import FEW
from learnbayes.rbase.random.inversion import invert


def fair_indices(bits: MT19937, n: int, size: int, replace: bool) -> Integers:
    """Indices below n, all equally likely."""
    if replace or size == 1:
        return _below(bits, n, size, shrink=0)
    if n > 10**7 and size <= n / 2:
        return _skipping_repeats(bits, n, size)
    slots, moved = _below(bits, n, size, shrink=1), np.zeros(n, np.int64)
    take = accelerate(indices.take_from_slots, steps=size)
    for part in paced(size, 1):
        take(slots[part], moved, n - part.start)
    return slots


def weighted_indices(bits: MT19937, size: int, replace: bool, weights: Array) -> Integers:
    """Indices into the weights, with probabilities in proportion to them."""
    p = weights / weights.cumsum()[-1]  # summed in R's order, because the rounding can decide
    if replace and p.size > 200 and np.count_nonzero(p.size * p > 0.1) > 200:
        return _by_alias(bits, size, p)
    if not replace:  # every positive weight must stay within reach
        p[(p == 0) & (weights > 0)] = SMALLEST
    falling = np.sort(p)[::-1]
    if replace:
        ranks = invert(falling.cumsum(), uniforms(bits, size))
    else:
        ranks, tree = np.empty(size, np.int64), weighted.tree_of_sums(falling)
        fill = accelerate(weighted.fill_and_remove, steps=size * 10)
        for part in paced(size, 1):
            fill(bits, ranks[part], tree)
    return (_order_with_ties(p) if _any_tied(falling, ranks) else (-p).argsort()).take(ranks)


def _below(bits: MT19937, n: int, size: int, shrink: int) -> Integers:
    out = np.empty(size, np.int64)
    if size < FEW:
        indices.fill_indices(bits, out, n, indices.mask_for(n), shrink)
        return out
    fill = accelerate(indices.fill_indices, steps=size)
    for part in paced(size, 1):
        left = n - shrink * part.start
        fill(bits, out[part], left, indices.mask_for(left), shrink)
    return out


def _skipping_repeats(bits: MT19937, n: int, size: int) -> Integers:
    out, seen = np.empty(size, np.int64), np.zeros(1 << (2 * size).bit_length(), np.int64)
    keep_new = accelerate(indices.keep_new, steps=size)
    done = 0
    while done < size:
        done += keep_new(_below(bits, n, min(size - done, 2**16), shrink=0), seen, out[done:])
    return out


def _by_alias(bits: MT19937, size: int, p: Array) -> Integers:
    keep, alias = p.size * p, np.arange(p.size)
    deficient = np.flatnonzero(keep < 1)
    queue = np.concatenate([deficient, np.flatnonzero(keep >= 1)[::-1]])
    accelerate(weighted.pair_off, steps=p.size)(keep, queue, deficient.size, alias)
    out = np.empty(size, np.int64)
    fill = accelerate(weighted.fill_by_alias, steps=size)
    for part in paced(size, 1):
        fill(bits, out[part], indices.mask_for(p.size), keep, alias)
    return out


def _any_tied(falling: Array, ranks: Integers) -> bool:
    """Whether a probability at one of these ranks equals a neighbour's."""
    same = np.zeros(falling.size + 1, bool)
    same[1:-1] = falling[1:] == falling[:-1]
    return bool((same[:-1] | same[1:]).take(ranks).any())


def _order_with_ties(p: Array) -> Integers:
    keys, order = p.copy(), np.arange(p.size)
    sort = accelerate(weighted.heapsort, steps=p.size)
    for steps in paced(p.size + p.size // 2, 1):
        sort(keys, order, steps.start, steps.stop)
    return order
