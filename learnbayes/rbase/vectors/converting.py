"""The same values in another form."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, floats
from learnbayes._core.domains import Domain
from learnbayes._core.labels import entry_names_of, renumbered
from learnbayes._core.named_array import with_names
from learnbayes._core.printing import r_label
from learnbayes._core.types import Matrix, Vector
from learnbayes.rbase.vectors.combining import c
from learnbayes.rbase.vectors.factors import factor
from learnbayes.rbase.vectors.joining import data_frame
from learnbayes.rbase.vectors.reading import (
    entries,
    is_categorical,
    is_missing,
    level_numbers,
    names_by_axis,
    titles_of,
    with_dimnames_of,
)

_INTEGER = Domain("within ±2^53 to be an integer", -(2.0**53), 2.0**53)


def as_numeric(x: object) -> Any:
    """A new vector of floats, without names. Text is read as numbers.

    R: ``as.numeric``. As there, a factor gives the numbers of its levels, from 1.

    Examples
    --------
    >>> as_numeric(names(table([0.5, 2, 2])))
    array([0.5, 2. ])
    """
    if is_categorical(x):
        return level_numbers(x)
    values = floats(x, "x")
    return values.flatten("F") if values.ndim else values.item()


def as_integer(x: object) -> Any:
    """`as_numeric`, cut towards 0 to integers, which can index an array.

    R: ``as.integer``.

    Examples
    --------
    >>> as_integer([2.9, -2.9]).tolist()
    [2, -2]
    """
    if isinstance(x, float | int) and x in _INTEGER:  # as in the body of a loop
        return int(x)
    values = np.asarray(as_numeric(x))
    _INTEGER.check(values, "x")
    return values.astype(np.int64) if values.ndim else int(values)


def as_vector(x: object) -> Any:
    """A new vector without names. A matrix is read column by column.

    R: ``as.vector``.

    Examples
    --------
    >>> as_vector([[1, 2], [3, 4]])
    array([1., 3., 2., 4.])
    """
    return entries(x, "x").flatten("F")


def as_matrix(x: object) -> Any:
    """A new matrix, which takes ``[rows, columns]``. A vector becomes a column.

    R: ``as.matrix``.

    Examples
    --------
    >>> print(as_matrix(data("cancermortality"))[2, 1])
    3461.0
    """
    if isinstance(x, tuple) and hasattr(x, "__array__"):  # an mcmc_list, which stacks its chains
        return with_names(np.array(x), getattr(x, "names", None) or None)
    values = entries(x, "x")
    if values.ndim == 2:
        return with_dimnames_of(x, values.copy())
    return with_names(values.flatten("F")[:, np.newaxis], entry_names_of(x), None)


def as_data_frame(x: object) -> pd.DataFrame:
    """A new table, as `data_frame` makes it. A matrix without names gets the columns V1, V2, ...

    R: ``as.data.frame``. A `table` becomes a column for each variable, and the counts in Freq.

    Examples
    --------
    >>> as_data_frame([[1, 2], [3, 4]])
        V1   V2
    0  1.0  2.0
    1  3.0  4.0
    """
    if isinstance(x, Mapping) or titles_of(x) or np.ndim(x) != 2:  # type: ignore[arg-type]
        return data_frame(x)
    table = data_frame(x if isinstance(x, pd.DataFrame) else as_matrix(x))
    if names_by_axis(x, 2)[1] is None:
        table.columns = pd.Index([f"V{j + 1}" for j in range(table.shape[1])])
    return table


def as_factor(x: object) -> pd.Categorical[Any]:
    """`factor`, with the sorted values as its levels. A factor keeps all the levels that it has.

    R: ``as.factor``.

    Examples
    --------
    >>> as_factor(["pop", "milk", "pop"]).codes.tolist()
    [1, 0, 1]
    """
    return factor(x, levels(x))


def levels(x: Any) -> Any:
    """The names of a factor's groups, in order. Text counts as a factor; numbers give None.

    R: ``levels``. R's are always text. Here they are the factor's own values, so that
    ``f == levels(f)[0]`` finds the first group when the values are numbers too. Numbers have R's
    text as their names.

    Examples
    --------
    >>> levels(data("studentdata")["Drink"]).tolist()
    ['milk', 'pop', 'water']
    """
    if is_categorical(x):
        values = entries(x.dtype.categories, "x").copy()
        return values if values.dtype == object else with_names(values, values)
    return levels(factor(x)) if entries(x, "x").dtype == object else None


def unlist(x: object) -> Any:
    """The parts of a list, a dict or a result, joined by `c` into one vector.

    R: ``unlist``.

    Examples
    --------
    >>> unlist({"mu": 70, "sd": [3, 4]})
     mu sd1 sd2
     70   3   4
    """
    if isinstance(x, Mapping | pd.DataFrame):
        return c(*(c(**{r_label(name): unlist(part)}) for name, part in x.items()))
    return c(*map(unlist, x)) if isinstance(x, list | tuple) else c(x)


def is_na(x: object) -> Any:
    """Whether each entry is missing, be it a number, text or a level of a factor.

    R: ``is.na``. For R's ``!is.na(x)``, write ``~is_na(x)``.

    Examples
    --------
    >>> import numpy as np
    >>> is_na([1, np.nan, 3]), is_na(["pop", None])
    (array([False,  True, False]), array([False,  True]))
    """
    missing = np.array(is_missing(entries(x, "x", mixed=True)))
    # A truth value of NumPy's, since ~ turns Python's True into -2.
    return with_dimnames_of(x, missing) if missing.ndim else missing[()]


def na_omit(object: Any) -> Any:
    """A copy without the entries, or the rows, that have a missing value.

    R: ``na.omit``.

    Examples
    --------
    >>> import numpy as np
    >>> na_omit([1, np.nan, 3])
    array([1., 3.])
    """
    if isinstance(object, pd.DataFrame):
        return renumbered(object.dropna())
    if is_categorical(object):
        return pd.Categorical(object).dropna()
    values = np.atleast_1d(entries(object, "object"))
    complete = ~is_missing(values).any(axis=tuple(range(1, values.ndim)))
    return with_dimnames_of(object, values.copy())[complete]


def signif(x: Vector | Matrix, digits: int = 6) -> Any:
    """Round to a number of significant digits.

    R: ``signif``.

    Examples
    --------
    >>> signif([0.012345, 987.65], 2).tolist()
    [0.012, 990.0]
    """
    values, digits = floats(x, "x"), count(digits, "digits")
    with np.errstate(all="ignore"):
        power = digits - 1 - np.floor(np.log10(abs(values)))
        scale = 10 ** abs(power)  # exact, which a power below 1 is not
        rounded = np.where(
            power > 0, np.rint(values * scale) / scale, np.rint(values / scale) * scale
        )
    signified = with_dimnames_of(
        x, np.where(np.isfinite(rounded) & (digits <= 15), rounded, values)
    )
    return data_frame(signified) if isinstance(x, pd.DataFrame) else signified
