"""Run the samplers' own loops on a user's compiled log density."""

import time
import weakref
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from learnbayes.compiling.deciding import COMPILING, Candidate
from learnbayes.compiling.overloading import Unsupported
from learnbayes.compiling.registry import Function


class _Density(Candidate):
    def translate(self, roots: Sequence[object]) -> Any:
        from learnbayes.compiling import kernels

        return kernels.for_log_density(roots)


class _JittedDensity(_Density):
    def warn(self, reason: Unsupported) -> None:
        """Say nothing: Numba compiles the function itself, even if the sampler is in Python."""


# The kernels of each function last from one call of a sampler to the next.
_candidates: weakref.WeakKeyDictionary[Function, Candidate] = weakref.WeakKeyDictionary()


class LogDensity:
    """``function(*args, **kwargs)`` as a function of the `point` among these, like `in_python`.

    The function has the decorator `compiled`, or was made by ``numba.njit``.
    """

    def __init__(
        self,
        function: Any,
        point: object,
        args: Sequence[object],
        kwargs: Mapping[str, object],
        in_python: Function,
    ) -> None:
        self.is_jitted = hasattr(function, "nopython_signatures")
        self.function = function if self.is_jitted else function.__wrapped__
        code = function.__wrapped__.__code__
        new = (_JittedDensity if self.is_jitted else _Density)(code, code.co_firstlineno)
        self.candidate = _candidates.setdefault(function, new)
        self.in_python, self.calls = in_python, 0
        if not args:  # the point is given by name, and comes first
            keyword = next(name for name, value in kwargs.items() if value is point)
            kwargs = {keyword: point, **kwargs}
        self.roots = " ".join(kwargs), *args, *kwargs.values()

    def _counted(self, point: object) -> Any:
        self.calls += 1
        return self.in_python(point)

    def loop(self, function: Function, evaluations: float) -> Function:
        """``function(log_density, data, ...)`` with those two fixed, and compiled if that pays.

        The calls of the result are expected to evaluate the density so many times in all.
        """
        candidate, may_compile = self.candidate, True
        # Python's seconds on batches that a kernel gave up, and on one row of the last batch.
        wasted, per_row = 0.0, np.inf
        end = np.inf if self.is_jitted else self.calls + evaluations

        def run(*args: Any) -> Any:
            nonlocal wasted, per_row, may_compile
            roots = self.function, function, *self.roots
            rows = max(len(x) for x in args if isinstance(x, np.ndarray))
            steps = max(end - self.calls, 0)
            call = candidate.call(roots, steps, args) if may_compile else None
            if call and (result := call.result(rows * per_row)):
                may_compile = not call.is_slower
                return result[0]
            calls, began = self.calls, time.process_time()
            value = function(self._counted, (), *args)
            candidate.timed(self.calls - calls, seconds := time.process_time() - began)
            per_row = np.inf if self.is_jitted else seconds / rows
            if call and (wasted := wasted + seconds) > COMPILING:
                candidate.warn(call.reason)
            return value

        return run
