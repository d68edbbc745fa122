"""Many of R's draws at once, by a method whose trials all take the same number of uint32s."""

from collections.abc import Callable
from typing import Any

import numpy as np

from learnbayes._core.types import Array, Function
from learnbayes.rbase.random.every_offset import EveryOffset
from learnbayes.rbase.random.reading_ahead import uint32s
from learnbayes.rbase.random.repeating import BATCH, FEW
from learnbayes.rbase.random.single_draws import SingleDraws
from learnbayes.rbase.random.standard import Stream

#: Fewer trials than this do not repay the arrays of an algorithm with many branches.
MANY_TRIALS = 500


def drawn_in_batches(
    stream: Stream,
    n: int,
    many: Callable[[int], Array],
    one: Callable[[], float],
    sizes: tuple[int, int] = (FEW, BATCH),
) -> Array:
    """n draws, where ``many(k)`` gives at most k, so that the stream never goes too far."""
    rest = out = np.empty(n)
    least, most = sizes
    with stream.lock:
        while rest.size >= least:
            batch = many(min(rest.size, most))
            rest[: batch.size], rest = batch, rest[batch.size :]
        for i in range(rest.size):
            rest[i] = one()
    return out


class AtOnce(SingleDraws):
    """A stream whose `until_accepted` gives n draws, so that the code for one draw gives n too.

    That code must call `until_accepted` once, and draw nothing else.
    """

    def __init__(self, stream: Stream, n: int) -> None:
        self.stream, self.n = stream, n

    def until_accepted(self, trial: Function, parameters: tuple[float, ...]) -> Any:
        """The accepted proposals among trials that start at even steps."""
        # Any uint32s will do to find how many a trial takes.
        _, (step,) = EveryOffset(np.ones(2, np.int64)).run(trial, np.zeros(1, np.int64), parameters)

        def accepted_among(k: int) -> Array:
            offsets = EveryOffset(uint32s(self.stream, k * step))
            proposals, _ = offsets.run(trial, step * np.arange(k), parameters)
            return proposals.compress(~np.isnan(proposals))

        def one() -> float:
            return self.stream.until_accepted(trial, parameters)

        return drawn_in_batches(
            self.stream, self.n, accepted_among, one, (MANY_TRIALS // 2, 3 * BATCH)
        )
