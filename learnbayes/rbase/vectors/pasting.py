"""Write values as text."""

import math
import re
import reprlib
from typing import Any

import numpy as np

from learnbayes._core.domains import check_size
from learnbayes._core.printing import r_label, r_number
from learnbayes._core.recycling import recycled
from learnbayes.rbase.vectors.reading import as_text, entries, variable

_FIELD = re.compile(r"%[-+ #0]*\d*(?:\.\d+)?(.?)")


def paste(*values: object, sep: str = " ", collapse: str | None = None) -> Any:
    """Join values into text, entry by entry, with numbers written as R writes them.

    R: ``paste``.

    Parameters
    ----------
    *values : scalar or array-like
        What to join. Shorter vectors are repeated.
    sep : str
        What goes between the values.
    collapse : str, optional
        Join the results too, with this between them.

    Returns
    -------
    str or ndarray
        A str if there is one result.

    Examples
    --------
    >>> paste("beta", 2.0)
    'beta 2'
    >>> paste("p", [0.1, 0.25], sep="=")
    array(['p=0.1', 'p=0.25'], dtype=object)
    """
    if not isinstance(sep, str) or not isinstance(collapse, str | None):
        raise TypeError(f"sep and collapse must be text, but got {sep!r} and {collapse!r}")
    columns = [[*map(_spelled, _listed(value))] for value in values]
    size = max(map(len, columns), default=0)
    texts = [*map(sep.join, _rows([column or [""] for column in columns], size))]
    return _unwrapped(texts) if collapse is None else collapse.join(texts)


def paste0(*values: object, collapse: str | None = None) -> Any:
    """`paste` with nothing between the values.

    R: ``paste0``.

    Examples
    --------
    >>> paste0("x", [1, 2], collapse=" + ")
    'x1 + x2'
    """
    return paste(*values, sep="", collapse=collapse)


def sprintf(fmt: str, *values: object) -> Any:
    """Write values into the fields of a format such as ``"%.2f"``, entry by entry.

    R: ``sprintf``. The fields are %d, %i, %f, %e, %E, %g, %G and %s, and %% is a percent sign.

    Examples
    --------
    >>> sprintf("%d draws: %.1f%%", 1000, 23.46)
    '1000 draws: 23.5%'
    """
    if not isinstance(fmt, str):
        raise TypeError(f"fmt must be one piece of text, but got {fmt!r}")
    fields = [field[0] for field in _FIELD.finditer(fmt) if field[0] != "%%"]
    if len(fields) != len(values):
        raise ValueError(f"fmt has {len(fields)} field(s), but there are {len(values)} value(s)")
    columns = [*map(_formatted, fields, map(_listed, values))]
    plain = _FIELD.sub(lambda field: "%%" if field[0] == "%%" else "%s", fmt)
    size = max(map(len, columns), default=1) if all(columns) else 0
    return _unwrapped([plain % row for row in (_rows(columns, size) if columns else [()])])


def _formatted(field: str, values: list[Any]) -> list[str]:
    """Each value as one field, such as %.2f, writes it."""
    if field[-1] == "s":
        return [field % _spelled(entry) for entry in values]
    if field[-1] not in "difeEgG" or not set(map(type, values)) <= {float, int, bool}:
        raise ValueError(f"{field} in fmt cannot write {reprlib.repr(values)}; use %s")
    if field[-1] in "di" and (broken := [x for x in values if x % 1 > 0]):
        raise ValueError(f"{field} in fmt is for whole numbers, but got {broken[0]}; use %f or %g")
    # NA and Inf are words, for which only the width and the alignment of the field hold.
    as_word = re.sub(r"[+ #]|(?<=%)0|\.\d+", "", field[:-1]) + "s"
    return [field % x if math.isfinite(x) else as_word % _spelled(x) for x in values]


def cat(*values: object, sep: str = " ") -> None:
    r"""Print values with `sep` between them, numbers to 7 digits.

    R: ``cat``. As there, a line end is added only if `sep` holds one.

    Examples
    --------
    >>> cat("mean:", 2 / 3, "\n")
    mean: 0.6666667
    """
    if not isinstance(sep, str):
        raise TypeError(f"sep must be text, but got {sep!r}")
    # As in R, an empty vector still gets its separator, and so does a None that comes first.
    words = [
        r_number(entry) if isinstance(entry, float) and entry == entry else _spelled(entry)
        for i, value in enumerate(values)
        if value is not None or i == 0
        for entry in _listed(value) or [""]
    ]
    print(sep.join(words), end="\n" if "\n" in sep else "")


def as_character(x: object) -> Any:
    """Values as text, with numbers to 15 digits as R writes them. What is missing is None.

    R: ``as.character``.

    Examples
    --------
    >>> as_character([1, 0.1 + 0.2, 1e5])
    array(['1', '0.3', '1e+05'], dtype=object)
    """
    return _unwrapped(as_text(variable(x, "x")).tolist())


def _listed(value: object) -> list[Any]:
    """The entries of an argument, by columns, with numbers still numbers."""
    if isinstance(value, str):
        return [value]
    return [] if value is None else [*entries(value, "each value", mixed=True).ravel("F").tolist()]


def _spelled(entry: object) -> str:
    return "NA" if entry is None or entry != entry else r_label(entry)


def _rows(columns: list[list[str]], size: int) -> "zip[tuple[str, ...]]":
    """The first `size` rows of the columns, with short ones repeated."""
    check_size(size * len(columns), "the text")
    return zip(*(recycled(np.array(column, object), size) for column in columns), strict=True)


def _unwrapped(texts: list[Any]) -> Any:
    """One text as a str, and any other number of them as an array."""
    return texts[0] if len(texts) == 1 else np.array(texts, object)
