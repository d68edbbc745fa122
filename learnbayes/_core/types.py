"""Names for the kinds of value that the functions take and return."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, Union

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]

#: A float for single numbers and an array otherwise.
Numbers: TypeAlias = Any

#: A number, or any sequence of them. A dict stands for R's named vector.
Vector: TypeAlias = ArrayLike | Mapping[Any, Any]

#: A 2-D array, nested lists or a DataFrame, read by column position.
Matrix: TypeAlias = ArrayLike | pd.DataFrame

#: R's list: a mapping, a result, a Series or a DataFrame.
RList: TypeAlias = Union[Mapping[str, Any], "pd.Series[Any]", pd.DataFrame]

Function: TypeAlias = Callable[..., Any]
