"""R's functions and constants, for use inside a formula or a condition."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, flat
from learnbayes._core.domains import check_size
from learnbayes._core.printing import r_label
from learnbayes._core.types import Array
from learnbayes.rbase.vectors import combining, converting, factors, joining, rounding, selecting


def factor(x: Any, *args: Any, **kwargs: Any) -> pd.Categorical:
    """R's factor. Truth values with some missing keep the levels FALSE and TRUE, not 0 and 1."""
    is_logical = isinstance(x, np.ndarray) and pd.api.types.infer_dtype(x) == "boolean"
    return factors.factor(pd.Categorical(x) if is_logical else x, *args, **kwargs)


def _as_factor(x: Any) -> pd.Categorical:
    """R's as.factor. Unlike factor, it keeps the levels of a factor that no case has."""
    return x if isinstance(x, pd.Categorical) else factor(x)


def level_names(x: pd.Categorical) -> list[str]:
    """The levels of a factor as R spells them: 2 for 2.0, and TRUE for True."""
    return [*map(r_label, x.categories.tolist())]


def _relevel(x: pd.Categorical, ref: str | int) -> pd.Categorical:
    """The factor with the level `ref` first. As in R, a number is a level's position from 1."""
    x = _as_factor(x)
    names = level_names(x)
    if x.ordered:
        raise ValueError("an ordered factor has no reference level; use factor(x, ordered = FALSE)")
    if not isinstance(ref, str) and ref in range(1, len(names) + 1):
        ref = names[int(ref) - 1]
    if ref not in names:
        raise ValueError(f"ref must be one of the levels {names}, but got {ref!r}")
    return factor(x, sorted(names, key=lambda name: name != ref))


def _numbers(x: Any) -> Array:
    """Numbers or truth values in double precision, for arithmetic."""
    if isinstance(x, pd.Categorical):
        raise TypeError("a factor is not numbers; as.numeric() gives the numbers of its levels")
    return np.asarray(x, float)


def _of_numbers(function: Callable[[Array], object]) -> Callable[[Any], object]:
    """A function of NumPy's, which alone would work on truth values in half precision."""
    return lambda x: function(_numbers(x))


def _log(x: Any, base: Any = math.e) -> Array:
    """R's log. At a power of 2 or 10 it is exact, which a quotient of logs is not."""
    x = _numbers(x)
    quotient = np.log(x) / np.log(base)
    return np.asarray(np.select([base == 2, base == 10], [np.log2(x), np.log10(x)], quotient))


def _parallel(plain: np.ufunc, skipping_missing: np.ufunc) -> Callable[..., object]:
    """R's pmin or pmax, from NumPy's two functions for a pair of vectors."""
    return lambda *parts, na_rm=False: functools.reduce(
        skipping_missing if na_rm else plain, map(_numbers, parts)
    )


def poly(x: Array, degree: int = 1, raw: bool = False, *, memory: dict[str, Any]) -> Array:
    """Polynomials of degree 1 to `degree` that are orthonormal over the data, or else raw powers.

    They follow the recurrence P[k+1] = (x − alpha[k]) P[k] − (norms2[k] / norms2[k−1]) P[k−1]. Its
    constants are kept in `memory`, so that new data get the same polynomials.
    """
    x, degree = flat(x, "x"), count(degree, "degree")
    check_size(len(x) * degree, "degree")
    if raw:
        return np.power.outer(x, np.arange(1, degree + 1))
    if not memory and degree >= len(np.unique(x[~np.isnan(x)])):
        raise ValueError(f"a polynomial of degree {degree} needs more distinct values than that")
    alpha, norms2 = memory.setdefault("alpha", {}), memory.setdefault("norms2", {})
    P = [np.where(np.isnan(x), np.nan, 1)]
    norms2.setdefault(0, np.nansum(P[0]))
    for k in range(degree):
        alpha.setdefault(k, np.nansum(x * P[k] ** 2) / norms2[k])
        P.append((x - alpha[k]) * P[k] - (norms2[k] / norms2[k - 1] * P[k - 1] if k else 0))
        norms2.setdefault(k + 1, np.nansum(P[k + 1] ** 2))
    return np.column_stack([P[k] / np.sqrt(norms2[k]) for k in range(1, degree + 1)])


def _scale(x: Array, center: Any = True, scale: Any = True, *, memory: dict[str, Array]) -> Array:
    """Subtract the mean and divide by the standard deviation, or by the numbers that are given."""
    x = _numbers(x)
    x = x - (memory.setdefault("center", np.nanmean(x, axis=0)) if center is True else center)
    if scale is True:
        spread = np.sqrt(np.nansum(x**2, axis=0) / (np.sum(~np.isnan(x), axis=0) - 1))
        scale = memory.setdefault("scale", spread)
    return x if scale is False else x / scale


def _with_na_rm(statistic: Callable[[Array], object]) -> Callable[..., object]:
    """A statistic of one vector, with R's option to leave out missing values."""

    def of(*parts: Array, na_rm: bool = False) -> object:
        if len(parts) != 1:
            raise ValueError("give one vector, as in max(c(x, y)); for each row, use pmin or pmax")
        x = _numbers(parts[0])
        return statistic(x[~np.isnan(x)] if na_rm else x)

    return of


#: The stateful transforms: they keep constants computed from the data, to reuse in a prediction.
STATEFUL = (poly, _scale)

# NumPy has these under R's names.
_MATHS = ["exp", "log10", "log1p", "log2", "sqrt", "abs", "sin", "cos", "tan", "asin", "atan"]

FUNCTIONS: dict[str, Callable[..., object]] = {
    "I": lambda x: x,
    "offset": lambda x: x,
    "factor": factor,
    "as.factor": _as_factor,
    "ordered": functools.partial(factor, ordered=True),
    "as.ordered": functools.partial(factor, ordered=True),
    "poly": poly,
    "scale": _scale,
    "cut": factors.cut,
    "relevel": _relevel,
    "as.numeric": converting.as_numeric,
    "c": combining.c,
    "cbind": joining.cbind,
    "ifelse": selecting.ifelse,
    "is.na": lambda x: pd.isna(x),
    "log": _log,
    "sd": _with_na_rm(lambda x: np.std(x, ddof=1)),
    "round": rounding.round_,
    "ceiling": _of_numbers(np.ceil),
    "floor": _of_numbers(np.floor),
    "sign": _of_numbers(np.sign),
    "pmin": _parallel(np.minimum, np.fmin),
    "pmax": _parallel(np.maximum, np.fmax),
    **{name: _of_numbers(getattr(np, name)) for name in _MATHS},
    **{name: _with_na_rm(getattr(np, name)) for name in ["mean", "median", "sum", "min", "max"]},
}

CONSTANTS: dict[str, object] = {
    **dict.fromkeys(["TRUE", "True", "T"], True),
    **dict.fromkeys(["FALSE", "False", "F"], False),
    "pi": np.pi,
    "Inf": np.inf,
    "NA": np.nan,
    "np": np,
}
