"""The stream whose draws are NumPy's."""

import numpy as np

from learnbayes._core.elementwise import everywhere
from learnbayes._core.types import Array, Numbers
from learnbayes.random.rounds import Gamma, Normal, Part, Rounds, split
from learnbayes.random.standard import Stream, recycled


class NumpyStream(Stream):
    """The standard draws of a NumPy `Generator`."""

    def __init__(self, generator: np.random.Generator) -> None:
        self._generator = generator

    def uniform(self, n: int) -> Array:
        return self._generator.random(n)

    def normal(self, n: int) -> Array:
        return self._generator.standard_normal(n)

    def gamma(self, n: int, shape: Numbers) -> Array:
        return self._generator.standard_gamma(recycled(shape, n), n)

    def log_gamma(self, n: int, shape: Numbers) -> Array:
        shape = recycled(shape, n)
        small = shape < 0.1
        # G(a) is distributed as G(a + 1)·U^(1/a), whose log cannot underflow (Stuart 1962).
        logs: Array = np.log(self.gamma(n, shape + small))
        if not everywhere(shape >= 0.1):
            with np.errstate(over="ignore"):
                logs -= small * self._generator.standard_exponential(n) / shape
        return logs

    def rounds(self, *parts: Part) -> Rounds:
        # Each kind of part has a generator of its own, so no kind shifts the draws of another.
        kinds = list(dict.fromkeys(map(type, parts)))
        seeds = self._generator.integers(2**63, size=(len(kinds[1:]), 2))
        generators = [self._generator, *map(np.random.default_rng, seeds)]
        widths = [[part.count for part in parts if type(part) is kind] for kind in kinds]
        shapes = [np.resize(part.shape, part.count) for part in parts if isinstance(part, Gamma)]
        shape = np.concatenate([np.empty(0), *shapes])
        if len(set(shape.tolist())) == 1:  # NumPy is quicker with a single shape
            shape = shape[0]

        def draw(k: int) -> list[Array]:
            blocks = {}
            for kind, generator, counts in zip(kinds, generators, widths, strict=True):
                size = k, sum(counts)
                if kind is Gamma:
                    table = generator.standard_gamma(shape, size)
                else:
                    table = (generator.standard_normal if kind is Normal else generator.random)(size)
                blocks[kind] = iter(split(table, counts))
            return [next(blocks[type(part)]) for part in parts]

        return draw
