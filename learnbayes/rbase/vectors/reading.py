"""Read a value as R holds it, with its names apart, and put names back on a result.

Numbers are floats, since NumPy's integers overflow and truncate in silence. Text is held in arrays
of objects, since NumPy's own text is cut to a fixed width.
"""

import functools
from collections.abc import Iterator, Mapping, Sequence, ValuesView
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from learnbayes._core.arguments import floats
from learnbayes._core.labels import NamedVector, as_labels, check_one_variable, without_row_numbers
from learnbayes._core.printing import r_label
from learnbayes._core.types import NUMBER_TYPES, Array
from learnbayes.rbase.vectors.named_types import NamedMatrix, NamedSeries

Labels = Sequence[Any] | NDArray[Any] | pd.Index | None


def cells(x: Any, name: str) -> NDArray[Any]:
    """`x` as an array of its own shape: floats, truth values, or objects if it holds any text.

    The array may be the caller's own.
    """
    if type(x) is np.ndarray and x.dtype == float:
        return x
    if isinstance(x, pd.Series) and x.dtype == float:
        return x.to_numpy()
    if isinstance(x, pd.DataFrame):
        x = without_row_numbers(x, name).to_numpy()
    elif isinstance(x, Mapping):
        return cells(x.values(), name).T
    elif isinstance(x, Iterator | ValuesView):
        x = list(x)
    if type(x) in NUMBER_TYPES or (type(x) in (list, tuple) and set(map(type, x)) <= NUMBER_TYPES):
        return np.array(x, float)
    kind = x.dtype.kind if hasattr(x, "dtype") else "i" if isinstance(x, range) else "O"
    if kind == "b" and isinstance(x.dtype, np.dtype) and not np.ma.is_masked(x):
        return np.asarray(x)
    if kind not in "bOUT":
        return floats(x, name)
    objects = np.array(x.tolist() if isinstance(x, np.ma.MaskedArray) else x, dtype=object)
    types = set(map(type, objects.flat))
    if any(issubclass(one, str) for one in types):
        return objects
    return objects.astype(bool) if types and types <= {bool, np.bool_} else floats(x, name)


def entries(x: object, name: str) -> NDArray[Any]:
    """`cells` of one type: as in R, numbers beside text become text."""
    array = cells(x, name)
    return as_text(array) if array.dtype == object else array


def variable(x: object, name: str) -> NDArray[Any]:
    """The entries of one variable. A matrix is read by columns, but a table's are not pooled."""
    array = entries(x, name)
    check_one_variable(x, array.shape, name)
    return array.ravel("F")


def is_categorical(x: object) -> bool:
    """Whether `x` is a factor: a Categorical, or a Series or an index of one."""
    return isinstance(getattr(x, "dtype", None), pd.CategoricalDtype)


def level_numbers(x: Any) -> Array:
    """1 for a factor's first level, 2 for its second and so on, and NaN for a missing value."""
    codes = pd.Categorical(x).codes
    return np.where(codes < 0, np.nan, codes + 1.0)


def as_text(array: NDArray[Any]) -> NDArray[Any]:
    """Each entry as R spells it, and None where it is missing."""
    if pd.api.types.infer_dtype(array.ravel(), skipna=False) == "string":
        return array.astype(object)
    texts = np.array([*map(r_label, array.ravel().tolist())], object).reshape(array.shape)
    texts[pd.isna(array)] = None
    return texts


def joined(arrays: Sequence[NDArray[Any]], axis: int = 0) -> NDArray[Any]:
    """Concatenate, making everything text if anything is."""
    if any(array.dtype == object for array in arrays):
        arrays = [as_text(array) for array in arrays]
    return np.concatenate(arrays, axis)


def recycled(vector: NDArray[Any], size: int, name: str) -> NDArray[Any]:
    """A new vector of `size` entries that repeats `vector` a whole number of times."""
    if vector.size == size:
        return vector.copy()
    if vector.size == 0 or size % vector.size:
        raise ValueError(
            f"{name} has {vector.size} value(s), which do not fill {size} places evenly; "
            "give one value, or one for each place"
        )
    return np.tile(vector, size // vector.size)


def axis_labels(x: object) -> list[Labels]:
    """The names along each axis of a vector or table that has any; otherwise an empty list."""
    if isinstance(x, pd.DataFrame):
        x = without_row_numbers(x, "the table")
    if isinstance(x, pd.Series | pd.DataFrame):
        return [None if isinstance(axis, pd.RangeIndex) else axis for axis in x.axes]
    if isinstance(x, NamedVector):
        return [*[None] * (x.ndim - 1), x.names or None]
    return [list(x)] if isinstance(x, Mapping) else []


def entry_names(x: object) -> Labels:
    """The names of a vector's entries. Integers are row numbers, except on a table of counts."""
    if type(x) in NUMBER_TYPES or type(x) is np.ndarray:
        return None
    if isinstance(x, pd.Series) and x.index.dtype.kind in "iu" and x.name != "count":
        return None
    labels = axis_labels(x)
    return labels[0] if len(labels) == 1 else None


def as_index(labels: object, size: int, name: str) -> "pd.Index[Any] | None":
    """A user's names for `size` entries. Numbers stay numbers, so that they can be a prior's."""
    if labels is None:
        return None
    given = variable(labels, name)
    if given.size != size:
        raise ValueError(f"{name} must have {size} name(s), one for each, but has {given.size}")
    return pd.Index(as_labels(given) if given.dtype == float else given)


def labelled(array: NDArray[Any], *labels: object) -> Any:
    """A new array as a Series or a DataFrame if any axis has names, and otherwise as it is."""
    if array.ndim != len(labels) or array.ndim > 2 or all(one is None for one in labels):
        return array
    axes = [None if one is None else _index(one) for one in labels]
    if array.ndim == 1:
        return NamedSeries(array, axes[0], copy=False)
    return NamedMatrix(array, axes[0], axes[1], copy=False)


def _index(labels: Any) -> "pd.Index[Any]":
    if isinstance(labels, list | tuple) and len(labels) < 20 and set(map(type, labels)) == {str}:
        return _text_index(*labels).view()
    index: pd.Index[Any] = pd.Index(labels, copy=True)
    return index


@functools.lru_cache
def _text_index(*names: str) -> "pd.Index[Any]":
    """Making an index is slow, and a loop asks for the same few names again and again."""
    return pd.Index(names)


def like(x: object, array: NDArray[Any]) -> Any:
    """A new array of the shape of `x`, under the names of `x`; a single value comes unwrapped."""
    if array.ndim == 0:
        return array.item()
    return labelled(array, *(axis_labels(x) if array.ndim == 2 else [entry_names(x)]))
