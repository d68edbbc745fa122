"""Turn a result that floating point cannot hold into an error that says so."""

import numpy as np

from learnbayes._core.types import Array


def check_representable(remedy: str, *results: Array) -> None:
    """Refuse results that hold an infinity or a NaN."""
    if not all(np.isfinite(values).all() for values in results):
        raise ValueError(f"the result is beyond the range of floating point; {remedy}")
