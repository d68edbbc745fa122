"""Names for the kinds of value that the functions take and return."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from learnbayes import lazy_pandas as pd

Array: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Booleans: TypeAlias = NDArray[np.bool_]

#: What a loop reads number by number. ``array.data`` gives Python's floats, at twice the speed.
Floats: TypeAlias = "memoryview[Any]"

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

#: The types of a single number that need no conversion.
NUMBER_TYPES = frozenset({float, int, np.float64, np.int64})
