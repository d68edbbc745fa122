"""Open the stored results of 0.2.0, in which some named vectors and matrices were in pandas."""

from typing import Any

from learnbayes import lazy_pandas as pd
from learnbayes._core.named_array import NamedArray


class OnceInPandas:
    """For a result that holds no pandas object today. Any in a pickle becomes a NamedArray."""

    def __setstate__(self, parts: dict[str, Any]) -> None:
        for name, part in parts.items():
            in_pandas = isinstance(part, pd.Series | pd.DataFrame)
            vars(self)[name] = NamedArray(part, *part.axes) if in_pandas else part
