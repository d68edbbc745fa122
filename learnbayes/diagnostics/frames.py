"""Draws as a table, with a named column for each parameter."""

from collections.abc import Sequence

import pandas as pd

from learnbayes._core.arguments import count


def parameter_names(stem: str, count: int, given: Sequence[str] | None = None) -> list[str]:
    """The names given, if they tell `count` parameters apart; stem[0], stem[1], ... fill in."""
    names = [name or f"{stem}[{i}]" for i, name in enumerate(given or ())]
    if len(set(names)) == len(names) == count:
        return names
    return [f"{stem}[{i}]" for i in range(count)]


def after_burn_in(frame: pd.DataFrame, burn: int) -> pd.DataFrame:
    """All but the first `burn` rows."""
    burn = count(burn, "burn", minimum=0)
    if burn >= len(frame):
        raise ValueError(f"burn must be less than the {len(frame)} draws, but got {burn}")
    return frame.iloc[burn:]
