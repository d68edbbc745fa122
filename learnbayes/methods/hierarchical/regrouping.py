"""Rearrange tables of counts for the models."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import count, matrix, vector
from learnbayes._core.domains import FINITE, NON_NEGATIVE, check_representable, check_size
from learnbayes._core.labels import without_row_numbers
from learnbayes._core.named_array import with_names
from learnbayes._core.results import Result, result
from learnbayes._core.types import Array, Integers, Matrix
from learnbayes.rbase.vectors.collation import as_categorical

# The columns that careertraj_setup reads, and their places in sluggerdata.
_PLACES = {"Player": 0, "Age": 2, "AB": 4, "HR": 9, "SO": 12}


def regroup(data: Matrix, g: int) -> Array:
    """Add up the rows of a table in consecutive groups of g. Leftover rows join the last group.

    R: ``regroup``.

    Parameters
    ----------
    data : array_like or DataFrame
        The table.
    g : int
        The number of rows in a group.

    Returns
    -------
    ndarray
        A row of sums for each group.

    Examples
    --------
    >>> regroup([[1, 4], [0, 3], [2, 5], [1, 4], [3, 4]], 2)
    array([[ 1.,  7.],
           [ 6., 13.]])
    """
    table, g = matrix(data, "data"), count(g, "g")
    if g > len(table):
        raise ValueError(f"g must be at most the {len(table)} rows of data, but got {g}")
    with np.errstate(all="ignore"):
        sums = np.add.reduceat(table, np.arange(0, len(table) - g + 1, g))
    check_representable("rescale the data", sums)
    return with_names(sums)


@result
class Careers(Result):
    """Home runs by season: a row for each player, padded with zeros.

    Attributes
    ----------
    player_names : ndarray of str
        The players, sorted.
    y, n, x : ndarray
        The home runs, the at-bats that did not end in a strikeout, and the age.
    T : ndarray of int
        Each player's number of seasons with n above 0.
    N : int
        The number of players.
    """

    player_names: NDArray[np.str_]
    y: Array
    n: Array
    x: Array
    T: Integers
    N: int


def careertraj_setup(data: Matrix) -> Careers:
    """Arrange batting records by player and season, for a model of career trajectories.

    R: ``careertraj.setup``.

    Parameters
    ----------
    data : DataFrame
        A row for each season of each player, with the columns ``Player``, ``Age``, ``AB``, ``HR``
        and ``SO``. Without these names, they must stand where they do in ``sluggerdata``.

    Returns
    -------
    Careers
        ``player_names``, ``y``, ``n``, ``x``, ``T`` and ``N``.

    Examples
    --------
    >>> careers = careertraj_setup(data("sluggerdata"))
    >>> print(careers.player_names[0], careers.T[0], careers.y[0].sum())
    Aaron 23 755.0
    """
    players, *records = _batting_columns(data)
    domains = {"Age": FINITE, "AB": NON_NEGATIVE, "HR": NON_NEGATIVE, "SO": NON_NEGATIVE}
    age, at_bats, home_runs, strikeouts = (
        vector(record, f"column {name} of data", domain)
        for record, (name, domain) in zip(records, domains.items(), strict=True)
    )
    if (wrong := strikeouts > at_bats).any():
        raise ValueError(f"data has more strikeouts than at-bats in row {wrong.argmax()}")
    player, names = pd.Series(as_categorical(players)).factorize(sort=True)
    if player.min() < 0:
        raise ValueError(f"column Player of data has a missing value in row {player.argmin()}")

    seasons = np.bincount(player)
    check_size(3 * len(names) * int(seasons.max()), "data")
    played = np.arange(seasons.max()) < seasons[:, np.newaxis]
    order = player.argsort(kind="stable")
    y, n, x = np.zeros((3, *played.shape))
    y[played], n[played], x[played] = home_runs[order], (at_bats - strikeouts)[order], age[order]
    return Careers(np.array(names, dtype=str), y, n, x, (n > 0).sum(axis=1), len(names))


def _batting_columns(data: Any) -> list[pd.Series[Any]]:
    """The five columns by name, or else by their places, if no name says otherwise."""
    table = without_row_numbers(pd.DataFrame(data), "data")
    labels = [str(label).lower() for label in table.columns]
    found = {name: labels.index(name.lower()) for name in _PLACES if name.lower() in labels}
    missing = [name for name in _PLACES if name not in found]
    in_place = len(labels) > max(_PLACES.values()) and found.items() <= _PLACES.items()
    if missing and not in_place:
        raise ValueError(
            f"data lacks the column(s) {', '.join(missing)}; name them, or give the 13 "
            "columns of sluggerdata in their order"
        )
    return [table.iloc[:, place] for place in (_PLACES | found).values()]
