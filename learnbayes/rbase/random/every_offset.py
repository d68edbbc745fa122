"""Run the code for one draw at many offsets in R's stream at once.

R's generator gives uint32s, and a draw uses up a number of them that is not known beforehand. So we
read a block of uint32s ahead, and work out the draw that would start at each offset in the block.
The code is that for a single draw, and each offset is an element of the arrays that it works on. As
in `elementwise`, offsets that disagree at an ``if`` are divided into two groups, which start again.
"""
# ruff: noqa: D102  (SingleDraws documents the draws)

import functools
import math
from array import array
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from learnbayes._core.elementwise import Disagreement, Elements
from learnbayes._core.types import Array, Function, Integers
from learnbayes.rbase.random.algorithms.basic import normals_from, uint32s, uniforms_from
from learnbayes.rbase.random.single_draws import Replay, SingleDraws

Parameters = tuple[object, ...]

#: From so many draws on, reading ahead pays.
MANY = 2000
# So many uint32s are read at a time.
_BLOCK = 2**16
# Working out a draw at every offset pays only if at least this share of them will be used.
_WORTH_A_TABLE = 0.025
# A branch of an algorithm that at most so many offsets take is quicker by single draws.
_RARE = 10


def fill_by_reading_ahead(
    draw: Function, stream: SingleDraws, out: Array, kinds: Sequence[Parameters], order: Integers
) -> Array:
    """Fill all but the last few entries of `out`, and return the part that is left to fill.

    Draw i has the parameters ``kinds[order[i]]``. Where it starts in the stream is known only once
    the draw before it has ended. So make each common kind of draw from every offset of a block, and
    then go from the end of one draw to the end of the next.
    """
    while out.size >= MANY:
        size = min(out.size, _BLOCK)  # all will be used, as every draw takes at least one
        block = uint32s(stream, size)
        offsets = EveryOffset(block, stream.rounding)
        values, ends = np.empty((len(kinds), size + 1)), np.full((len(kinds), size + 1), size + 1)
        counts = np.bincount(order[: size // 2])  # a draw takes about two uint32s
        for kind in np.flatnonzero(counts > _WORTH_A_TABLE * size).tolist():
            values[kind], ends[kind] = offsets.table(draw, kinds[kind])

        ends_of, starts, offset = [row.data for row in ends], array("q"), 0
        for kind in order[:size].tolist():
            starts.append(offset)
            offset = ends_of[kind][offset]
            if offset >= size:  # not in the table, so draw it singly: from the block, then beyond
                unread = iter(range(starts[-1], size))
                replayed = chain(map(block.item, unread), iter(stream.next_uint32, None)).__next__
                values[kind, starts[-1]] = draw(Replay(replayed, stream.rounding), *kinds[kind])
                if (offset := next(unread, size)) == size:
                    break
        made = len(starts)
        out[:made] = values[order[:made], starts]
        out, order = out[made:], order[made:]
    return out


class _BeyondTheBlock(Exception):
    """Every offset of a group has gone beyond the block."""


class EveryOffset(SingleDraws):
    """R's stream at the offsets `at` in a block of uint32s, so that each draw is an array of draws.

    A draw that cannot be made here is marked by an end beyond the block, and its value means
    nothing. That happens when it runs out of uint32s, and also when very few offsets take its
    branch of the algorithm.
    """

    follows_r = True
    at: Integers

    def __init__(self, block: Integers, rounding: bool) -> None:
        self.block, self.rounding = block, rounding
        self._tables: dict[object, tuple[Array, Integers]] = {}

    @np.errstate(all="ignore")
    def table(self, draw: Function, parameters: Parameters) -> tuple[Array, Integers]:
        """The value of the draw from each offset, the block's end included, and where it ends."""
        size = self.block.size + 1
        values, ends = np.zeros(size), np.full(size, size)
        groups = [np.arange(size)]
        while groups:
            self.at = group = groups.pop()
            try:
                values[group] = draw(self, *parameters)
                ends[group] = self.at
            except Disagreement as disagreement:
                halves = group.compress(disagreement.holds), group.compress(~disagreement.holds)
                groups += [half for half in halves if half.size > _RARE]
            except _BeyondTheBlock:
                pass
        return values, ends

    def until_accepted(self, trial: Function, parameters: Parameters) -> Any:
        """Follow each offset from one trial to the next, in a table of the trials.

        There is no table, and the draws are left to be made singly, if the offsets are few or if
        each has parameters of its own.
        """
        values, at = np.full(self.at.size, math.nan), np.full(self.at.size, self.block.size + 1)
        if at.size > _WORTH_A_TABLE * self.block.size and Elements not in map(type, parameters):
            left = np.arange(at.size)
            while left.size:
                values[left] = self._look_up(trial, *parameters)  # which moves `self.at` on
                at[left] = self.at
                left = left.compress(np.isnan(values[left]) & (self.at <= self.block.size))
                self.at = at[left]
        self.at = at
        return values.view(Elements)

    # The draws below are made once for the whole block, as groups start again so often.

    def next_uint32(self) -> Any:
        return self._take(self.block, 1)

    def next_uniform(self) -> Any:
        return self._take(self._uniforms, 1)

    def next_normal(self) -> Any:
        return self._take(self._normals, 2)

    def next_signed_normal(self) -> Any:
        z = self.next_normal()
        return z < 0, z

    def next_exponential(self) -> Any:
        return self._look_up(SingleDraws.next_exponential)

    def next_gamma(self, shape: float) -> Any:
        return self._look_up(SingleDraws.next_gamma, shape)

    @functools.cached_property
    def _uniforms(self) -> Array:
        return uniforms_from(self.block)

    @functools.cached_property
    def _normals(self) -> Array:
        return normals_from(self.block, np.roll(self.block, -1))

    def _take(self, values: Array | Integers, length: int) -> Any:
        if self.at[0] > self.block.size and self.at.min() > self.block.size:
            raise _BeyondTheBlock  # or a loop could reject the block's last uint32 for ever
        drawn, self.at = values.take(self.at, mode="clip"), self.at + length
        return drawn.view(Elements)

    def _look_up(self, draw: Function, *parameters: object) -> Any:
        at = self.at
        if (draw, parameters) not in self._tables:
            self._tables[draw, parameters] = self.table(draw, parameters)
        values, ends = self._tables[draw, parameters]
        self.at = ends.take(at, mode="clip")
        return values.take(at, mode="clip").view(Elements)
