"""R's recycling: a short vector is repeated until it is as long as is needed."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def recycled(values: ArrayLike, size: int, name: str = "a vector") -> NDArray[Any]:
    """A new vector that repeats `values`, or cuts them, to `size`. A matrix is read by columns."""
    vector = np.asarray(values).ravel("F")
    if vector.size >= size:
        return vector[:size].copy()
    if vector.size == 0:
        raise ValueError(f"{name} is empty, so it cannot be repeated to length {size}")
    return vector[np.newaxis].repeat(-(-size // vector.size), axis=0).ravel()[:size]


def recycled_evenly(values: NDArray[Any], size: int, name: str) -> NDArray[Any]:
    """The same, where stopping part of the way through `values` would be a mistake."""
    if values.size != size and (values.size == 0 or size % values.size):
        raise ValueError(
            f"{name} has {values.size} value(s), which do not fill {size} places evenly; "
            "give one value, or one for each place"
        )
    return recycled(values, size)


def recycled_together(*vectors: ArrayLike) -> list[NDArray[Any]]:
    """Each vector recycled to the length of the longest. If one is empty, all are."""
    sizes = [np.size(vector) for vector in vectors]
    return [recycled(vector, max(sizes) if min(sizes) else 0) for vector in vectors]
