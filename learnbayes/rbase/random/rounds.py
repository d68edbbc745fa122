"""The standard draws that a sampler uses in each round, which it can ask for ahead of time.

``draw = stream.rounds(Normal(2), Uniform(1))`` says that a round takes two normals and then a
uniform. ``draw(k)`` then gives a k×2 and a k×1 array, in the order in which R's loop draws them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from learnbayes._core.types import Array


@dataclass(frozen=True)
class Uniform:
    """`count` uniforms between 0 and 1."""

    count: int


@dataclass(frozen=True)
class Normal:
    """`count` standard normals."""

    count: int


@dataclass(frozen=True)
class Gamma:
    """`count` gammas of scale 1, with one positive shape or a shape each."""

    count: int
    shape: float | Array


Part: TypeAlias = Uniform | Normal | Gamma

#: Takes a number of rounds k, and gives a k×count array for each part.
Rounds: TypeAlias = Callable[[int], list[Array]]


def split_columns(table: NDArray[Any], widths: Sequence[int]) -> list[NDArray[Any]]:
    """Cut a table into contiguous blocks of columns."""
    return [
        np.ascontiguousarray(table[:, end - width : end])
        for width, end in zip(widths, accumulate(widths), strict=True)
    ]
