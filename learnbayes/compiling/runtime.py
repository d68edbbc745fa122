"""Small functions that kernels call."""

import numpy as np
from numpy.typing import NDArray

from learnbayes.compiling.overloading import Fallback, native
from learnbayes.compiling.registry import Floats, Integers, compilable
from learnbayes.compiling.tags import FLOAT, LARGEST_INTEGER

BY_COLUMNS, BY_ROWS = 1, 2


@compilable
def whole(x: float) -> int:
    """``int(x)``, as long as that is exact."""
    if not -LARGEST_INTEGER <= x <= LARGEST_INTEGER:
        raise Fallback
    return int(x)


@compilable
def as_tagged(x: float, tag: int) -> float:
    """The result of arithmetic in floats, which Python did in integers unless the tag says so."""
    return x if tag & FLOAT == FLOAT else float(whole(x))


@compilable
def position(index: int, length: int) -> int:
    """Where an index points, counting a negative one from the end."""
    if not -length <= index < length:
        raise Fallback
    return index + length if index < 0 else index


@compilable
def common_length(a: int, b: int) -> int:
    """The length that two axes broadcast to."""
    if a != b and min(a, b) != 1:
        raise Fallback
    return max(a, b)


@compilable
def order_of(matrix: Floats) -> int:
    """How a matrix lies in memory: `BY_COLUMNS`, `BY_ROWS`, or 0 if it could be either."""
    down, across = abs(matrix.strides[0]), abs(matrix.strides[1])
    if min(matrix.shape[0], matrix.shape[1]) < 2 or min(down, across) == 0:
        return 0
    return BY_COLUMNS if down < across else BY_ROWS


@native(np.int64, 1)
def true_positions(mask: NDArray[np.bool_]) -> Integers:
    """Where a vector of truth values is true."""
    positions, count = np.empty(len(mask), np.int64), 0
    for i in range(len(mask)):
        positions[count] = i
        count += mask[i]
    return positions[:count]


@compilable
def remember(journal: Integers, array: Floats, index: tuple[int, ...], bits: int) -> None:
    """Note an element's address and its bits before a store. The journal starts with its length."""
    address, end = np.int64(array.ctypes.data), journal[0]
    for axis in range(len(index)):
        address += index[axis] * array.strides[axis]
    if end + 2 > len(journal):
        raise Fallback
    journal[end], journal[end + 1], journal[0] = address, bits, end + 2


@native(np.float64)
def pairwise_sum(x: Floats) -> float:
    """A sum in NumPy's order, so that two sums that tie in Python tie here too.

    NumPy halves a vector until the parts have at most 128 terms, and adds up each of those in eight
    running totals. In the place of that recursion, the bits of `turns` are the path to the current
    part, with a 1 for each second half.
    """
    first_halves, turns = x[:0] if len(x) <= 128 else np.empty(64), 0
    while True:
        start, size, depth = 0, len(x), 0
        while size > 128:
            half = size // 16 * 8
            start, size = (start + half, size - half) if turns >> depth & 1 else (start, half)
            depth += 1
        a = b = c = d = e = f = g = h = 0.0
        i, stop = start, start + size
        while i + 8 <= stop:
            a, b, c, d = a + x[i], b + x[i + 1], c + x[i + 2], d + x[i + 3]
            e, f, g, h, i = e + x[i + 4], f + x[i + 5], g + x[i + 6], h + x[i + 7], i + 8
        total = ((a + b) + (c + d)) + ((e + f) + (g + h))
        while i < stop:
            total, i = total + x[i], i + 1
        while depth and turns >> (depth - 1) & 1:
            depth -= 1
            total, turns = first_halves[depth] + total, turns - (1 << depth)
        if depth == 0:
            return total
        first_halves[depth - 1], turns = total, turns + (1 << (depth - 1))
