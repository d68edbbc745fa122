"""Repeat a single draw to fill an array, compiled when that pays."""

import numpy as np
from numpy.random import MT19937

from learnbayes._core.compiling import accelerate_with, compilable
from learnbayes._core.pacing import paced
from learnbayes._core.piecewise import all_single
from learnbayes._core.types import Array, Function, Numbers

# Fewer draws than this are made one by one: arrays and tables would not pay.
FEW = 12


def repeat(draw: Function, bits: MT19937, n: int, *parameters: Numbers) -> Array:
    """n values of ``draw(bits, *parameters)``, where a parameter is a float or n of them."""
    if n == 1 and all_single(*parameters):
        return np.array([draw(bits, *parameters)])
    if n < 3:  # too few for a compiled call to pay
        columns = [p.tolist() if isinstance(p, np.ndarray) else [p] * n for p in parameters]
        return np.array(list(map(draw, [bits] * n, *columns)), float)
    out = np.empty(n)
    fill = accelerate_with(_FILLS[len(parameters)], draw, steps=n)
    for part in paced(n, 1):
        block = out[part]
        fill(bits, block, *[_column(values, part, block.size) for values in parameters])
    return out


def _column(values: Numbers, part: slice, size: int) -> Array:
    column = np.empty(size)
    column[:] = values[part] if isinstance(values, np.ndarray) else values
    return column


@compilable
def fill_plain(draw: Function, bits: MT19937, out: Array) -> None:
    """Fill `out` with a draw that has no parameters."""
    for i in range(len(out)):
        out[i] = draw(bits)


@compilable
def _fill_1(draw: Function, bits: MT19937, out: Array, a: Array) -> None:
    for i in range(len(out)):
        out[i] = draw(bits, float(a[i]))


@compilable
def _fill_2(draw: Function, bits: MT19937, out: Array, a: Array, b: Array) -> None:
    for i in range(len(out)):
        out[i] = draw(bits, float(a[i]), float(b[i]))


_FILLS: tuple[Function, ...] = (fill_plain, _fill_1, _fill_2)
