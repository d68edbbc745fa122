"""Quicker forms of some functions of `maths`, for the algorithms that make one draw at a time.

Each uses the `math` module on a Python float, which makes a draw twice as quick, and NumPy on
anything else. On a float they raise an error where NumPy's give NaN or an infinity.
"""

import math
from collections.abc import Callable
from typing import TypeVar, cast

import numpy as np
from scipy.special import cython_special

from learnbayes._core import maths
from learnbayes._core.types import Function
from learnbayes.compiling.registry import compilable, compiled_as

T = TypeVar("T")


def _quick(on_float: Callable[[float], T], on_any: Function) -> Callable[[float], T]:
    @compiled_as(lambda x: on_any(x))
    def function(x: float) -> T:
        return on_float(x) if type(x) is float else on_any(x)

    return function


def _frexp_by_bits(u: float) -> tuple[float, int]:
    """`math.frexp` of a uniform, for compiled code. Reading the bits is five times as quick."""
    bits = np.float64(u).view(np.int64)
    return np.int64(bits % 2**52 + (1022 << 52)).view(np.float64), int(bits >> 52) - 1022


exp = _quick(math.exp, maths.exp)
expm1 = _quick(math.expm1, maths.expm1)
log = _quick(math.log, maths.log)
log1p = _quick(math.log1p, maths.log1p)
sqrt = _quick(math.sqrt, maths.sqrt)
gammaln = _quick(math.lgamma, maths.gammaln)
floor = _quick(lambda x: x // 1, maths.floor)
trunc = _quick(lambda x: float(int(x)), compilable(lambda x: np.trunc(x) + 0.0))  # never −0
as_int = _quick(int, np.int64)
frexp_of_uniform = compiled_as(_frexp_by_bits)(_quick(math.frexp, np.frexp))
ndtr = _quick(cython_special.ndtr, maths.ndtr)
ndtri = _quick(cython_special.ndtri, maths.ndtri)


@compiled_as(lambda condition, a, b: a if condition else b)
def where(condition: bool, a: float, b: float) -> float:
    """``a if condition else b``, which on arrays does not divide the elements into groups."""
    if isinstance(condition, np.ndarray):
        return cast(float, np.where(condition, a, b).view(type(condition)))
    return a if condition else b
