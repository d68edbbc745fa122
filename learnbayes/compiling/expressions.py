"""Translate expressions. Each kind of node has a method, and a node with none is unsupported."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from learnbayes.compiling import arrays, containers, numbers
from learnbayes.compiling.indexing import Index
from learnbayes.compiling.inputs import Inputs, LoopVariable, variable
from learnbayes.compiling.merging import Meeting, Variables
from learnbayes.compiling.values import (
    BOOL,
    NONE,
    VIEW_OR_COPY,
    Array,
    Items,
    Known,
    Number,
    Steps,
    Unsupported,
    Value,
    constant,
    number,
)
from learnbayes.compiling.writing import Writer

SYMBOLS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.MatMult: "@",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.USub: "-",
    ast.UAdd: "+",
    ast.Invert: "~",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.In: "in",
    ast.NotIn: "not in",
}


@dataclass
class Frame:
    """The loop, or one call of a function from it."""

    function: Known
    #: The names that are its own, and not from outside.
    own_names: set[str]
    #: Those that have a value here. It is None on a line that cannot be reached.
    variables: Variables | None
    #: For a function: where its ``return``s meet, and the kernel's flag that one was reached.
    returns: Meeting | None = None
    has_returned: str = ""
    #: Where ``break`` and ``continue`` lead, in each loop that is open.
    loops: list[tuple[Meeting, Meeting]] = field(default_factory=list)
    #: The call in which its function was defined, if that is translated too.
    outer: "Frame | None" = None

    @property
    def is_users(self) -> bool:
        """Whether it is a user's code, and not an overload."""
        return self.function.source is not None


@dataclass(eq=False)
class InnerFunction:
    """A function that is defined in a function that is being translated."""

    node: ast.FunctionDef
    outer: Frame


class Expressions(ABC):
    """The half of the translator that gives a `Value` for each expression."""

    def __init__(self, w: Writer, inputs: Inputs, frame: Frame) -> None:
        self.w, self.inputs = w, inputs
        self.frames = [frame]
        self.open_functions: list[ast.AST] = []

    @property
    def frame(self) -> Frame:
        """The innermost call."""
        return self.frames[-1]

    @abstractmethod
    def call(self, function: Value, args: Sequence[Value], kwargs: Mapping[str, Value]) -> Value:
        """The value of a call."""

    @abstractmethod
    def call_method(
        self, owner: Value, name: str, args: Sequence[Value], kwargs: Mapping[str, Value]
    ) -> Value:
        """The value of ``owner.name(...)``."""

    def operand(self, node: ast.expr) -> Value:
        """The value of an expression, which may be a lazy array."""
        if (method := getattr(self, f"visit_{type(node).__name__}", None)) is None:
            raise Unsupported(f"`{ast.unparse(node)[:40]}` is not supported; do it before the loop")
        value: Value = method(node)
        return value

    def value(self, node: ast.expr) -> Value:
        """The value of an expression, worked out here and now."""
        return self.evaluated(self.operand(node))

    def evaluated(self, value: Value) -> Value:
        """A value that is not lazy."""
        return arrays.evaluated(self.w, value) if isinstance(value, Array) else value

    def check_can_keep(self, value: Value) -> None:
        """Refuse to hold on to the kernel's copy of an array of which NumPy may have given a view.

        The view would show later changes to the original, and the copy would not.
        """
        if isinstance(value, Array) and VIEW_OR_COPY in value.owners and self.frame.is_users:
            raise Unsupported("NumPy may give a view or a copy here; add .copy()")

    def steps(self, value: Value) -> Steps:
        """What a loop over a value steps through."""
        self.check_can_keep(value)
        return containers.steps_of(self.w, self.inputs, value)

    def truth(self, value: Value) -> Number:
        """``bool(value)``."""
        if isinstance(value, Known) and (value == NONE or isinstance(value.key, str)):
            return constant(bool(value.value))
        if isinstance(value, Array) and not value.index:
            self.w.require(f"{arrays.size_of(value)} == 1")
            value = arrays.at(self.w, value, ["0"] * value.ndim)
        if (x := numbers.single(value)).constant is not None:
            return constant(bool(x.constant))
        return number(numbers.cast(x, BOOL), BOOL)

    def either(self, condition: Number, yes: Callable[[], Value], no: Callable[[], Value]) -> Value:
        """One of two values, of which only the chosen one is worked out."""
        if condition.constant is not None:
            return yes() if condition.constant else no()
        meeting = Meeting(self.w)
        for header, branch in ((f"if {condition.code}", yes), ("else", no)):
            with self.w.block(header), self.w.or_hand_back():
                meeting.arrive({"value": self.evaluated(branch())})
        if (merged := meeting.merged()) is None:
            raise self.w.reasons[-1]
        if not merged:
            raise Unsupported("the two alternatives are of different kinds; make them alike")
        return merged["value"]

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
        value = self.inputs.follow(frame.function, variable, name)
        if isinstance(value, Known) and isinstance(value.value, LoopVariable):
            return self.look_up(name, self.frames[0])
        return containers.found(value, name)

    def visit_Tuple(self, node: ast.Tuple | ast.List) -> Value:
        """``a, b`` or ``[a, b]``."""
        return Items(tuple(map(self.evaluated, self.spread(node.elts))), type(node) is ast.List)

    visit_List = visit_Tuple

    def spread(self, nodes: Sequence[ast.expr]) -> list[Value]:
        """The values of a list of expressions, among which may be ``*args``."""
        values: list[Value] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                values += containers.items_of(self.inputs, self.value(node.value))
            else:
                values.append(self.operand(node))
        return values

    def visit_BinOp(self, node: ast.BinOp) -> Value:
        """``a + b`` and the like."""
        return self.combine(SYMBOLS[type(node.op)], *self.spread([node.left, node.right]))

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Value:
        """``not a``, ``-a`` and the like."""
        w, x = self.w, self.operand(node.operand)
        if isinstance(node.op, ast.Not):
            return numbers.binary(w, "==", self.truth(x), constant(False))
        x = x if isinstance(x, Array) else numbers.single(x)
        return arrays.elementwise(w, lambda x: numbers.unary(w, SYMBOLS[type(node.op)], x), x)

    def visit_Compare(self, node: ast.Compare) -> Value:
        """``a < b``, or ``a < b < c``."""

        def compare(left: Value, i: int) -> Value:
            symbol, is_last = SYMBOLS[type(node.ops[i])], i + 1 == len(node.ops)
            right = (self.operand if is_last else self.value)(node.comparators[i])
            if is_last:
                return self.combine(symbol, left, right)
            first = self.evaluated(self.combine(symbol, left, right))
            return self.either(self.truth(first), lambda: compare(right, i + 1), lambda: first)

        return compare(self.operand(node.left), 0)

    def visit_BoolOp(self, node: ast.BoolOp) -> Value:
        """``a and b`` or ``a or b``, which give one of their operands."""
        first, others = self.value(node.values[0]), node.values[1:]
        rest = ast.BoolOp(node.op, others) if len(others) > 1 else others[0]
        branches = [lambda: self.value(rest), lambda: first]
        return self.either(self.truth(first), *branches[:: 1 if type(node.op) is ast.And else -1])

    def visit_IfExp(self, node: ast.IfExp) -> Value:
        """``a if test else b``."""
        test = self.truth(self.value(node.test))
        return self.either(test, lambda: self.value(node.body), lambda: self.value(node.orelse))

    def visit_Attribute(self, node: ast.Attribute) -> Value:
        """``x.name``."""
        return containers.attribute_of(self.w, self.inputs, self.value(node.value), node.attr)

    def visit_Subscript(self, node: ast.Subscript) -> Value:
        """``x[key]``, or ``x.iloc[key]``."""
        owner = node.value
        if isinstance(owner, ast.Attribute) and owner.attr == "iloc":
            table = self.value(owner.value)
            return containers.by_position(self.w, self.inputs, table, self.key(node.slice))
        return containers.part_of(self.w, self.inputs, self.value(owner), self.key(node.slice))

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

    def visit_Call(self, node: ast.Call) -> Value:
        """A call of a function or a method."""
        is_method = isinstance(node.func, ast.Attribute)
        callee = self.value(node.func.value if isinstance(node.func, ast.Attribute) else node.func)
        if isinstance(callee, Known) and not is_method:
            self.check_callable(callee)  # before its arguments, as it makes the better message
        args, kwargs = self.spread(node.args), dict[str, Value]()
        for keyword in node.keywords:
            value = self.operand(keyword.value)
            if keyword.arg:
                named = {keyword.arg: value}
            elif isinstance(value, Known) and value.source is None and type(value.value) is dict:
                named = value.value  # the **kwargs of the function that is being translated
            else:
                raise Unsupported("** in a call is not supported; write the keywords out")
            if named.keys() & kwargs:
                raise Unsupported("a keyword is given twice")
            kwargs |= named
        if isinstance(node.func, ast.Attribute):
            return self.call_method(callee, node.func.attr, args, kwargs)
        return self.call(callee, args, kwargs)

    @abstractmethod
    def check_callable(self, function: Known) -> None:
        """Refuse a function that has no translation."""
