"""Let one formula serve whole arrays under NumPy and single numbers under Numba.

`numba_bridge` says what each of these means for single numbers.
"""

from typing import Any

import numpy as np

from learnbayes._core.types import Function, Numbers


def where(condition: Any, yes: Numbers, no: Numbers) -> Numbers:
    """`yes` where the condition holds and `no` elsewhere."""
    if isinstance(condition, np.ndarray):
        return np.where(condition, yes, no)
    return yes if condition else no


def everywhere(condition: Any) -> Any:
    """Whether the condition holds throughout, so that a formula can skip a branch."""
    return condition.all() if isinstance(condition, np.ndarray) else condition


def sum_over(term: Function, parameters: tuple[Any, ...], data: tuple[Any, ...]) -> Numbers:
    """Σᵢ term(*parameters, *row i of the data columns).

    For many parameter values at once, the parameters are vectors and the columns n×1 matrices.
    """
    return np.add.reduce(term(*parameters, *data))


def map_over(term: Function, data: tuple[Any, ...]) -> Numbers:
    """The vector of term(*row i of the data columns). The columns must be arrays of one kind."""
    return term(*data)
