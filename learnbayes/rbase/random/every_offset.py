"""Run the code for one draw at many offsets in R's stream at once.

R's generator gives uint32s, and a draw uses up a number of them that is not known beforehand. So we
read a block of uint32s ahead, and work out the draw that would start at each offset in the block.
The code is that for a single draw, and each offset is an element of the arrays that it works on. As
in `elementwise`, offsets that disagree at an ``if`` are divided into two groups, which start again.
"""
# ruff: noqa: D102  (SingleDraws documents the draws)

import functools
import math
from typing import Any

import numpy as np

from learnbayes._core.elementwise import Disagreement, Elements
from learnbayes._core.types import Array, Function, Integers
from learnbayes.rbase.random.algorithms.basic import normals_from, uniforms_from
from learnbayes.rbase.random.single_draws import SingleDraws

Parameters = tuple[object, ...]

#: Working out a draw at every offset pays only if at least this share of them will be used.
WORTH_A_TABLE = 0.025


class _BeyondTheBlock(Exception):
    """Every offset of a group has gone beyond the block."""


class EveryOffset(SingleDraws):
    """R's stream at the offsets `at` in a block of uint32s, so that each draw is an array of draws.

    A draw that cannot be made here is marked by an end beyond the block, and its value means
    nothing. That happens when it runs out of uint32s, and also when at most `rare` offsets take its
    branch of the algorithm, since so few are quicker made one by one.
    """

    follows_r = True
    at: Integers

    def __init__(self, block: Integers, rounding: bool = False, rare: int = 0) -> None:
        self.block, self.rounding, self.rare = block, rounding, rare
        self._tables: dict[object, tuple[Array, Integers]] = {}

    @np.errstate(all="ignore")
    def run(
        self, draw: Function, starts: Integers, parameters: Parameters
    ) -> tuple[Array, Integers]:
        """The value of the draw from each start, and the offset where it ends."""
        values, ends = np.zeros(starts.size), np.full(starts.size, self.block.size + 1)
        groups = [np.arange(starts.size)]
        while groups:
            group = groups.pop()
            self.at = starts[group]
            try:
                values[group] = draw(self, *parameters)
                ends[group] = self.at
            except Disagreement as disagreement:
                halves = group.compress(disagreement.holds), group.compress(~disagreement.holds)
                groups += [half for half in halves if half.size > self.rare]
            except _BeyondTheBlock:
                pass
        return values, ends

    def table(self, draw: Function, parameters: Parameters) -> tuple[Array, Integers]:
        """`run` from every offset, and from the block's end."""
        return self.run(draw, np.arange(self.block.size + 1), parameters)

    def until_accepted(self, trial: Function, parameters: Parameters) -> Any:
        """Follow each offset from one trial to the next. Few offsets are left to single draws."""
        values, at = np.full(self.at.size, math.nan), np.full(self.at.size, self.block.size + 1)
        if self.at.size > WORTH_A_TABLE * self.block.size and Elements not in map(type, parameters):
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
