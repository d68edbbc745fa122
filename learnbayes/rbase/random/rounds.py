"""The parts of the noise that a sampler uses in each round. See `Stream.rounds`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from learnbayes._core.types import Array

T = TypeVar("T", bound=np.generic)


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


def split(table: NDArray[T], widths: Sequence[int]) -> list[NDArray[T]]:
    """Cut a table into contiguous blocks of columns."""
    return [
        np.ascontiguousarray(table[:, end - width : end])
        for width, end in zip(widths, accumulate(widths), strict=True)
    ]
