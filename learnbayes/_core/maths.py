"""The functions that formulas are written in: NumPy's and SciPy's, with types that say more.

Each takes single numbers or arrays, and works in compiled code.
"""

import math
from typing import Protocol, cast, overload

import numpy as np
from scipy import special

from learnbayes._core.types import Array, Numbers

LOG_2 = math.log(2)
LOG_2PI = math.log(2 * math.pi)


class Elementwise(Protocol):
    """A function that gives a number for numbers, and an array once any argument is one."""

    __name__: str

    @overload
    def __call__(self, *args: float) -> float: ...
    @overload
    def __call__(self, x: Array, /, *args: Numbers) -> Array: ...
    @overload
    def __call__(self, x: Numbers, y: Array, /, *args: Numbers) -> Array: ...
    @overload
    def __call__(self, x: Numbers, y: Numbers, z: Array, /, *args: Numbers) -> Array: ...
    @overload
    def __call__(self, *args: Numbers) -> Numbers: ...


exp = cast(Elementwise, np.exp)
expm1 = cast(Elementwise, np.expm1)
log = cast(Elementwise, np.log)
log1p = cast(Elementwise, np.log1p)
sqrt = cast(Elementwise, np.sqrt)
floor = cast(Elementwise, np.floor)
ceil = cast(Elementwise, np.ceil)
rint = cast(Elementwise, np.rint)
tan = cast(Elementwise, np.tan)
arctan = cast(Elementwise, np.arctan)
hypot = cast(Elementwise, np.hypot)
copysign = cast(Elementwise, np.copysign)
logaddexp = cast(Elementwise, np.logaddexp)
maximum = cast(Elementwise, np.maximum)
minimum = cast(Elementwise, np.minimum)

gammaln = cast(Elementwise, special.gammaln)
erfcx = cast(Elementwise, special.erfcx)
ndtr = cast(Elementwise, special.ndtr)
ndtri = cast(Elementwise, special.ndtri)
log_ndtr = cast(Elementwise, special.log_ndtr)
ndtri_exp = cast(Elementwise, special.ndtri_exp)
