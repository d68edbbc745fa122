"""Check a covariance matrix, find its Cholesky factor, and make a normal draw from that."""

import numpy as np

from learnbayes._core.arguments import matrix
from learnbayes._core.types import Array
from learnbayes.compiling.registry import compiled_as


def cholesky(value: object, name: str, size: int | None = None) -> Array:
    """The lower triangular L with LLᵀ = `value`. A single number is a 1×1 matrix."""
    var = matrix(value, name)
    size = size or len(var)
    if var.shape != (size, size):
        raise ValueError(f"{name} must be a {size}×{size} matrix, but has shape {var.shape}")
    try:
        factor = np.linalg.cholesky(var.T)  # R reads the upper triangle
    except np.linalg.LinAlgError:
        message = f"{name} must be positive definite, as a covariance matrix is"
        raise ValueError(f"{message}, but is {var.tolist()}" if size <= 3 else message) from None
    if size > 1:
        check_symmetric(var, name)
    return np.asarray(factor, dtype=float)


def check_symmetric(var: Array, name: str) -> None:
    """Refuse a covariance matrix whose two triangles give correlations that differ by over 10⁻⁶."""
    sd = np.sqrt(np.abs(var.diagonal()))
    if (differs := np.abs(var - var.T) > 1e-6 * sd * sd[:, np.newaxis]).any():
        i, j = np.argwhere(differs)[0]
        raise ValueError(
            f"{name} must be symmetric, but has {var[i, j]:g} at ({i}, {j}) "
            f"and {var[j, i]:g} at ({j}, {i})"
        )


def _affine_by_entries(mean: Array, factor: Array, z: Array) -> Array:
    x = np.empty(len(z))
    for i in range(len(z)):
        move = 0.0
        for j in range(i + 1):
            move += factor[i, j] * z[j]
        x[i] = mean[i] + move
    return x


@compiled_as(_affine_by_entries)
def affine(mean: Array, factor: Array, z: Array) -> Array:
    """mean + Lz for a lower triangular L.

    Compiled code uses the plain loop above, as a call to BLAS would take most of a sampler's step.
    """
    x: Array = mean + factor.dot(z)
    return x
