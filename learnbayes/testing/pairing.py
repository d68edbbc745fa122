"""Pair R's variables, or the parts of its lists, with Python's: by name, or else by value."""

import difflib
from collections.abc import Callable, Mapping

from learnbayes.testing.findings import reason_to_skip
from learnbayes.testing.tokens import is_common
from learnbayes.testing.values import Atoms, Value, common_spelling, python_name


def _is_common_value(value: Value) -> bool:
    """Whether a value is one or two common numbers, truth values or words."""
    if not isinstance(value, Atoms) or value.values.size > 2:
        return False
    return value.values.dtype != float or all(map(is_common, value.values.ravel().tolist()))


def pair_names(r_names: list[str], our_names: list[str]) -> dict[int, int]:
    """Pair the names that both sides have, as a dict from R's position to Python's.

    Names that are equal to the letter go first, then those that are equal in Python's spelling.
    """
    pairs: dict[int, int] = {}
    for spelling in (str, python_name, lambda name: python_name(name).removesuffix("_")):
        taken = set(pairs.values())
        free: dict[str, list[int]] = {}
        for j, name in reversed(list(enumerate(our_names))):
            if j not in taken:
                free.setdefault(spelling(name), []).append(j)
        for i, name in enumerate(r_names):
            if i not in pairs and (places := free.get(spelling(name))):
                pairs[i] = places.pop()
    return pairs


_SIMILAR_NAMES = 0.65  # a similarity that t and tt reach, and so do sd and std


def pair_renamed(
    r: Mapping[int, tuple[str, Value]], ours: Mapping[int, str], agree: Callable[[int, int], bool]
) -> dict[int, int]:
    """Pair R's names that Python lacks with Python's names that R lacks.

    `r` and `ours` hold the unpaired names by position, and ``agree(i, j)`` says whether two have
    the same value. Equal values are paired first. A name that is left over is paired with a similar
    name, so that the report can show how the values differ. A value as common as 1 or TRUE may be
    equal by chance, so for it a similar name wins over an equal value.
    """
    pairs: dict[int, int] = {}
    free = dict(ours)
    wanted = {
        i: entry for i, entry in r.items() if not (entry[1] is None or reason_to_skip(entry[1]))
    }

    def similarity(i: int, j: int) -> float:
        return difflib.SequenceMatcher(
            None, common_spelling(r[i][0]), common_spelling(ours[j])
        ).ratio()

    def most_alike(i: int, among: list[int]) -> int | None:
        return max(among, key=lambda j: similarity(i, j), default=None)

    for i in wanted:
        if (j := most_alike(i, [j for j in free if agree(i, j)])) is not None:
            pairs[i] = j
            del free[j]
    for i, (_, value) in wanted.items():
        is_sure = i in pairs and (
            similarity(i, pairs[i]) >= _SIMILAR_NAMES or not _is_common_value(value)
        )
        j = None if is_sure else most_alike(i, list(free))
        if j is not None and similarity(i, j) >= _SIMILAR_NAMES and not agree(i, j):
            pairs[i] = j
            del free[j]
    return pairs
