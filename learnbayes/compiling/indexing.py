"""Read and write the parts of arrays and lists. Every index is checked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from learnbayes.compiling import arrays, numbers, runtime
from learnbayes.compiling.dimnames import NO_NAMES, UNKNOWN, UNKNOWN_NAMES, Axis, is_blank, on_axes
from learnbayes.compiling.overloading import Unsupported
from learnbayes.compiling.tags import BOOL, FLOAT, INT, Number, constant, number
from learnbayes.compiling.values import NONE, Array, Items, Known, NumberList, Value, array
from learnbayes.compiling.writing import Writer

#: One item of a subscript. A slice holds the code of its bounds, or "" for one that is left out.
Index = Value | slice
EVERYTHING = slice("", "", "")


@dataclass
class Part:
    """The elements that a subscript picks: a `view`, and perhaps `positions` along one `axis`."""

    view: Array
    positions: Array | None = None
    axis: int = 0

    @property
    def shape(self) -> list[str]:
        """The shape of the part."""
        shape = list(self.view.shape)
        if self.positions:
            shape[self.axis] = self.positions.shape[0]
        return shape

    def in_view(self, position: Sequence[str]) -> list[str]:
        """Where in the view an element of the part lies."""
        position = list(position)
        if self.positions:
            position[self.axis] = f"{self.positions.code}[{position[self.axis]}]"
        return position


def read(w: Writer, x: Array, key: Sequence[Index], by_position: bool = False) -> Number | Array:
    """``x[key]``, or for a Series ``x.iloc[key]`` if `by_position`."""
    x = arrays.evaluated(w, x)
    if x.index:
        key = [_series_index(w, x, key, by_position)]
    part = _locate(w, x, key)
    if isinstance(part, list):
        return arrays.at(w, x, part)
    if not part.positions:
        return part.view
    picked = arrays.lazy(w, part.shape, lambda i: arrays.at(w, part.view, part.in_view(i)), x.dtype)
    if picked.ndim == 2:  # NumPy keeps each row or column that it picks together in memory
        picked = arrays.copy(w, picked, by_columns="True" if part.axis == 1 else "")
    return replace(picked, names=part.view.names, index=part.view.index)


def _series_index(w: Writer, x: Array, key: Sequence[Index], by_position: bool) -> Index:
    """The one item of a subscript, if pandas reads it as NumPy does."""
    item = key[0] if len(key) == 1 else NONE
    if isinstance(item, Number) and not by_position:  # -1 is a label, and not the last
        w.require(f"{item.code} >= 0")
    if isinstance(item, Number | slice) and (by_position or x.index == "range"):
        return item
    # A mask is read by position if it is a plain array, or a Series with the same index.
    in_step = {None} if by_position else {None, x.index} - {UNKNOWN}
    if isinstance(item, Array) and item.dtype == BOOL and not item.names and item.index in in_step:
        return item
    raise Unsupported("pandas reads this index as labels; make the Series an array with c(x)")


def _locate(w: Writer, x: Array, key: Sequence[Index]) -> Part | list[str]:
    """A part of an array, or the position of one element."""
    if len(key) == 1 and isinstance(key[0], Known) and key[0] != NONE:  # a name alone is a column
        key = [*[EVERYTHING] * (x.ndim - 1), key[0]]
    if (missing := x.ndim - sum(item != NONE for item in key)) < 0:
        raise Unsupported(f"there are too many indices for an array of {x.ndim} dimension(s)")
    axes = iter(zip(x.shape, x.names or [NO_NAMES] * x.ndim, strict=True))
    # The code of each index; the names of each axis that stays; the positions that arrays pick.
    codes, kept, picks = [], [], []
    for item in [*key, *[EVERYTHING] * missing]:
        if item == NONE:
            codes.append("None")
            kept.append(NO_NAMES)
            continue
        length, names = next(axes)
        if isinstance(item, Number | Known):
            codes.append(checked_position(w, _position_of_name(item, names), length))
            continue
        if not isinstance(item, slice):
            picks.append((_positions(w, item, length), len(kept)))
        bounds = item if isinstance(item, slice) else EVERYTHING
        codes.append(f"{bounds.start}:{bounds.stop}:{bounds.step}")
        kept.append(names if item == EVERYTHING or is_blank(names) else UNKNOWN_NAMES)
    if not kept:
        return codes
    if len(picks) > 1 or (picks and len(codes) > 2):
        raise Unsupported("only one axis of a vector or matrix can be indexed by an array")
    is_whole = set(codes) == {"::"}
    code = x.code if is_whole else w.assign(f"{x.code}[{', '.join(codes)}]")
    shape = array(code, x.dtype, len(kept)).shape
    own = on_axes(kept) if x.names and NONE not in key else None
    view = replace(x, code=code, shape=shape, names=own, index=x.index and UNKNOWN)
    return Part(view, *picks[0]) if picks else Part(view)


def _position_of_name(item: Number | Known, names: Axis) -> Number:
    if isinstance(item, Number):
        return item
    (labels, *others) = names
    if others or not (type(labels) is tuple and type(item.key) is str and item.key in labels):
        raise Unsupported(f"it is not known where {item.value!r} stands; index by position")
    return constant(labels.index(item.key))


def _positions(w: Writer, item: Value, length: str) -> Array:
    """The positions that a mask or a vector of integers picks along an axis."""
    if isinstance(item, Items | NumberList) and not item.is_list:
        raise Unsupported("a tuple in a variable is not supported as an index; write x[i, j]")
    picks = arrays.as_array(w, item)
    if picks.ndim != 1 or picks.dtype == FLOAT:
        raise Unsupported("an index must be a vector of integers or of truth values")
    if picks.dtype == BOOL:
        w.require(f"{picks.shape[0]} == {length}")
        mask = arrays.evaluated(w, picks)
        return array(w.assign(w.call(runtime.true_positions, mask.code)), INT, 1)

    checked = arrays.elementwise(w, lambda i: number(checked_position(w, i, length), INT), picks)
    return arrays.evaluated(w, arrays.as_array(w, checked))


def checked_position(w: Writer, index: Value, length: str) -> str:
    """The position that an integer points to along an axis."""
    return w.assign(w.call(runtime.position, numbers.integer(w, index), length))


def write(w: Writer, x: Array, key: Sequence[Index], value: Value) -> None:
    """``x[key] = value``."""
    if x.index or x.is_read_only or x.is_view_or_copy:
        raise Unsupported("this may be read-only or part of a table; make it an array with c(x)")
    x = arrays.evaluated(w, x)
    part = _locate(w, x, key)
    if isinstance(part, list):
        return _store(w, x, part, numbers.single(value))
    shape = part.shape
    if not isinstance(value, Number):
        # It is worked out in full before any of it is stored, as it may be part of x itself.
        value = arrays.as_array(w, value, FLOAT if x.dtype == FLOAT else None)
        value = arrays.evaluated(w, value) if value.is_new else arrays.copy(w, value)
        if value.ndim == len(shape) + 1 == 2 and not part.positions:  # a matrix of one row
            w.require(f"{value.shape[0]} == 1")
            value = array(w.assign(f"{value.code}[0]"), value.dtype, 1, owners=value.owners)
        if value.ndim > len(shape):
            raise Unsupported("the value has more dimensions than the place that it is to fill")
        for own, size in zip(value.shape, shape[-value.ndim :], strict=True):
            w.require(f"{own} == {size} or {own} == 1")
    elif x.dtype == INT:
        value = number(numbers.truncated(w, value), INT)  # an error even if the part is empty
    element = arrays.stretched(w, value, shape)
    with w.loops(shape) as position:
        return _store(w, part.view, part.in_view(position), element(position))


def _store(w: Writer, x: Array, position: Sequence[str], value: Number) -> None:
    """Store one element. If the array is an input, the journal lets the store be undone."""
    code, index = numbers.stored_as(w, value, x.dtype), ", ".join(position)
    w.written |= x.owners
    if x.owners and w.is_loop:
        old = f"{x.code}[{index}]"
        bits = f"np.float64({old}).view(np.int64)" if x.dtype == FLOAT else f"np.int64({old})"
        w.line(w.call(runtime.remember, "journal", x.code, f"({index},)", bits))
    w.line(f"{x.code}[{index}] = {code}")


def list_position(w: Writer, x: NumberList, key: Sequence[Index]) -> str:
    """The position that an index of a list points to."""
    if len(key) != 1 or isinstance(key[0], slice):
        raise Unsupported("a list can be indexed by one integer only; make it an array with c(x)")
    return checked_position(w, key[0], arrays.list_length(x))


def write_in_list(w: Writer, x: NumberList, key: Sequence[Index] | None, value: Number) -> None:
    """``x[key] = value``, or ``x.append(value)`` if there is no key."""
    w.inputs.note_store(x, value)
    cells = array(x.code, FLOAT, 1, owners=frozenset({x.code}))
    i = list_position(w, x, key) if key else w.assign(arrays.list_length(x))
    if not key:
        w.expect(f"2 * {i} + 2 < len({x.code})", "the list keeps growing; fill an array instead")
        _store(w, cells, ["0"], number(f"({i} + 1)", INT))
    _store(w, cells, [f"2 * {i} + 1"], value)
    _store(w, cells, [f"2 * {i} + 2"], number(value.tag, INT))
