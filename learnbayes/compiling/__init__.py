"""Everything that knows of Numba. It holds no statistics, and a student can skip it."""

from learnbayes.compiling.decorator import compiled

__all__ = ["compiled"]
