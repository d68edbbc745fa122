"""Translate expressions. Each kind of node has a method, and a node with none is unsupported."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import cast

from learnbayes.compiling import arrays, containers, numbers
from learnbayes.compiling.indexing import Index
from learnbayes.compiling.inputs import LoopVariable, variable
from learnbayes.compiling.merging import Join, Variables
from learnbayes.compiling.overloading import Unsupported
from learnbayes.compiling.tags import Number, constant
from learnbayes.compiling.values import NONE, Array, Items, Known, Value
from learnbayes.compiling.writing import Writer

_BLANK = ast.Name("")


def symbol_of(operator: ast.operator | ast.cmpop) -> str:
    """An operator as it is written, such as "+" or "is not"."""
    if isinstance(operator, ast.cmpop):
        return ast.unparse(ast.Compare(_BLANK, [operator], [_BLANK])).strip()
    return ast.unparse(ast.BinOp(_BLANK, operator, _BLANK)).strip()


@dataclass
class Frame:
    """The loop, or one call of a function from it."""

    function: Known
    #: The names that are its own, and not from outside.
    own_names: set[str]
    #: Those that have a value here. It is None on a line that cannot be reached.
    variables: Variables | None
    #: For a function: where its ``return``s meet, and the kernel's flag that one was reached.
    returns: Join | None = None
    has_returned: str = ""
    #: Where ``break`` and ``continue`` lead, in each loop that is open.
    loops: list[tuple[Join, Join]] = field(default_factory=list)
    #: The call in which its function was defined, if that is translated too.
    outer: "Frame | None" = None
    definition: ast.AST | None = None

    @property
    def is_users(self) -> bool:
        """Whether it is a user's code, and not an overload."""
        return self.function.source is not None


@dataclass(eq=False)
class InnerFunction:
    """A function that is defined in a function that is being translated."""

    node: ast.FunctionDef
    outer: Frame


class Expressions:
    """The part of the translator that gives a `Value` for each expression."""

    def __init__(self, w: Writer) -> None:
        self.w, self.frames = w, [Frame(cast(Known, w.inputs.values[0]), set(), {})]

    @property
    def frame(self) -> Frame:
        """The innermost call."""
        return self.frames[-1]

    def operand(self, node: ast.expr) -> Value:
        """The value of an expression, which may be a lazy array."""
        if (method := getattr(self, f"visit_{type(node).__name__}", None)) is None:
            raise Unsupported(f"`{ast.unparse(node)[:40]}` is not supported; do it before the loop")
        value: Value = method(node)
        return value

    def value(self, node: ast.expr) -> Value:
        """The value of an expression, worked out here and now."""
        return arrays.evaluated(self.w, self.operand(node))

    def test(self, node: ast.expr) -> Number:
        """The truth value of an expression."""
        return containers.truth(self.w, self.value(node))

    def either(self, test: Value, yes: Callable[[], Value], no: Callable[[], Value]) -> Value:
        """One of two values, of which only the chosen one is worked out."""
        condition = containers.truth(self.w, test)
        if condition.constant is not None:
            return yes() if condition.constant else no()
        join = Join(self.w)
        for header, branch in ((f"if {condition.code}", yes), ("else", no)):
            with self.w.block(header), self.w.or_hand_back():
                join.arrive({"value": arrays.evaluated(self.w, branch())})
        return join.merged_value()

    def combine(self, symbol: str, a: Value, b: Value) -> Value:
        """``a symbol b``."""
        w = self.w
        if symbol in ("is", "is not") and NONE in (a, b):
            return constant((a == b) == (symbol == "is"))
        if symbol in ("==", "!=") and all(isinstance(getattr(x, "key", 0), str) for x in (a, b)):
            return constant((a.key == b.key) == (symbol == "=="))  # type: ignore[union-attr]
        if {type(a), type(b)} != {Number} and Array not in (type(a), type(b)):
            raise Unsupported(f"{symbol} is supported on numbers and arrays; make one with c(x)")
        if symbol == "@":
            return arrays.product(w, a, b)
        return arrays.elementwise(w, lambda x, y: numbers.binary(w, symbol, x, y), a, b)

    def visit_Constant(self, node: ast.Constant) -> Value:
        """A number, a piece of text or None."""
        return containers.written_out(node.value)

    def visit_Name(self, node: ast.Name) -> Value:
        """A variable of the innermost call, or from outside it."""
        return self.look_up(node.id, self.frame)

    def look_up(self, name: str, frame: Frame) -> Value:
        """A variable as a call sees it."""
        if name in frame.own_names:
            if name not in (variables := frame.variables or {}):
                raise Unsupported(
                    f"{name} may have no value here, or is not always of one kind (a number, or "
                    "an array of the same dimensions and dtype); give it a start of its kind"
                )
            return variables[name]
        if frame.outer:
            return self.look_up(name, frame.outer)
        if not frame.is_users:
            function = frame.function.value
            return containers.written_out(variable(function, name, function))
        value = self.w.inputs.follow(frame.function, variable, name)
        if isinstance(value, Known) and isinstance(value.value, LoopVariable):
            return self.look_up(name, self.frames[0])
        return containers.found(value, name)

    def visit_Tuple(self, node: ast.Tuple | ast.List) -> Value:
        """``a, b`` or ``[a, b]``."""
        items = tuple(arrays.evaluated(self.w, x) for x in self.spread(node.elts))
        return Items(items, type(node) is ast.List)

    visit_List = visit_Tuple

    def spread(self, nodes: Sequence[ast.expr]) -> list[Value]:
        """The values of a list of expressions, among which may be ``*args``."""
        values: list[Value] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                values += containers.items_of(self.w, self.value(node.value))
            else:
                values.append(self.operand(node))
        return values

    def visit_BinOp(self, node: ast.BinOp) -> Value:
        """``a + b`` and the like."""
        return self.combine(symbol_of(node.op), *self.spread([node.left, node.right]))

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Value:
        """``not a``, ``-a`` and the like."""
        if isinstance(node.op, ast.Not):
            return numbers.binary(self.w, "==", self.test(node.operand), constant(False))
        symbol = ast.unparse(ast.UnaryOp(node.op, _BLANK))
        return arrays.unary(self.w, symbol, self.operand(node.operand))

    def visit_Compare(self, node: ast.Compare) -> Value:
        """``a < b``, or ``a < b < c``."""

        def compare(left: Value, i: int) -> Value:
            symbol, is_last = symbol_of(node.ops[i]), i + 1 == len(node.ops)
            right = (self.operand if is_last else self.value)(node.comparators[i])
            if is_last:
                return self.combine(symbol, left, right)
            first = arrays.evaluated(self.w, self.combine(symbol, left, right))
            return self.either(first, lambda: compare(right, i + 1), lambda: first)

        return compare(self.operand(node.left), 0)

    def visit_BoolOp(self, node: ast.BoolOp) -> Value:
        """``a and b`` or ``a or b``, which give one of their operands."""
        first, others = self.value(node.values[0]), node.values[1:]
        rest = ast.BoolOp(node.op, others) if len(others) > 1 else others[0]
        if isinstance(node.op, ast.And):
            return self.either(first, lambda: self.value(rest), lambda: first)
        return self.either(first, lambda: first, lambda: self.value(rest))

    def visit_IfExp(self, node: ast.IfExp) -> Value:
        """``a if test else b``."""
        test = self.value(node.test)
        return self.either(test, lambda: self.value(node.body), lambda: self.value(node.orelse))

    def visit_Attribute(self, node: ast.Attribute) -> Value:
        """``x.name``."""
        return containers.attribute_of(self.w, self.value(node.value), node.attr)

    def visit_Subscript(self, node: ast.Subscript) -> Value:
        """``x[key]``, or ``x.iloc[key]``."""
        owner = node.value
        if isinstance(owner, ast.Attribute) and owner.attr == "iloc":
            table = self.value(owner.value)
            return containers.by_position(self.w, table, self.key(node.slice))
        return containers.part_of(self.w, self.value(owner), self.key(node.slice))

    def key(self, node: ast.expr) -> list[Index]:
        """The items between a subscript's brackets."""

        def bound(node: ast.expr | None) -> str:
            return "" if node is None else numbers.integer(self.w, self.value(node))

        if isinstance(node, ast.Tuple) and len(node.elts) < 2:
            raise Unsupported("a subscript that ends in a comma is not supported")
        return [
            slice(bound(x.lower), bound(x.upper), bound(x.step))
            if isinstance(x, ast.Slice)
            else self.value(x)
            for x in (node.elts if isinstance(node, ast.Tuple) else [node])
        ]
