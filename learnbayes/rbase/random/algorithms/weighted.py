"""Indices with unequal probabilities."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from learnbayes._core.quick_maths import as_int
from learnbayes._core.types import Array, FloatView, Integers
from learnbayes.compiling.registry import compilable, compiled_as
from learnbayes.rbase.random.algorithms.basic import BasicDraws

Whole: TypeAlias = "memoryview[int] | list[int]"


@compilable
def pair_off(keep: FloatView, queue: Whole, deficient: int, alias: Whole) -> None:
    """Make Walker's (1977) alias table in place, as Ripley (1987) does.

    `keep` starts as n times the probabilities, and the first `deficient` items of `queue` are
    those below 1. Each is topped up by the first that is not, which may fall below 1 in turn.
    """
    for turn in range(len(queue)):
        if turn == deficient or deficient == len(queue):
            break
        item, donor = queue[turn], queue[deficient]
        alias[item] = donor
        keep[donor] += keep[item] - 1
        if keep[donor] < 1:
            deficient += 1


@compilable
def by_alias(stream: BasicDraws, keep: Array, outcomes: Integers) -> float:
    """Pick an item fairly, then keep it or take its alias.

    `outcomes` lists the items and then their aliases.
    """
    n = len(keep)
    if stream.rounding:  # one uniform makes both choices
        u = n * stream.next_uniform()
        item = as_int(u)
        passed_on = u >= item + keep[item]
    else:
        item = stream.next_index(n)
        passed_on = stream.next_uniform() >= keep[item]
    outcome: float = outcomes[item + n * passed_on]  # a third quicker than an `if`
    return outcome


def tree_of_sums(weights: Array) -> Array:
    """A binary tree with the weights as leaves, where node i is the sum of 2i and 2i + 1."""
    width = 1 << (weights.size - 1).bit_length()
    tree = np.zeros(2 * width)
    tree[width : width + weights.size] = weights
    while width > 1:
        level = tree[width : 2 * width]
        tree[width // 2 : width] = level[::2] + level[1::2]
        width //= 2
    return tree


@compilable
def fill_and_remove(stream: BasicDraws, out: Whole, tree: FloatView) -> None:
    """Fill `out` with picks without replacement. Each is found by going down the tree of sums."""
    leaves = len(tree) // 2
    for i in range(len(out)):
        node, target = 1, stream.next_uniform() * tree[1]
        while node < leaves:
            node *= 2
            if target > tree[node] or tree[node] == 0:
                node, target = node + 1, target - tree[node]
        out[i] = node - leaves
        tree[node] = 0
        while node > 1:  # summed afresh, as subtracting would wipe out the small weights
            node //= 2
            tree[node] = tree[2 * node] + tree[2 * node + 1]


@compilable
def heapsort(keys: "FloatView | list[float]", items: Whole, start: int, stop: int) -> None:
    """Steps start..stop of the 3n/2 that sort the keys, and their items, into falling order.

    Williams's (1964) heapsort is not stable, and R's draws depend on where it leaves ties. The
    first n/2 steps build a heap, and each later one moves the heap's least key to its end.
    """
    n = len(keys)
    for step in range(start, stop):
        node, end = max(n // 2 - 1 - step, 0), min(n + n // 2 - 1 - step, n)
        source = node if end == n else end
        key, item = keys[source], items[source]
        keys[source], items[source] = keys[node], items[node]
        child = 2 * node + 1
        while child < end:
            if child + 1 < end and keys[child] > keys[child + 1]:
                child += 1
            if key <= keys[child]:
                break
            keys[node], items[node] = keys[child], items[child]
            node, child = child, 2 * child + 1
        keys[node], items[node] = key, item


def _by_bisection(cdf: Sequence[float], u: float) -> int:
    low, high = 0, len(cdf) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if u > cdf[middle] else (low, middle)
    return low


@compiled_as(_by_bisection)
def first_to_reach(cdf: Sequence[float], u: float) -> int:
    """The first position where the cdf reaches u, or else the last."""
    return bisect_left(cdf, u, 0, len(cdf) - 1)


@compilable
def cumulative_table(weights: Sequence[float], follows_r: bool) -> tuple[list[float], list[int]]:
    """Cumulative probabilities for inversion, and their items. R puts the likeliest first."""
    total, n = 0.0, len(weights)
    for weight in weights:
        total += weight
    cdf, items = [weight / total for weight in weights], list(range(n))
    if follows_r:
        heapsort(cdf, items, 0, n + n // 2)
    for i in range(1, n):
        cdf[i] += cdf[i - 1]
    return cdf, items
