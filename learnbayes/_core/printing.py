"""Lay values out as R prints them, with long arrays abridged."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd

#: The names along an axis, if it has any.
Labels: TypeAlias = "Sequence[Any] | NDArray[Any] | pd.Index[Any] | None"

_WIDTH = 80
_GAP = "..."
# Longer vectors and tables show their two ends only.
_MOST_VALUES, _MOST_LINES, _ENDS = 200, 64, 5


def r_text(value: Any, prefix: str = "") -> str:
    """R's printed form of a number, an array, a Series, a DataFrame or a mapping."""
    if value is None:
        return "NULL"
    if isinstance(value, Mapping):
        tags = ((f"{prefix}${key}", item) for key, item in value.items())
        return "\n".join(f"{tag}\n{r_text(item, tag)}\n" for tag, item in tags)
    if isinstance(value, pd.Series):
        return _named_vector(value.to_numpy(), value.index)
    if isinstance(value, pd.DataFrame):
        return _data_frame(value)
    if any(getattr(value, "axis_names", ())):
        return repr(value)
    return array_text(np.asarray(value), [None] * np.ndim(value))


def r_numbers(numbers: Sequence[float], digits: int = 7) -> list[str]:
    """Numbers in one format: the fewest decimals that show each to `digits` significant digits.

    Scientific notation is used only when it is narrower.
    """
    finite = [x for x in numbers if math.isfinite(x)] or [0.0]
    parts = [f"{abs(x):.{digits - 1}e}".split("e") for x in finite]
    # For each number: the decimals that it needs in scientific notation, and its power of ten.
    needed = [(len(mantissa.rstrip("0")[2:]), int(power)) for mantissa, power in parts]
    fixed = f".{max(0, *(decimals - power for decimals, power in needed))}f"
    scientific = f".{max(decimals for decimals, _ in needed)}e"
    style = min(fixed, scientific, key=lambda s: max(len(format(x + 0.0, s)) for x in finite))
    # Adding 0.0 turns −0 into 0.
    words = {"nan": "NaN", "inf": "Inf", "-inf": "-Inf"}
    return [words.get(text, text) for text in (format(x + 0.0, style) for x in numbers)]


def r_number(number: float, digits: int = 7) -> str:
    """One number, in the format of `r_numbers`."""
    return r_numbers([number], digits)[0]


def padded(cells: Sequence[str], align: Callable[[str, int], str] = str.rjust) -> list[str]:
    """Cells filled out to the width of the widest."""
    width = max(map(len, cells), default=0)
    return [align(cell, width) for cell in cells]


def r_label(label: object) -> str:
    """A name or a single value as R spells it, with a number to 15 significant digits."""
    if not isinstance(label, float):
        return str(label).upper() if isinstance(label, bool | np.bool_) else str(label)
    text = f"{label + 0.0:.15g}"
    # Only a run of zeros, an exponent, inf or nan can make R's spelling differ from Python's.
    return r_number(label, 15) if "000" in text or "e" in text or "n" in text else text


def percent_labels(probs: Iterable[float]) -> list[str]:
    """R's names for quantiles, such as "2.5%": to 7 digits, never in scientific notation."""
    return [np.format_float_positional(100 * p, 7, False, False, "-") + "%" for p in probs]


def _cells(values: NDArray[Any], quote: str = "") -> list[str]:
    """Each value of a vector as text. Text itself is put between the `quote` marks."""
    if values.dtype.kind == "f":
        return r_numbers(values.tolist())
    if values.dtype.kind in "biu":
        return [str(value).upper() for value in values.tolist()]
    missing = "NA" if quote else "<NA>"
    return [missing if value is None else f"{quote}{value}{quote}" for value in values.tolist()]


def _positions_shown(length: int, most: int) -> list[int]:
    """All the positions, or only those at the two ends if there are more than `most`."""
    return list(range(length)) if length <= most else [*range(_ENDS), *range(length)[-_ENDS:]]


def _with_gap(cells: list[str], length: int) -> list[str]:
    """The cells, with "..." between the two ends if they stand for a greater `length`."""
    return cells if len(cells) == length else [*cells[:_ENDS], _GAP, *cells[_ENDS:]]


def _vector(values: NDArray[Any]) -> str:
    """A vector without names. Each line starts with the position of its first value, from 1."""
    if values.size == 0:
        return "numeric(0)"
    kept = _positions_shown(values.size, _MOST_VALUES)
    cells = _cells(values[kept], quote='"')
    align = str.rjust if values.dtype.kind in "fbiu" else str.ljust
    width, margin = max(map(len, cells)), len(f"[{values.size}]")
    across = max(1, (_WIDTH - margin) // (width + 1))
    runs = [range(len(kept))] if len(kept) == values.size else [range(_ENDS), range(-_ENDS, 0)]
    lines: list[str] = []
    for run in runs:
        if lines:
            lines.append(_GAP)
        for start in range(0, len(run), across):
            position = f"[{kept[run[start]] + 1}]".rjust(margin)
            shown = [align(cells[i], width) for i in run[start : start + across]]
            lines.append(" ".join([position, *shown]))
    return "\n".join(lines)


def _named_vector(values: NDArray[Any], labels: Labels) -> str:
    if labels is None or not values.size:
        return _vector(values)
    kept = _positions_shown(len(values), _MOST_VALUES)
    names = _with_gap([r_label(labels[i]) for i in kept], len(values))
    return named_text(names, _with_gap(_cells(values[kept], quote='"'), len(values)))


def named_text(names: Sequence[str], cells: Sequence[str], gap: str = " ") -> str:
    """Cells under their names, all of one width, in as many pairs of lines as they need."""
    width = max(map(len, [*names, *cells]), default=0)
    across = max(1, _WIDTH // (width + len(gap)))
    return "\n".join(
        gap.join(text.rjust(width) for text in texts[start : start + across])
        for start in range(0, len(cells), across)
        for texts in (names, cells)
    )


def array_text(
    values: NDArray[Any], labels: Sequence[Labels], titles: Sequence[str] | None = None
) -> str:
    """A vector, matrix or array with `labels` along each axis. With `titles` it is a table."""
    if titles and values.dtype == float and (abs(values) < 1e15).all() and not (values % 1).any():
        values = values.astype(int)  # a count is written out in full
    if values.ndim < 2:
        text = _named_vector(np.atleast_1d(values), labels[0] if labels else None)
        return f"{titles[0]}\n{text}" if titles else text
    if values.size == 0:
        return f"<{' x '.join(map(str, values.shape))} {'array' if values.ndim > 2 else 'matrix'}>"
    if values.ndim > 2:
        return _slices(values, labels, titles)
    rows, columns = labels
    if titles is None:
        return _matrix(values, rows, columns)
    indented = None if rows is None else [f"  {r_label(name)}" for name in rows]
    margin = max(map(len, [titles[0], *(indented or [])]))
    return f"{' ' * margin}{titles[1]}\n{_matrix(values, indented, columns, titles[0], quote='')}"


def _slices(values: NDArray[Any], labels: Sequence[Labels], titles: Sequence[str] | None) -> str:
    """An array as one matrix after another, the third index running fastest."""
    texts, shape = [], values.shape[2:]
    for number in _positions_shown(math.prod(shape), _MOST_LINES):
        place: Any = np.unravel_index(number, shape, order="F")
        heads = [
            str(i + 1) if names is None else r_label(names[i])
            for i, names in zip(place, labels[2:], strict=True)
        ]
        if titles:
            heads = [f"{title} = {head}" for title, head in zip(titles[2:], heads, strict=True)]
        matrix = array_text(values[:, :, *place], labels[:2], titles and titles[:2])
        texts.append(f", , {', '.join(heads)}\n\n{matrix}\n")
    return "\n".join(_with_gap(texts, math.prod(shape)))


def _data_frame(table: pd.DataFrame) -> str:
    numbered = isinstance(table.index, pd.RangeIndex)
    rows = range(1, len(table) + 1) if numbered else table.index
    return _matrix(table, rows, table.columns, quote="")


def _matrix(
    table: pd.DataFrame | NDArray[Any],
    row_names: Labels,
    column_names: Labels,
    corner: str = "",
    quote: str = '"',
) -> str:
    """A matrix or a data frame. `corner` stands above the names of the rows."""
    n_rows, n_columns = table.shape
    cells: Any = table.iloc if isinstance(table, pd.DataFrame) else table
    rows, columns = _positions_shown(n_rows, _MOST_LINES), _positions_shown(n_columns, _MOST_LINES)
    if row_names is None:
        row_heads = [f"[{i + 1},]".rjust(len(f"[{n_rows + 1},]")) for i in rows]
    else:
        row_heads = [r_label(row_names[i]) for i in rows]
    row_heads = [corner, *_with_gap(row_heads, n_rows)]
    body = []
    for j in columns:
        head = f"[,{j + 1}]" if column_names is None else r_label(column_names[j])
        values = np.asarray(cells[rows, j])
        column = [head, *_with_gap(_cells(values, quote), n_rows)]
        body.append(padded(column, str.ljust) if quote and values.dtype == object else column)
    if len(columns) < n_columns:
        body.insert(_ENDS, [_GAP] * len(row_heads))
    return side_by_side(row_heads, body)


def side_by_side(row_heads: list[str], columns: list[list[str]]) -> str:
    """Join columns after the row names, starting a new block when a line is full."""
    margin = padded(row_heads, str.ljust)
    done, block = [], margin
    for column in columns:
        width = max(map(len, column)) + 1
        if block is not margin and len(block[0]) + width >= _WIDTH:
            done += block
            block = margin
        block = [line + cell.rjust(width) for line, cell in zip(block, column, strict=True)]
    return "\n".join(done + block)
