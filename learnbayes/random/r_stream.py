"""The stream whose draws are R's."""

import functools
import threading
from collections.abc import Mapping
from typing import Any

import numpy as np

from learnbayes._core.arguments import number
from learnbayes._core.compiling import accelerate, compilable
from learnbayes._core.domains import Domain
from learnbayes._core.pacing import paced
from learnbayes._core.types import Array, Function, Numbers
from learnbayes.random.algorithms import basic, gamma
from learnbayes.random.algorithms.basic import normal_from
from learnbayes.random.rounds import Gamma, Normal, Part, Rounds, split
from learnbayes.random.standard import Stream, recycled

__all__ = ["RStream", "normal_from"]

_SEEDS = Domain("between -2147483647 and 2147483647, as in R", -(2**31) + 1, 2**31 - 1)


class RStream(Stream):
    """R's random numbers, as a stream of your own."""

    def __init__(self, seed: float) -> None:
        word, words = int(number(seed, "seed", _SEEDS)), []
        for _ in range(675):
            word = (69069 * word + 1) % 2**32
            words.append(word)
        self.__setstate__({"bit_generator": "MT19937", "state": {"key": words[51:], "pos": 624}})

    def __getstate__(self) -> Mapping[str, Any]:
        with self._lock:
            return self._bits.state

    def __setstate__(self, state: Any) -> None:
        self._lock = threading.RLock()
        self._bits = np.random.MT19937(0)
        self._bits.state = state

    def give_back(self) -> None:
        """Undo the draw of the last uniform."""
        with self._lock:
            state = self._bits.state
            state["state"]["pos"] -= 1
            self._bits.state = state

    def uniform(self, n: int) -> Array:
        with self._lock:
            return np.maximum(self._bits.random_raw(n), 0.5) * 2.0**-32

    def normal(self, n: int) -> Array:
        u = self.uniform(2 * n)
        return normal_from(u[::2], u[1::2])

    def gamma(self, n: int, shape: Numbers) -> Array:
        return self._each(gamma.gamma, n, recycled(shape, n))

    def log_gamma(self, n: int, shape: Numbers) -> Array:
        return self._each(gamma.log_gamma, n, recycled(shape, n))

    def rounds(self, *parts: Part) -> Rounds:
        if any(isinstance(part, Gamma) for part in parts):
            return functools.partial(self._rounds_in_turn, parts)
        return functools.partial(self._rounds_at_once, parts)

    def _rounds_at_once(self, parts: tuple[Part, ...], k: int) -> list[Array]:
        widths = [part.count * (1 + isinstance(part, Normal)) for part in parts]
        blocks = split(self.uniform(k * sum(widths)).reshape(k, sum(widths)), widths)
        return [
            normal_from(u[:, ::2], u[:, 1::2]) if isinstance(part, Normal) else u
            for part, u in zip(parts, blocks, strict=True)
        ]

    def _rounds_in_turn(self, parts: tuple[Part, ...], k: int) -> list[Array]:
        columns = np.concatenate([np.resize(_column_code(p), p.count) for p in parts], dtype=float)
        table = np.empty((k, columns.size))
        fill = accelerate(gamma.fill_rounds, seconds=table.size * 2e-6)
        with self._lock:
            for rows in paced(k, columns.size):
                fill(self._bits, table[rows], columns)
        return split(table, [part.count for part in parts])

    def _each(self, draw: Function, n: int, parameter: Numbers) -> Array:
        out = np.empty(n)
        values = np.broadcast_to(parameter, n)
        fill = accelerate(_fill, draw, seconds=n * 2e-6)
        with self._lock:
            for part in paced(n, 1):
                fill(self._bits, out[part], values[part])
        return out


@compilable
def _fill(draw: Function, bits: np.random.MT19937, out: Array, values: Array) -> None:
    for i in range(len(out)):
        out[i] = draw(bits, float(values[i]))


def _column_code(part: Part) -> Numbers:
    if isinstance(part, Gamma):
        return part.shape
    return gamma.NORMAL if isinstance(part, Normal) else gamma.UNIFORM
