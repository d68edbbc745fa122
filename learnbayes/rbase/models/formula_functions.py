"""R's functions and constants, as a formula knows them."""

import math
from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from learnbayes._core.arguments import count
from learnbayes._core.domains import check_size
from learnbayes._core.printing import r_label
from learnbayes._core.types import Array
from learnbayes.rbase.models.formula_logic import with_missing
from learnbayes.rbase.vectors.reading import level_numbers
from learnbayes.rbase.vectors.rounding import round_


def factor(
    x: ArrayLike | pd.Categorical, levels: ArrayLike | None = None, labels: ArrayLike | None = None
) -> pd.Categorical:
    """A variable whose values are categories: those in `levels`, or else its own, sorted."""
    categories = pd.Categorical(x).remove_unused_categories()  # type: ignore[arg-type]
    if levels is not None:
        categories = categories.set_categories(np.ravel(levels))
    return categories if labels is None else renamed(categories, np.ravel(labels).tolist())


def level_names(x: pd.Categorical) -> list[str]:
    """The levels of a factor as R spells them: 2 for 2.0, and TRUE for True."""
    return [str(v).upper() if isinstance(v, bool) else r_label(v) for v in x.categories.tolist()]


def renamed(x: pd.Categorical, names: list[str]) -> pd.Categorical:
    """A factor with new names for its levels."""
    return x.rename_categories(dict(zip(x.categories, names, strict=True)))


def _relevel(x: pd.Categorical, ref: str) -> pd.Categorical:
    x = factor(x)
    names = level_names(x)
    if ref not in names:
        raise ValueError(f"ref must be one of the levels {names}, but got {ref!r}")
    return renamed(x, names).reorder_categories(sorted(names, key=lambda name: name != ref))


def _as_numeric(x: ArrayLike | pd.Categorical) -> Array:
    return level_numbers(x) if isinstance(x, pd.Categorical) else np.asarray(x, float)


def _poly(x: Array, degree: int = 1, raw: bool = False, *, memory: dict[str, Array]) -> Array:
    from formulaic.transforms import poly

    degree = count(degree, "degree")
    check_size(len(x) * degree, "degree")
    if raw:
        return np.power.outer(x, np.arange(1, degree + 1))
    if not memory and degree >= len(np.unique(x[~np.isnan(x)])):
        raise ValueError(f"a polynomial of degree {degree} needs more distinct values than that")
    return np.asarray(poly(x, degree, _state=memory))


def _scale(x: Array, center: bool = True, scale: bool = True, *, memory: dict[str, Array]) -> Array:
    x = x - memory.setdefault("center", np.nanmean(x, axis=0)) if center else x
    if scale and "scale" not in memory:
        memory["scale"] = np.sqrt(np.nansum(x**2, axis=0) / (np.sum(~np.isnan(x), axis=0) - 1))
    return x / memory["scale"] if scale else x


def _with_na_rm(statistic: Callable[[Array], object]) -> Callable[..., object]:
    def of(*parts: Array, na_rm: bool = False) -> object:
        if len(parts) != 1:
            raise ValueError("give one vector, as in max(c(x, y)); for each row, use pmin or pmax")
        x = np.asarray(parts[0], float)
        return statistic(x[~np.isnan(x)] if na_rm else x)

    return of


#: These remember what they learn from the data, so that a prediction transforms new data alike.
REMEMBERING: dict[str, Callable[..., object]] = {"poly": _poly, "scale": _scale}

FUNCTIONS: dict[str, Callable[..., object]] = {
    "I": lambda x: x,
    "offset": lambda x: x,
    "factor": factor,
    "as.factor": factor,
    "relevel": _relevel,
    "as.numeric": _as_numeric,
    "c": lambda *parts: np.hstack(parts),
    "cbind": lambda *parts: np.column_stack(parts),
    "ifelse": lambda test, yes, no: with_missing(np.where(test, yes, no), pd.isna(test)),
    "is.na": pd.isna,
    "log": lambda x, base=math.e: np.log(x) / np.log(base),
    "sd": _with_na_rm(lambda x: np.std(x, ddof=1)),
    "round": round_,
    "pmin": np.minimum,
    "pmax": np.maximum,
    **{name: getattr(np, name) for name in ["exp", "log10", "log1p", "log2", "sqrt", "abs"]},
    **{name: getattr(np, name) for name in ["sin", "cos", "tan", "asin", "atan", "floor"]},
    **{name: _with_na_rm(getattr(np, name)) for name in ["mean", "median", "sum", "min", "max"]},
}

CONSTANTS: dict[str, object] = {
    **dict.fromkeys(["TRUE", "True", "T"], True),
    **dict.fromkeys(["FALSE", "False", "F"], False),
    "pi": np.pi,
    "np": np,
}
