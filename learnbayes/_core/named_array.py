"""R's named vectors, matrices with dimnames and tables of counts: a NumPy array with names.

Every operation hands NumPy the plain values, and then puts names on what comes back. That is why
names cannot change a result.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, Self

import numpy as np
from numpy import asarray, ndarray
from numpy.typing import ArrayLike, NDArray

from learnbayes import lazy_pandas as pd
from learnbayes._core.axis_names import (
    AxisNames,
    Dimnames,
    as_axis_names,
    axes_of_part,
    by_position,
)
from learnbayes._core.notebook import html_value
from learnbayes._core.printing import array_text

# For those who take a NamedArray for a Series: what to write in the place of each attribute.
_INSTEAD_OF_PANDAS = {
    "iloc": "x[i] or x[i, j], since whole numbers are always positions",
    "loc": 'x["name"] or x["row", "column"]',
    "index": "names(x) or rownames(x), and as_numeric(names(x)) for numbers",
    "columns": "colnames(x)",
    "values": "np.asarray(x)",
    "to_numpy": "np.asarray(x)",
    "keys": "names(x)",
    "items": "x.to_dict().items()",
    "idxmax": "names(x)[which_max(x)]",
    "idxmin": "names(x)[which_min(x)]",
    "sort_values": "sort(x)",
}


class NamedArray(ndarray[tuple[int, ...], np.dtype[Any]]):
    """A NumPy array with optional names on each axis.

    R: a named vector, a matrix with ``dimnames``, or a ``table``.

    Names never change what a line means. Arithmetic, masks and sums are NumPy's, by position, and
    the first operand's names carry over. As an index, a whole number is a position, while text or a
    fraction is a name. A name alone on a matrix is a column.

    There is one exception. NumPy would broadcast a matrix of one column against a vector of the
    same length to a square, where R pairs them off, so that is refused.

    Parameters
    ----------
    values : array-like
        The values, which are copied.
    *names : array-like or None
        The names along each of the last axes, as text or numbers.
    titles : sequence of str, optional
        A title for each axis, which may be blank. With titles, the array is a table.

    Examples
    --------
    >>> theta = NamedArray([3, 0.5], ["mu", "sigma"])
    >>> print(theta["mu"], theta[1])
    3.0 0.5
    >>> theta + c(a=10, b=20)
       mu sigma
     13.0  20.5
    >>> NamedArray([[1, 2], [3, 4]], ["low", "high"], [0.1, 0.2])[:, 0.2]
     low high
       2    4
    """

    # It records the shape too, so that the names are ignored if the shape is changed in place.
    _dimnames: Dimnames | None = None

    def __new__(
        cls,
        values: ArrayLike = (),
        *names: ArrayLike | AxisNames | None,
        titles: Sequence[str] | None = None,
    ) -> Self:
        array = np.array(values)
        # As everywhere in the package, a list of numbers gives floats, and one of text, objects.
        if not isinstance(values, ndarray) and array.dtype.kind in "iU":
            array = array.astype(float if array.dtype.kind == "i" else object)
        named = array.view(cls)
        named._dimnames = _dimnames_for(array.shape, names, titles)
        return named

    # The names

    @property
    def axis_names(self) -> tuple[AxisNames | None, ...]:
        """The names along each axis, in the form that arrays share."""
        own = self._dimnames
        return own.axes if own and own.shape == self.shape else (None,) * self.ndim

    @property
    def dimnames(self) -> tuple[tuple[str, ...] | None, ...]:
        """The names along each axis as text, or None for an axis without names."""
        return tuple(None if names is None else names.text for names in self.axis_names)

    @property
    def names(self) -> tuple[str, ...]:
        """The names of a vector's entries or of a matrix's columns. It is empty without any."""
        return last.text if self.ndim and (last := self.axis_names[-1]) else ()

    @property
    def titles(self) -> tuple[str, ...] | None:
        """The title of each axis of a table, and None for any other array."""
        own = self._dimnames
        return own.titles if own and own.shape == self.shape else None

    def to_pandas(self) -> Any:
        """A copy as a Series or a DataFrame, in which names that are numbers stay numbers."""
        if self.ndim not in (1, 2):
            raise ValueError(f"pandas holds one or two axes, but this array has {self.ndim}")
        axes = [
            None if labels is None else pd.Index(labels, name=title or None, copy=True)
            for labels, title in zip(self._labels(), self.titles or ("", ""), strict=False)
        ]
        return (pd.Series if self.ndim == 1 else pd.DataFrame)(np.array(self), *axes)

    def to_dict(self) -> dict[Any, Any]:
        """Each value under its name. A matrix gives such a dict for each column."""
        labelled = self.to_pandas()
        if repeated := [name for axis in labelled.axes for name in axis[axis.duplicated()]]:
            raise ValueError(f"a dict cannot hold the name {repeated[0]!r} twice; use to_pandas()")
        return dict(labelled.to_dict())

    def _labels(self) -> list[NDArray[Any] | None]:
        return [None if names is None else names.labels for names in self.axis_names]

    def _with_values(self, values: NDArray[Any]) -> Any:
        """Other values of this shape, under these names."""
        if self._dimnames is None:
            return with_names(values)
        named = values.view(NamedArray)
        named._dimnames = self._dimnames
        return named

    # Indexing

    def __getitem__(self, key: Any) -> Any:
        values = asarray(self)
        # First come shortcuts for what loops use most: x[i], x["name"], m[i, j] and m[i, :].
        if values.ndim == 1:
            if type(key) is int:
                return values[key]
            if type(key) is str and (names := self.axis_names[0]):
                return values[names.position(key)]
        elif type(key) is tuple and values.ndim == len(key) == 2 and type(key[0]) is int:
            if type(key[1]) is int:
                return values[key]
            if type(key[1]) is slice and key[1] == slice(None):
                return with_names(values[key], self.axis_names[1])
        key = by_position(key, self.axis_names)
        part = values[key]
        if type(part) is not ndarray or not part.ndim:
            return part
        if (axes := axes_of_part(key, self.axis_names)) is None:
            return part
        return with_names(part, *axes, titles=self.titles if part.ndim == self.ndim else None)

    def __setitem__(self, key: Any, value: Any) -> None:
        asarray(self)[key if type(key) is int else by_position(key, self.axis_names)] = value

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self))) if self.ndim > 1 else iter(asarray(self))

    def __contains__(self, value: object) -> bool:
        if isinstance(value, str) and self.dtype.kind in "biuf":
            return value in self.names
        return value in asarray(self)

    # Arithmetic

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        by_element = method == "__call__" and ufunc.signature is None
        plain = list(inputs)
        for i, x in enumerate(inputs):
            if isinstance(x, NamedArray):
                plain[i] = asarray(x)
                if by_element and x.ndim > 1:
                    check_no_column_beside_vector(inputs)
        if out := options.get("out"):
            options["out"] = tuple(map(unnamed, out))
        if "where" in options:
            options["where"] = unnamed(options["where"])
        result = getattr(ufunc, method)(*plain, **options)
        if type(result) is tuple:  # as from divmod
            pairs = zip(result, out or (None,) * ufunc.nout, strict=True)
            return tuple(
                with_names_of_operands(new, inputs) if to is None else to for new, to in pairs
            )
        if out or type(result) is not ndarray:
            return out[0] if out else result
        if by_element:
            return with_names_of_operands(result, inputs)
        if method == "accumulate" and result.shape == self.shape:  # as in R, no longer a table
            return with_names(result, *self.axis_names)
        if ufunc is np.matmul:
            return _named_product(result, *inputs)
        if method == "reduce" and self is inputs[0] and 0 < result.ndim < self.ndim:
            kept = np.delete(range(self.ndim), options.get("axis", 0))
            return with_names(result, *(self.axis_names[axis] for axis in kept))
        return result

    def __array_function__(
        self,
        func: Callable[..., Any],
        types: Iterable[type],
        args: Iterable[Any],
        kwargs: Mapping[str, Any],
    ) -> Any:
        if func is np.where or func is np.broadcast_arrays:
            check_no_column_beside_vector(tuple(args))
        result = ndarray.__array_function__(self, func, types, args, kwargs)
        if func is np.delete and self is (*args, None)[0]:
            return self._without(result, *args, **kwargs)
        # A matrix of one column must stay a NamedArray, to go on refusing a vector of its length.
        if func in (np.where, np.concatenate, np.vstack, np.dot) and type(result) is ndarray:
            return with_names(result) if is_column(self) else result
        return result

    def _without(self, rest: NDArray[Any], arr: Any, obj: Any, axis: int | None = None) -> Any:
        """What ``np.delete(arr, obj, axis)`` leaves, with its names: R's negative subscript."""
        if rest.ndim != self.ndim:
            return rest
        axes = list(self.axis_names)
        if (names := axes[axis or 0]) is not None:
            axes[axis or 0] = AxisNames(np.delete(names.labels, obj))
        return with_names(asarray(rest), *axes, titles=self.titles)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """What NumPy's other functions make, such as `np.linalg.solve`, has no names."""
        if return_scalar:
            return asarray(array)[()]
        return with_names(asarray(array)) if self.ndim == 2 else asarray(array)

    # NumPy's methods, which would otherwise drop the names or leave them on other values

    def copy(self, order: Any = "C") -> Self:
        """A copy, with the names."""
        twin = super().copy(order)
        vars(twin).update(vars(self))
        return twin

    def __deepcopy__(self, memo: object = None) -> Self:
        return self.copy("K")

    __copy__ = __deepcopy__

    def astype(self, *args: Any, **kwargs: Any) -> Any:
        """The values in another type, with the names."""
        values = asarray(self).astype(*args, **kwargs)
        return self._with_values(values) if values.shape == self.shape else values

    def round(self, decimals: int = 0, out: Any = None) -> Any:  # type: ignore[override]
        """NumPy's rounding, with the names. R's is `round_`."""
        rounded = asarray(self).round(decimals, out)
        return self._with_values(rounded) if out is None and self.ndim else rounded

    __round__ = round

    def transpose(self, *axes: Any) -> Any:
        """A view with its axes, and their names, in another order."""
        values = asarray(self).transpose(*axes)
        reverse = not axes or axes[0] is None
        order = range(self.ndim)[::-1] if reverse else np.ravel(axes)
        titles = self.titles and [self.titles[axis] for axis in order]
        return with_names(values, *(self.axis_names[axis] for axis in order), titles=titles)

    @property
    def T(self) -> Any:
        """The transpose, with the names."""
        return self.transpose()

    def reshape(self, *args: Any, **kwargs: Any) -> Any:
        """The values in another shape, as a plain array."""
        return asarray(self).reshape(*args, **kwargs)

    def sort(self, *args: Any, **kwargs: Any) -> None:
        """Sort in place, and drop the names. R's `sort` takes them along."""
        asarray(self).sort(*args, **kwargs)
        self._dimnames = None

    def partition(self, *args: Any, **kwargs: Any) -> None:
        """Partition in place, and drop the names."""
        asarray(self).partition(*args, **kwargs)
        self._dimnames = None

    # Showing and storing

    def __repr__(self) -> str:
        if self._dimnames is None and not is_column(self):
            return repr(asarray(self))
        return array_text(asarray(self), self._labels(), self.titles)

    def __str__(self) -> str:
        return repr(self) if self._dimnames or is_column(self) else str(asarray(self))

    def _repr_html_(self) -> str | None:
        return html_value(self) if self._dimnames and self.ndim in (1, 2) else None

    def __reduce__(self) -> tuple[Any, ...]:
        names = [None if labels is None else labels.tolist() for labels in self._labels()]
        attributes = {name: own for name, own in vars(self).items() if name != "_dimnames"}
        return type(self), (asarray(self), *names), (self.titles, attributes)

    def __setstate__(self, state: Any) -> None:
        if isinstance(state, dict):  # the pickles of release 0.2.0 hold a Series or a DataFrame
            values, names, titles = _from_pandas_pickle(state)
            super().__setstate__(values.__reduce__()[2])  # type: ignore[arg-type]
            attributes = {"attrs": state["attrs"]} if state.get("attrs") else {}
        else:
            names, (titles, attributes) = self.axis_names, state
        vars(self).update(attributes)
        self._dimnames = _dimnames_for(self.shape, names, titles)

    if not TYPE_CHECKING:  # with this method, a type checker would accept any attribute

        def __getattr__(self, name: str) -> NoReturn:
            if name.startswith("_") or not (name in self.names or hasattr(pd.DataFrame, name)):
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
            remedy = _INSTEAD_OF_PANDAS.get(name, f"x.to_pandas().{name}")
            raise AttributeError(
                f"a NamedArray is a NumPy array, and has no .{name} as pandas does; "
                f"write {f'x[{name!r}]' if name in self.names else remedy}"
            )


def with_names(
    values: NDArray[Any], *names: Any, titles: Sequence[str] | None = None
) -> NDArray[Any]:
    """`values` as our functions return them: a view with these names on its last axes.

    Without any names it stays a plain array. A matrix of one column is the exception, as only a
    NamedArray can refuse to broadcast against a vector.
    """
    dimnames = _dimnames_for(values.shape, names, titles) if names or titles else None
    if dimnames is None and not is_column(values):
        return values
    named = values.view(NamedArray)
    named._dimnames = dimnames
    return named


def _dimnames_for(
    shape: tuple[int, ...], names: Sequence[Any], titles: Sequence[str] | None
) -> Dimnames | None:
    """The names for an array of this shape, or None if there are none."""
    axes = (*[None] * (len(shape) - len(names)), *map(as_axis_names, names))
    if not any(axes) and titles is None:
        return None
    if len(axes) > len(shape) or (titles is not None and len(titles) != len(shape)):
        raise ValueError(f"values of shape {shape} take names and titles for {len(shape)} axes")
    for own, size in zip(axes, shape, strict=True):
        if own is not None and len(own) != size:
            raise ValueError(f"there are {len(own)} names for an axis of {size} values")
    return Dimnames(shape, axes, None if titles is None else tuple(titles))


def _from_pandas_pickle(state: dict[str, Any]) -> tuple[NDArray[Any], Any, Any]:
    """The values, names and titles in the pickled state of a Series or a DataFrame."""
    kind: Any = pd.Series if state["_typ"] == "series" else pd.DataFrame
    old = kind.__new__(kind)
    old.__setstate__(state)
    values, titles = old.to_numpy(), [str(axis.name or "") for axis in old.axes]
    names = [None if isinstance(axis, pd.RangeIndex) else axis for axis in old.axes]
    counts = values.dtype.kind == "i" or (old.ndim == 1 and old.name == "count")
    return values, names, titles if counts or any(titles) else None


def is_column(x: NDArray[Any]) -> bool:
    """Whether an array is n×1, or n×1×1 as the autocorrelations of one variable are."""
    return x.shape[1:] in ((1,), (1, 1))


def check_no_column_beside_vector(operands: Sequence[Any]) -> None:
    """Refuse to broadcast one of our n×1 matrices against a vector of n."""
    for x in operands:
        ours = isinstance(x, NamedArray) and is_column(x) and len(x) > 1
        if ours and x.shape[:1] in map(np.shape, operands):
            refuse_column_beside_vector("m", len(x))


def refuse_column_beside_vector(column: str, n: int) -> NoReturn:
    """Raise the error for an n×1 matrix, called `column`, that meets a vector of n."""
    raise ValueError(
        f"a {n}×1 matrix beside a vector of {n} would give a square, where R pairs them off; write "
        f"c({column}) for the matrix {column} to pair them, or use outer for all pairs"
    )


def unnamed(x: Any) -> Any:
    """The plain array of a NamedArray, and anything else as it is."""
    return asarray(x) if isinstance(x, NamedArray) else x


def with_names_of_operands(result: Any, operands: Sequence[Any]) -> Any:
    """A result under the names of the first operand that has names and the result's shape."""
    first = None  # of those without names, which may still be a chain or a matrix of one column
    for x in operands:
        if isinstance(x, NamedArray) and type(result) is ndarray and x.shape == result.shape:
            if x._dimnames:
                return x._with_values(result)
            first = x if first is None else first
    return result if first is None else first._with_values(result)


def _named_product(product: NDArray[Any], a: Any, b: Any) -> Any:
    """``a @ b`` under the names of a's rows and of b's columns."""
    left, right = (
        x.axis_names if isinstance(x, NamedArray) else (None,) * np.ndim(x) for x in (a, b)
    )
    if max(len(left), len(right)) > 2:
        return product
    return with_names(product, *left[:-1], *right[1:])
