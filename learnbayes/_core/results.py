"""`Result`, the base class of whatever R returns as a list, and some helpers for its subclasses."""

from collections.abc import Iterator, Mapping
from dataclasses import Field, dataclass, fields
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, dataclass_transform

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.labels import text_names_of
from learnbayes._core.named_array import NamedArray, is_column, with_names
from learnbayes._core.notebook import html_table
from learnbayes._core.printing import r_text

T = TypeVar("T")


class Result(Mapping[str, Any]):
    """Named parts that read as attributes (``fit.log_marg``) or by R's names (``fit["log.marg"]``).

    The keys are the positional fields. Keyword-only fields are our additions, such as labels.
    """

    __dataclass_fields__: dict[str, Field[Any]]

    def __post_init__(self) -> None:
        """Have each matrix of one column refuse to broadcast against a vector."""
        for name, part in vars(self).items():
            if type(part) is np.ndarray and is_column(part):
                vars(self)[name] = with_names(part)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        Result.__post_init__(self)

    def __iter__(self) -> Iterator[str]:
        return (part.name.replace("_", ".") for part in fields(self) if not part.kw_only)  # type: ignore[arg-type]

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, key: str) -> Any:
        part = self.__dataclass_fields__.get(str(key).replace(".", "_"))
        if part is None or part.kw_only:
            raise KeyError(self._hint(key))
        return getattr(self, part.name)

    if not TYPE_CHECKING:  # with this method, a type checker would accept any attribute

        def __getattr__(self, name: str) -> NoReturn:
            raise AttributeError(self._hint(name))

    def _hint(self, key: object) -> str:
        """The message for an unknown key. It may be a position or a shortened name, as R allows."""
        names = [name.replace(".", "_") for name in self]
        listed = f"this {type(self).__name__} has the parts {', '.join(names)}"
        if not isinstance(key, str):
            example = names[key] if isinstance(key, int) and 0 <= key < len(names) else names[0]
            return f"{listed}, which go by name and not by position; write .{example}"
        meant = [f".{name}" for name in names if name.startswith(key.replace(".", "_"))]
        remedy = f"; write the name in full: {' or '.join(meant)}" if meant else ""
        return f"{key!r} is not known: {listed}{remedy}"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(map(_same, self.values(), other.values()))

    def __repr__(self) -> str:
        return r_text(self)

    def _repr_html_(self) -> str:
        return html_table(self)


def _same(a: object, b: object) -> bool:
    """Whether two parts are equal. A missing value equals a missing value."""
    if isinstance(a, Mapping) and isinstance(b, Mapping):  # NumPy would see only their names
        return list(a) == list(b) and all(map(_same, a.values(), b.values()))
    x, y = np.asarray(a), np.asarray(b)
    return np.array_equal(x, y, equal_nan=x.dtype.kind == y.dtype.kind == "f")


@dataclass_transform(frozen_default=True, eq_default=False)
def result(cls: type[T]) -> type[T]:
    """Make a subclass of `Result` a frozen dataclass that keeps its printing and equality."""
    return dataclass(frozen=True, eq=False, repr=False)(cls)


def check_result(value: object, name: str, kind: type[T], maker: str) -> T:
    """Refuse anything but a result of the function `maker`."""
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a result of {maker}, but has type {type(value).__name__}")
    return value


class OnceInPandas:
    """For a result whose parts were pandas objects in an earlier release, and are NamedArrays now.

    It converts them as an old pickle is opened. List it before `Result` among the base classes.
    """

    def __setstate__(self, parts: dict[str, Any]) -> None:
        for name, part in parts.items():
            in_pandas = isinstance(part, pd.Series | pd.DataFrame)
            vars(self)[name] = NamedArray(part, *part.axes) if in_pandas else part


class NamedParameters(Result):
    """A result whose first part, such as a mode or the draws, has the names of the parameters."""

    @property
    def names(self) -> tuple[str, ...] | None:
        """The names of the parameters, or None if they have none."""
        return text_names_of(next(iter(self.values())))

    def __setstate__(self, state: dict[str, Any]) -> None:
        # The pickles of releases 0.1.0 and 0.2.0 hold the names in a field of their own.
        if names := state.pop("names", None):
            first = next(iter(self))
            state[first] = with_names(np.asarray(state[first]), names)
        super().__setstate__(state)
