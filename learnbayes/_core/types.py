"""Names for the kinds of value that the functions take and return."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from learnbayes import lazy_pandas as pd

if TYPE_CHECKING:
    import matplotlib.axes

Array: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Booleans: TypeAlias = NDArray[np.bool_]

#: An array as a loop on single numbers takes it: ``array.data``. Its items are Python's floats,
#: which are twice as quick to read and work with as NumPy's.
FloatView: TypeAlias = "memoryview[Any]"

#: A single number, or an array of them.
Numbers: TypeAlias = float | Array

#: A number, or any sequence of them. A dict stands for R's named vector.
Vector: TypeAlias = ArrayLike | Mapping[Any, float]

#: A 2-D array, nested lists, a DataFrame or a dict of columns.
Matrix: TypeAlias = ArrayLike | pd.DataFrame | Mapping[str, ArrayLike]

#: R's list: a mapping, a result, a Series or a DataFrame.
RList: TypeAlias = Union[Mapping[str, Any], "pd.Series[Any]", pd.DataFrame]

#: A user's function, which may take whatever R's ``...`` holds.
Function: TypeAlias = Callable[..., Any]

#: One panel of a figure. It is given as text, so that matplotlib is imported only to make a plot.
Axes: TypeAlias = "matplotlib.axes.Axes"
#: One panel, or an array of several.
Panels: TypeAlias = "Axes | NDArray[Any]"

#: The usual types of a single number. Testing for these is the quickest way to recognise one.
NUMBER_TYPES = frozenset({float, int, np.float64, np.int64})
