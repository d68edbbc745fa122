"""Factorise matrices in compiled code. Numba's own `np.linalg` takes seconds to compile.

Near a singular matrix rounding decides the result, so that is left to Python.
"""

import math

import numpy as np

from learnbayes.compiling.overloading import Fallback, native
from learnbayes.compiling.registry import Floats


def dgesv(*pointers: object) -> None:
    """LAPACK's solver, which `machine_code` links to SciPy's."""


def dsyevr(*pointers: object) -> None:
    """LAPACK's symmetric eigenproblem, likewise."""


@native(np.float64, 2)
def cholesky_factor(a: Floats) -> Floats:
    """The lower triangular L with LLᵀ = a, of which it reads the lower triangle."""
    factor = np.zeros(a.shape)
    if a.shape[0] != a.shape[1] or len(a) == 0:
        raise Fallback
    for i in range(len(a)):
        for j in range(i + 1):
            rest = a[i, j]
            for k in range(j):
                rest -= factor[i, k] * factor[j, k]
            if not math.isfinite(a[j, i] + rest) or (i == j and not rest > 1e-8 * abs(a[i, i])):
                raise Fallback
            factor[i, j] = math.sqrt(rest) if i == j else rest / factor[j, j]
    return factor


@native(np.float64, 2)
def solution(a: Floats, b: Floats) -> Floats:
    """The x with ax = b. It solves for the inverse too, whose size shows if a is near singular."""
    n, k = b.shape
    if not 0 < n == a.shape[0] == a.shape[1]:
        raise Fallback
    lu, x, size = np.empty((n, n)), np.zeros((k + n, n)), 0.0  # LAPACK has them transposed
    for i in range(n):
        x[k + i, i] = 1
        for j in range(n):
            lu[j, i], size = a[i, j], size + abs(a[i, j])
        for j in range(k):
            x[j, i] = b[i, j]
    whole = np.empty(n + 3, np.int32)
    whole[0], whole[1] = n, k + n
    order, columns, info, pivots = whole.ctypes, whole[1:].ctypes, whole[2:], whole[3:].ctypes
    dgesv(order, columns, lu.ctypes, order, pivots, x.ctypes, order, info.ctypes)
    if info[0] or not math.isfinite(x.sum()):
        raise Fallback
    for entry in x[k:].flat:
        if not abs(entry) * size * n < 1e13:
            raise Fallback
    return x[:k].T


@native(np.float64, 2)
def eigensystem(a: Floats) -> Floats:
    """A row with the eigenvalues, rising, and then a row for each eigenvector, as in SciPy."""
    n = len(a)
    lower, found, work = a.T.copy(), np.empty((n + 1, n)), np.zeros(64 * n + 1)
    whole, letters = np.zeros(12 * n + 6, np.int32), np.empty(3, np.uint8)
    letters[0], letters[1], letters[2] = ord("V"), ord("A"), ord("L")
    whole[0], whole[1], whole[2] = n, 64 * n, 10 * n
    order, zero, info = whole.ctypes, work.ctypes, whole[4:]
    dsyevr(
        letters.ctypes, letters[1:].ctypes, letters[2:].ctypes, order, lower.ctypes, order, zero,
        zero, order, order, zero, whole[3:].ctypes, found.ctypes, found[1:].ctypes, order,
        whole[5:].ctypes, work[1:].ctypes, whole[1:].ctypes, whole[5 + 2 * n :].ctypes,
        whole[2:].ctypes, info.ctypes,
    )  # fmt: skip
    if info[0]:
        raise Fallback
    return found
