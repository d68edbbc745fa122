"""R's logic inside a formula: TRUE + TRUE is 2, and a comparison with a missing value is missing.

NumPy gives True for the first and False for the second, which would silently change a fit.
"""

import ast
import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnbayes import lazy_pandas as pd
from learnbayes.rbase.vectors.collation import as_categorical
from learnbayes.rbase.vectors.reading import as_text, entries, is_categorical, level_numbers

_COMPARISONS = {
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
    ast.Eq: "eq",
    ast.NotEq: "ne",
}


def with_missing(values: Any, missing: Any) -> NDArray[Any]:
    """An array with NaN where a value is missing. Logicals and text stay what they are."""
    if not np.any(missing):
        return np.asarray(values)
    return np.where(missing, np.nan, np.asarray(values, object))


def _compare(name: str, a: object, b: object) -> NDArray[Any]:
    """The comparison that the module `operator` has under this name."""
    sides = [entries(side, "a comparison") for side in (a, b)]
    is_text = [side.dtype == object for side in sides]
    if name in ("eq", "ne"):
        if is_text[0] != is_text[1]:  # as in R, a number beside text is read as text: 2 equals "2"
            a, b = map(as_text, sides)
    elif all(is_text) and not (is_categorical(a) or is_categorical(b)):  # by the order of sorting
        both = np.stack(np.broadcast_arrays(*sides))
        a, b = level_numbers(as_categorical(both.ravel())).reshape(both.shape)
    return with_missing(getattr(operator, name)(a, b), np.logical_or(pd.isna(a), pd.isna(b)))


def _negate(a: object) -> NDArray[Any]:
    return _compare("eq", a, 0)


def _both(*parts: Any) -> NDArray[Any]:
    """R's &: false if any part is false, and otherwise missing if any part is missing."""
    values = np.array(np.broadcast_arrays(*parts), float)
    none_false = (values != 0).all(axis=0)
    return with_missing(none_false, none_false & np.isnan(values).any(axis=0))


def _either(*parts: object) -> NDArray[Any]:
    """R's |, by De Morgan's law."""
    return _negate(_both(*map(_negate, parts)))


def _among(a: object, b: object) -> NDArray[Any]:
    """R's a %in% b."""
    sides = [entries(side, "each side of %in%") for side in (a, b)]
    if object in (sides[0].dtype, sides[1].dtype):
        sides = [*map(as_text, sides)]
    return pd.Series(sides[0].ravel()).isin(sides[1].ravel()).to_numpy().reshape(sides[0].shape)


#: The functions that `WithRLogic` makes an expression call.
LOGIC = {function.__name__: function for function in (_compare, _negate, _both, _either, _among)}


class WithRLogic(ast.NodeTransformer):
    """Rewrite the comparisons, the logic and the sums of an expression.

    Keep the shape of the tree that it makes: a stored fit finds the constants of each call of poly
    or scale by the position of that call in the tree.
    """

    def visit(self, node: ast.AST) -> ast.AST:
        """Rewrite a node, after its parts."""
        _refuse_two_meanings(node)
        match node := self.generic_visit(node):
            case ast.BinOp(left, ast.LShift(), right):  # %in%
                return _call("_among", left, right)
            case ast.BinOp(left, ast.RShift(), right):  # %%
                return ast.BinOp(left, ast.Mod(), right)
            case ast.Compare(left, [op], [right]):
                return _call("_compare", ast.Constant(_COMPARISONS[type(op)]), left, right)
            case ast.BoolOp(op, parts):
                return _call("_both" if isinstance(op, ast.And) else "_either", *parts)
            case ast.UnaryOp(ast.Not(), part):
                return _call("_negate", part)
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() as op, right):
                # Multiplying by 1 turns truth values into numbers.
                return ast.BinOp(ast.BinOp(left, ast.Mult(), ast.Constant(1)), op, right)
        return node


def _refuse_two_meanings(node: ast.AST) -> None:
    """Refuse what R would read in one way, and Python in another."""
    match node:
        case ast.Subscript(_, index) if _has_position(index) and not _has_open_slice(index):
            raise ValueError(
                "a number in [ ] counts from 1 in R and from 0 in Python; index outside the text, "
                "or choose rows with subset="
            )
        case ast.BinOp(left, ast.LShift() | ast.RShift(), right):
            if any(type(x) is ast.BinOp and type(x.op) is not ast.Pow for x in (left, right)):
                raise ValueError("put the arithmetic beside %in% or %% inside I(), as in I(a + b)")


def _has_position(index: ast.AST) -> bool:
    """Whether an index holds a number or a minus sign, other than in a condition."""
    match index:
        case ast.Compare() | ast.BinOp(op=ast.LShift()):
            return False
        case ast.Constant(int() | float()) | ast.USub():
            return True
    return any(map(_has_position, ast.iter_child_nodes(index)))


def _has_open_slice(index: ast.AST) -> bool:
    """Whether an index is like [1:] or [:, 0], and so can only be Python's."""
    return any(type(x) is ast.Slice and not (x.lower and x.upper) for x in ast.walk(index))


def _call(name: str, *args: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name), list(args), [])
