"""Let one formula serve whole arrays under NumPy and single numbers under Numba.

`numba_bridge` says what each of these means for single numbers.
"""

from typing import Any

import numpy as np

from learnbayes._core.piecewise import amend
from learnbayes._core.types import Function, Numbers


def where(condition: Any, yes: Numbers, no: Numbers) -> Numbers:
    """`yes` where the condition holds and `no` elsewhere."""
    if isinstance(condition, np.ndarray):
        return np.where(condition, yes, no)
    return yes if condition else no


def everywhere(condition: Any) -> Any:
    """Whether the condition holds throughout, so that a formula can skip a branch."""
    if isinstance(condition, np.ndarray):
        return np.count_nonzero(condition) == condition.size  # several times quicker than all()
    return condition


def piecewise(condition: Any, yes: Function, no: Function, *args: Numbers) -> Numbers:
    """`branch` for formulas that do no harm outside their own case, which is quicker."""
    if type(condition) is not np.ndarray:
        return yes(*args) if condition else no(*args)
    holding = np.count_nonzero(condition)
    if holding in (0, condition.size):
        return yes(*args) if holding else no(*args)
    if condition.size < 200:
        return np.where(condition, yes(*args), no(*args))
    if 2 * holding > condition.size:
        return amend(yes(*args), ~condition, no, *args)
    return amend(no(*args), condition, yes, *args)


def sum_over(term: Function, parameters: tuple[Any, ...], data: tuple[Any, ...]) -> Numbers:
    """Σᵢ term(*parameters, *row i of the data columns).

    For m points at once each parameter is a vector of m, and a column that depends on the point
    is an n×m matrix.
    """
    if data[0].ndim == 2 or (parameters and type(parameters[0]) is np.ndarray):
        data = tuple(column.reshape(len(column), -1) for column in data)
    return np.add.reduce(term(*parameters, *data))


def map_over(term: Function, data: tuple[Any, ...]) -> Numbers:
    """The vector of term(*row i of the data columns). The columns must be arrays of one kind."""
    return term(*data)


def plain(value: Numbers) -> Numbers:
    """An array as it is, and a single number as a Python float."""
    return value if getattr(value, "ndim", 0) else float(value)
