"""Read an argument as a plain array, and put its names back on a result.

Most functions here take three steps. They read the values with `entries` (any shape) or `variable`
(one vector), compute with NumPy, and name the result with `with_dimnames_of` or `names_by_axis`.

Numbers are floats, since NumPy's integers overflow and truncate in silence. Text is held in arrays
of objects, since NumPy's own text is cut to a fixed width.
"""

from collections.abc import Iterator, Mapping, Sequence, ValuesView
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import floats
from learnbayes._core.axis_names import AxisNames, as_axis_names
from learnbayes._core.labels import check_one_variable, dimnames_of, without_row_numbers
from learnbayes._core.named_array import NamedArray, unnamed, with_names
from learnbayes._core.printing import r_label
from learnbayes._core.types import NUMBER_TYPES, Array, Booleans


def entries(x: Any, name: str, mixed: bool = False) -> NDArray[Any]:
    """`x` as an array of its own shape: floats, truth values, or objects if it holds any text.

    As in R, numbers beside text become text, unless the array may be `mixed`. It may be the
    caller's own array, so it must not be modified.
    """
    x = unnamed(x)
    if type(x) is np.ndarray and x.dtype == float:
        return x
    if isinstance(x, pd.DataFrame):
        x = without_row_numbers(x, name).to_numpy()
    elif isinstance(x, Mapping):
        return entries(x.values(), name, mixed).T
    elif isinstance(x, Iterator | ValuesView):
        x = list(x)
    if type(x) in NUMBER_TYPES or (type(x) in (list, tuple) and set(map(type, x)) <= NUMBER_TYPES):
        return np.array(x, float)
    kind = x.dtype.kind if hasattr(x, "dtype") else "O"
    if kind == "b" and isinstance(x.dtype, np.dtype) and not np.ma.is_masked(x):
        return np.asarray(x)
    if kind not in "bOUT" or isinstance(x, range):  # it cannot hold text or truth values
        return floats(x, name)
    objects = np.array(x.tolist() if isinstance(x, np.ma.MaskedArray) else x, dtype=object)
    types = set(map(type, objects.flat))
    if any(issubclass(one, str) for one in types):
        return objects if mixed or types == {str} else as_text(objects)
    return objects.astype(bool) if types and types <= {bool, np.bool_} else floats(x, name)


def variable(x: object, name: str) -> NDArray[Any]:
    """The entries of one variable. A matrix is read by columns, but a data frame is refused."""
    array = entries(x, name)
    if not isinstance(x, np.ndarray):
        check_one_variable(x, array.shape, name)
    return array.ravel("F")


def keyed(values: Sequence[object], named: Mapping[str, object]) -> list[tuple[str, Any]]:
    """R's ``...`` as pairs of a keyword, which may be blank, and a value. None is left out."""
    pairs = [*(("", value) for value in values), *named.items()]
    return [pair for pair in pairs if pair[1] is not None]


def is_dict_of_columns(x: object) -> TypeGuard[Mapping[Any, Any]]:
    """Whether `x` is a dict that stands for a table. A dict of single values is a named vector."""
    return isinstance(x, Mapping) and any(map(np.ndim, x.values()))


def is_categorical(x: object) -> bool:
    """Whether `x` is a factor: a Categorical, or a Series or an index of one."""
    return isinstance(getattr(x, "dtype", None), pd.CategoricalDtype)


def level_numbers(x: Any) -> Array:
    """1 for a factor's first level, 2 for its second and so on, and NaN for a missing value."""
    codes = pd.Categorical(x).codes
    return np.where(codes < 0, np.nan, codes + 1.0)


def is_missing(array: NDArray[Any]) -> Booleans:
    """Which entries are NaN or None. Only an array of objects needs pandas to tell."""
    return np.asarray(pd.isna(array) if array.dtype == object else array != array)


def as_text(array: NDArray[Any]) -> NDArray[Any]:
    """Each entry as R spells it, and None where it is missing."""
    if array.dtype == object and set(map(type, array.flat)) == {str}:
        return array.astype(object)
    texts = np.array([*map(r_label, array.ravel().tolist())], object).reshape(array.shape)
    texts[is_missing(array)] = None
    return texts


def joined(arrays: Sequence[NDArray[Any]], axis: int = 0) -> NDArray[Any]:
    """Concatenate, making everything text if anything is."""
    if any(array.dtype == object for array in arrays):
        arrays = [as_text(array) for array in arrays]
    return np.concatenate(arrays, axis)


def checked_names(labels: object, size: int, name: str) -> AxisNames | None:
    """A user's names for `size` entries. Numbers stay numbers, so that they can be a prior's."""
    if labels is None:
        return None
    given = variable(labels, name)
    if given.size != size:
        raise ValueError(f"{name} must have {size} name(s), one for each, but has {given.size}")
    return as_axis_names(given)


def names_by_axis(x: object, ndim: int) -> list[AxisNames | None]:
    """The names, or None, for each axis of `x` when it is read with `ndim` axes.

    The names of a vector, and the keys of a dict of columns, go with the last axis.
    """
    labels = dimnames_of(x)
    return [*[None] * (ndim - len(labels)), *labels] if len(labels) <= ndim else [None] * ndim


def with_dimnames_of(x: object, array: NDArray[Any]) -> Any:
    """A new array of the shape of `x`, under the names of `x`; a single value comes unwrapped."""
    if array.ndim == 0:
        return array.item()
    labels = dimnames_of(x)
    if isinstance(x, Mapping) or len(labels) == array.ndim:
        return with_names(array, *labels, titles=titles_of(x))
    return with_names(array)


def titles_of(x: object) -> tuple[str, ...] | None:
    """The titles of the axes, if `x` is a table."""
    return x.titles if isinstance(x, NamedArray) else None
