"""The functions that formulas are written in. They are NumPy's and SciPy's own.

Each takes single numbers or arrays, and works in compiled code. The casts only tell a type checker
that a float gives a float, and an array an array.
"""

import math
from typing import Protocol, cast, overload

import numpy as np
from scipy import special

from learnbayes._core.types import Array, Function, Numbers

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
    @overload
    def __call__(self, function: Function, /, *args: Function | float) -> float: ...


exp = cast(Elementwise, np.exp)
expm1 = cast(Elementwise, np.expm1)
log = cast(Elementwise, np.log)
ln = log  # for a function such as dnorm, which has an argument called log
log1p = cast(Elementwise, np.log1p)
sqrt = cast(Elementwise, np.sqrt)
floor = cast(Elementwise, np.floor)
ceil = cast(Elementwise, np.ceil)
rint = cast(Elementwise, np.rint)
sin = cast(Elementwise, np.sin)
tan = cast(Elementwise, np.tan)
arctan = cast(Elementwise, np.arctan)
arctan2 = cast(Elementwise, np.arctan2)
hypot = cast(Elementwise, np.hypot)
copysign = cast(Elementwise, np.copysign)
logaddexp = cast(Elementwise, np.logaddexp)
maximum = cast(Elementwise, np.maximum)
minimum = cast(Elementwise, np.minimum)

gamma = cast(Elementwise, special.gamma)
gammaln = cast(Elementwise, special.gammaln)
psi = cast(Elementwise, special.psi)
beta = cast(Elementwise, special.beta)
binom = cast(Elementwise, special.binom)
xlogy = cast(Elementwise, special.xlogy)
gammainc = cast(Elementwise, special.gammainc)
gammaincc = cast(Elementwise, special.gammaincc)
gammaincinv = cast(Elementwise, special.gammaincinv)
gammainccinv = cast(Elementwise, special.gammainccinv)
betainc = cast(Elementwise, special.betainc)
betaincc = cast(Elementwise, special.betaincc)
betaincinv = cast(Elementwise, special.betaincinv)
erfcx = cast(Elementwise, special.erfcx)
ndtr = cast(Elementwise, special.ndtr)
ndtri = cast(Elementwise, special.ndtri)
log_ndtr = cast(Elementwise, special.log_ndtr)
ndtri_exp = cast(Elementwise, special.ndtri_exp)
