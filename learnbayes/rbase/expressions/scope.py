"""Evaluate an expression, finding its names in the data or among the caller's variables."""

import ast
import functools
import operator
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from learnbayes import lazy_pandas as pd
from learnbayes._core.arguments import floats
from learnbayes._core.labels import find_order, text_names_of
from learnbayes._core.types import Array, Booleans
from learnbayes.rbase.expressions.callers import UNCERTAIN
from learnbayes.rbase.expressions.functions import CONSTANTS, FUNCTIONS, STATEFUL
from learnbayes.rbase.expressions.logic import LOGIC, WithRLogic, with_missing
from learnbayes.rbase.expressions.parsing import Expression, parse_expression
from learnbayes.rbase.vectors.collation import as_categorical
from learnbayes.rbase.vectors.reading import is_categorical, with_dimnames_of

#: A table, or R's list of variables.
Data: TypeAlias = pd.DataFrame | Mapping[str, object]

#: The value of an expression: numbers, a factor, or a matrix with labelled columns.
Variable: TypeAlias = Array | pd.Categorical | pd.DataFrame


def as_columns(data: Data | None, name: str) -> dict[str, object]:
    """The variables in a table or a dict, by name."""
    if data is None:
        return {}
    if not isinstance(data, pd.DataFrame | Mapping):
        raise TypeError(f"{name} must be a DataFrame or a dict, but is a {type(data).__name__}")
    if isinstance(data, pd.DataFrame) and data.columns.has_duplicates:
        twice = data.columns[data.columns.duplicated()][0]
        raise ValueError(f"{name} has two columns named {twice!r}; rename one of them")
    return {str(key): value for key, value in data.items()}


def chosen_rows(subset: Variable) -> Booleans:
    """Where a condition is true. A missing value counts as false."""
    if isinstance(subset, np.ndarray) and np.isnan(subset).all():
        return np.zeros(len(subset), bool)
    if not isinstance(subset, pd.Categorical) or subset.categories.dtype != bool:
        raise TypeError(
            'subset must be True or False for each row, or a condition such as "age > 20"; '
            "to choose rows by position, pass data.iloc[rows] as the data"
        )
    return np.asarray(subset.isin([True]))


@dataclass
class Scope:
    """Where the names of a formula are looked up: in `columns`, and then in `variables`."""

    columns: dict[str, object]
    variables: Mapping[str, object]
    #: What a prediction must reuse: the constants that poly and scale computed from the data, and
    #: the single numbers that were found in `variables`.
    memory: dict[str, Any] = field(default_factory=dict)
    #: The index of each Series that was used, from which the cases get their names.
    indexes: dict[str, "pd.Index[Any]"] = field(default_factory=dict)

    def evaluate(self, expression: Expression) -> Variable:
        """The value of an expression, with a row for each case."""
        label = expression.label
        if name := expression.aliases.get(expression.code):  # a name alone
            self.check_order(value := self.find(name), name)
            return self.read(value, name)
        values = {alias: self._operand(name) for alias, name in expression.aliases.items()}
        try:
            tree = WithRLogic().visit(ast.parse(expression.code, mode="eval"))
            for position, node in enumerate(ast.walk(tree)):
                # Each call of poly or scale has its own memory. Keep the form of its key, as
                # pickled fits hold it.
                match node:
                    case ast.Call(ast.Name(alias)) if values.get(alias) in STATEFUL:
                        memory = self.memory.setdefault(f"{label} {position}", {})
                        values[f"call{position}"] = functools.partial(values[alias], memory=memory)
                        node.func = ast.Name(f"call{position}")
            with np.errstate(all="ignore"):
                return self.read(eval(ast.unparse(tree), values | LOGIC), label)
        except (TypeError, ValueError, LookupError, AttributeError, NameError) as error:
            raise ValueError(f"{label} cannot be worked out: {error}") from error

    def argument(self, value: object, name: str) -> Variable:
        """The value of an argument such as `subset`, which may be an expression as text."""
        if isinstance(value, str):
            return self.evaluate(parse_expression(value, name))
        self.check_order(value, name)
        return self.read(value, name)

    def read(self, value: object, name: str) -> Variable:
        """A vector or a matrix as a variable. Text and logicals are factors."""
        if callable(value):
            raise ValueError(f"{name} is a function, not a variable; is it missing from data?")
        plain = _plain(value, name)
        if isinstance(plain, pd.Categorical):
            return plain
        if plain.ndim > 2:
            raise ValueError(f"{name} must be a vector or a matrix, but has shape {plain.shape}")
        if plain.ndim == 2 and plain.shape[1] != 1:
            labels = text_names_of(value) or range(1, plain.shape[1] + 1)
            return pd.DataFrame(floats(plain, name), columns=labels)
        if plain.dtype == float:
            return np.ravel(plain)
        is_logical = pd.api.types.infer_dtype(plain.ravel()) == "boolean"
        values = plain.ravel()
        return pd.Categorical(values, [False, True]) if is_logical else as_categorical(values)

    def _operand(self, name: str) -> Any:
        """What a name stands for, ready for arithmetic."""
        value = self.find(name)
        if name.endswith("(") or callable(value):
            return value
        if np.isscalar(value):  # the caller's may have changed by the time of a prediction
            return value if name in self.columns else self.memory.setdefault(name, value)
        self.check_order(value, name)
        if isinstance(value, pd.DataFrame | Mapping):
            return value
        plain = _plain(value, name)
        # It keeps its names, so that v["a"] works.
        return plain if is_categorical(plain) else with_dimnames_of(value, plain)

    def find(self, name: str) -> Any:
        """What a name stands for. A dot and an underscore in it are taken as the same."""
        bare = name.removesuffix("(")
        places: list[Mapping[str, object]] = [self.columns, self.memory, self.variables, CONSTANTS]
        if name.endswith("("):
            # R's function comes before an imported one, such as math.log, but after one that the
            # caller has defined.
            module = getattr(self.variables.get(bare), "__module__", "")
            is_callers_own = module == self.variables.get("__name__")
            places = [self.variables, FUNCTIONS] if is_callers_own else [FUNCTIONS, self.variables]
        for place in places:
            for spelling in (bare, bare.replace(".", "_"), bare.replace("_", ".")):
                if place.get(spelling) is UNCERTAIN:
                    raise ValueError(
                        f"{bare!r} may be a variable of an enclosing function, which is out of "
                        f"reach here; give it in data, as in {{{bare!r}: ...}}"
                    )
                if spelling in place:
                    return place[spelling]
        if not (path := re.fullmatch(r"([^$]+)\$(.+)", bare) or re.fullmatch(r"(.+?)\.(.+)", bare)):
            raise ValueError(
                f"{bare!r} is neither a variable in reach nor one of the columns "
                f"{list(self.columns)[:30]}; give it in data"
            )
        try:  # a part of something, as in d$y or np.log
            owner = self.find(path[1])
            is_part = isinstance(owner, pd.DataFrame | Mapping) and path[2] in owner
            return owner[path[2]] if is_part else operator.attrgetter(path[2])(owner)
        except (ValueError, AttributeError) as error:
            raise ValueError(f"{bare!r} is neither a variable nor a column: {error}") from None

    def check_order(self, value: object, name: str) -> None:
        """Refuse a Series whose rows are in another order: pandas pairs by label, R by position."""
        if not isinstance(value, pd.Series | pd.DataFrame):
            return
        index = value.index
        for other, labels in self.indexes.items():
            if len(labels) == len(index) and not labels.equals(index) and index.isin(labels).all():
                find_order([*index], [*labels], name, f"{other} has its rows", reorder=False)
        self.indexes[name] = index


def _plain(value: Any, name: str) -> Any:
    """A factor, or an array of floats, truth values or text, with NaN where a value is missing.

    It has no labels, so that variables pair up by position, as in R.
    """
    if isinstance(value, pd.DataFrame | Mapping):
        return floats(value, name)
    if is_categorical(value):
        return pd.Categorical(value)
    if isinstance(value, np.ma.MaskedArray):
        value = with_missing(value.data, np.ma.getmaskarray(value))
    array = np.asarray(value, object if isinstance(value, list | tuple) else None)
    kind = pd.api.types.infer_dtype(array.ravel())
    if kind not in ("string", "boolean"):
        return floats(value, name)
    if (missing := pd.isna(array)).any():
        return with_missing(array, missing)
    return array.astype(bool if kind == "boolean" else object)
