"""Make a draw from many places in a block of R's words at once, by the code for one draw.

Each place is an element of the arrays that the code works on. As in `elementwise`, places that
disagree at an ``if`` are divided, and start again.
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

#: A draw that starts at a smaller share of the places is quicker made singly.
WORTH_A_TABLE = 0.025


class _OutOfWords(Exception):
    """Every place of a group has gone beyond the block."""


class EveryPlace(SingleDraws):
    """R's stream at the places `at` in a block of words, so that each draw is an array of draws.

    A draw that ends beyond the block was not made, and its value means nothing. So ends one on a
    path through its algorithm that no more than `rare` places take, as that is not worth an array.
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
        """The value of the draw from each start, and the place where it ends."""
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
            except _OutOfWords:
                pass
        return values, ends

    def table(self, draw: Function, parameters: Parameters) -> tuple[Array, Integers]:
        """`run` from every place, and from the block's end."""
        return self.run(draw, np.arange(self.block.size + 1), parameters)

    def until_accepted(self, trial: Function, parameters: Parameters) -> Any:
        """Follow each place from one trial to the next. Few places are left to single draws."""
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

    def next_word(self) -> Any:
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
            raise _OutOfWords  # or a loop could reject the block's last word for ever
        drawn, self.at = values.take(self.at, mode="clip"), self.at + length
        return drawn.view(Elements)

    def _look_up(self, draw: Function, *parameters: object) -> Any:
        at = self.at
        if (draw, parameters) not in self._tables:
            self._tables[draw, parameters] = self.table(draw, parameters)
        values, ends = self._tables[draw, parameters]
        self.at = ends.take(at, mode="clip")
        return values.take(at, mode="clip").view(Elements)
