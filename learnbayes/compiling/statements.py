"""Translate statements. Each kind of node has a method, and a node with none is unsupported."""

import ast
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from learnbayes.compiling import arrays, containers, indexing, numbers
from learnbayes.compiling.expressions import Expressions, Frame, InnerFunction, symbol_of
from learnbayes.compiling.indexing import EVERYTHING, Index
from learnbayes.compiling.merging import Join, Variables, slot_for
from learnbayes.compiling.overloading import Unsupported
from learnbayes.compiling.tags import Number, widened
from learnbayes.compiling.values import NONE, Array, Items, NumberList, Steps, Value, known

#: A pass of more steps than this goes back to Python, where Ctrl-C works.
MOST_WORK = 2**25
# An inner function that has any of these, even in a branch not taken, is left to Python.
_NOT_PLAIN = ast.FunctionDef, ast.Lambda, ast.ListComp, ast.Yield, ast.YieldFrom, ast.Import


def names_assigned(nodes: Iterable[ast.AST]) -> set[str]:
    """The variables that some code assigns or deletes."""
    parts = [x for node in nodes for x in ast.walk(node)]
    names = {x.id for x in parts if isinstance(x, ast.Name) and not isinstance(x.ctx, ast.Load)}
    return names | {x.name for x in parts if isinstance(x, ast.FunctionDef)}


class Statements(Expressions):
    """The part of the translator that writes the code for each statement."""

    def run(self, body: Sequence[ast.stmt]) -> None:
        """Translate statements, as far as they can be reached."""
        for node in body:
            if self.frame.variables is None:
                break
            if self.frame.is_users:
                self.w.place = self.frame.function.value.__code__.co_filename, node.lineno
            try:
                if (method := getattr(self, f"visit_{type(node).__name__}", None)) is None:
                    raise Unsupported("this statement is not supported; move it out of the loop")
                method(node)
            except Unsupported as error:
                error.place = error.place or self.w.place
                raise

    def visit_Pass(self, node: ast.Pass) -> None:
        """Nothing."""

    def visit_Expr(self, node: ast.Expr) -> None:
        """A value that is not used."""
        self.value(node.value)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> None:
        """``def f(a, b)``, inside a log posterior or another function."""
        inner = (x for part in node.body for x in ast.walk(part))
        is_plain = re.fullmatch(r"[\w, ]*", ast.unparse(node.args)) and not node.decorator_list
        if not (is_plain and self.frame.returns) or any(isinstance(x, _NOT_PLAIN) for x in inner):
            raise Unsupported(f"define {node.name} outside")
        self.assign(ast.Name(node.name), known(InnerFunction(node, self.frame)))

    def visit_Assert(self, node: ast.Assert) -> None:
        """``assert test``."""
        self.w.require(self.test(node.test).code)

    def visit_Assign(self, node: ast.Assign) -> None:
        """``a = value``, or ``a = b = value``."""
        value = self.value(node.value)
        for target in node.targets:
            self.assign(target, value if len(node.targets) == 1 else self.kept(value))

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        """``a: float = value``."""
        if node.value:
            self.assign(node.target, self.value(node.value))

    def assign(self, target: ast.expr, value: Value) -> None:
        """Assign to a variable, to part of an array or list, or to several of these."""
        if isinstance(target, ast.Name):
            if target.id not in self.frame.own_names:
                raise Unsupported(
                    f"{target.id} is used beyond this pass, so it must be a local variable that "
                    "holds a number or a writable array before the loop"
                )
            self.frame.variables = {**(self.frame.variables or {}), target.id: self.kept(value)}
        elif isinstance(target, ast.Subscript):
            self.store(self.value(target.value), self.key(target.slice), value)
        elif isinstance(target, ast.Tuple | ast.List):
            if isinstance(value, Array | NumberList):
                steps = containers.steps_of(self.w, value)
                self.w.require(f"{steps.length} == {len(target.elts)}")
                value = Items(tuple(steps.item(str(i)) for i in range(len(target.elts))))
            if len(items := containers.items_of(self.w, self.kept(value))) != len(target.elts):
                raise Unsupported("the two sides have different numbers of items")
            for part, item in zip(target.elts, items, strict=True):
                self.assign(part, item)
        else:
            raise Unsupported("only variables and parts of arrays can be assigned to")

    def kept(self, value: Value) -> Value:
        """A value as a variable holds it."""
        if isinstance(value, Items):
            return replace(value, items=tuple(map(self.kept, value.items)))
        if isinstance(value, Steps) and not value.is_range:
            raise Unsupported("zip and enumerate are supported only in the head of a loop")
        if not isinstance(value, Array):
            return value
        if self.frame.is_users:  # an overload changes none of its arguments, so it cannot tell
            containers.check_can_keep(value)
        return replace(arrays.evaluated(self.w, value), is_new=False, is_view_or_copy=False)

    def store(self, x: Value, key: Sequence[Index] | None, value: Value) -> None:
        """``x[key] = value``, or ``x.append(value)`` if there is no key."""
        self.w.stores += self.frame.is_users
        if isinstance(x, Array) and key is not None:
            return indexing.write(self.w, x, key, value)
        if not (isinstance(x, NumberList) and x.is_list and x.code.startswith("in")):
            raise Unsupported("only an array, or a list from before the loop, can be changed")
        if not isinstance(value, Number):
            raise Unsupported("a list can take only numbers here; fill the rows of a matrix")
        return indexing.write_in_list(self.w, x, key, value)

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        """``a += b`` and the like, which change an array in place."""
        target, symbol = node.target, symbol_of(node.op)
        if isinstance(target, ast.Subscript):
            owner, key = self.value(target.value), self.key(target.slice)
            old = arrays.evaluated(self.w, containers.part_of(self.w, owner, key))
        else:
            old = self.value(target)
        new = arrays.evaluated(self.w, self.combine(symbol, old, self.operand(node.value)))
        if not isinstance(old, Number):
            if not (isinstance(old, Array) and isinstance(new, Array)) or symbol == "@":
                raise Unsupported(f"{symbol}= is supported on numbers and arrays")
            if (new.dtype, new.ndim, new.index) != (old.dtype, old.ndim, None):
                raise Unsupported(f"the result does not fit the array; write a = a {symbol} b")
        if isinstance(target, ast.Subscript):
            self.store(owner, key, new)
        elif isinstance(old, Array):
            self.store(old, [EVERYTHING], new)
        else:
            self.assign(target, new)

    def visit_If(self, node: ast.If) -> None:
        """``if``, ``elif`` and ``else``."""
        test, frame = self.test(node.test), self.frame
        if test.constant is not None:
            return self.run(node.body if test.constant else node.orelse)
        before, join = frame.variables, Join(self.w)
        for header, body in ((f"if {test.code}", node.body), ("else", node.orelse)):
            frame.variables = before
            with self.w.block(header), self.w.or_hand_back():
                self.run(body)
                join.arrive(frame.variables)
        frame.variables = join.merged()
        return None

    def visit_For(self, node: ast.For) -> None:
        """``for target in steps``."""
        steps = containers.steps_of(self.w, self.value(node.iter))
        self.step_through(steps, node.target, node, lambda: self.run(node.body))

    def visit_ListComp(self, node: ast.ListComp) -> Value:
        """``[x for target in steps]``, where each x is a number. See `NumberList` for its cells."""
        w, frame, (clause, *others) = self.w, self.frame, node.generators
        if others or clause.ifs:
            raise Unsupported("a comprehension can have one `for` and no `if`; write a loop")
        steps = containers.steps_of(w, self.value(clause.iter))
        cells, tags = w.assign(f"np.zeros(2 * {steps.length} + 1)"), set[int]()

        def append() -> None:
            x, end = numbers.single(self.value(node.elt)), w.assign(f"2 * np.int64({cells}[0])")
            w.require(f"{end} + 2 < len({cells})")
            w.line(f"{cells}[{end} + 1] = {x.code}; {cells}[{end} + 2] = {x.tag}; {cells}[0] += 1")
            tags.update(x.tags)

        # It has variables of its own, which the functions that it calls do not see.
        self.frames.append(Frame(frame.function, names_assigned([clause.target]), {}, outer=frame))
        try:
            self.step_through(steps, clause.target, node, append)
        finally:
            self.frames.pop()
        return NumberList(cells, frozenset(tags), is_list=True)

    def step_through(
        self, steps: Steps, target: ast.expr, node: ast.AST, body: Callable[[], None]
    ) -> None:
        """Write a loop that assigns each of the steps to `target`, and then runs `body`."""
        k = self.w.assign("np.int64(-1)")

        def one_pass() -> None:
            self.w.line(f"{k} += 1")
            self.leave_if(f"{k} >= {steps.length}")
            self.assign(target, steps.item(k))
            body()

        self.loop(node, one_pass)

    def visit_While(self, node: ast.While) -> None:
        """``while test``."""

        def one_pass() -> None:
            if not (test := self.test(node.test)).constant:
                self.leave_if(f"not {test.code}")
            self.run(node.body)

        self.loop(node, one_pass)

    def leave_if(self, condition: str) -> None:
        """Leave the innermost loop if a condition holds."""
        with self.w.block(f"if {condition}"):
            self.frame.loops[-1][0].arrive(self.frame.variables)
            self.w.line("break")

    def loop(self, node: ast.AST, one_pass: Callable[[], None]) -> Variables:
        """Write a loop, and give the kernel's variables for what it carries from pass to pass.

        The pass is translated again until the types at its end are among those at its start.
        """
        if getattr(node, "orelse", None):
            raise Unsupported("a loop with `else` is not supported; use a flag")
        w, frame, entry, prefix = self.w, self.frame, Join(self.w), self.w.new_name()
        outermost = frame is self.frames[0] and not frame.loops  # the kernel's own loop
        entry.arrive(before := frame.variables or {})
        carried = sorted(names_assigned([node]) & before.keys())
        others = {name: x for name, x in before.items() if name not in carried}

        def slots_for(values_of: Callable[[str], list[Value | None]]) -> Variables:
            slots = {}
            for i, name in enumerate(carried):
                values = values_of(name)
                if outermost and isinstance(first := values[0], Number):
                    tags = frozenset().union(*(x.tags for x in values if isinstance(x, Number)))
                    values.append(replace(first, tags=widened(tags)))
                if slot := slot_for(f"{prefix}_{i}", values):
                    slots[name] = slot
            return slots

        # `head` has the types at the start of a pass, and `wider` adds those at its end.
        head, wider = None, slots_for(entry.values_of)
        lines, names, reasons = len(w.lines), w.count, len(w.reasons)
        while wider != head:
            w.discard_from(lines)
            head, w.count, w.reasons = wider, names, w.reasons[:reasons]
            frame.variables, exits, repeats = others | head, Join(w), Join(w)
            frame.loops.append((exits, repeats))
            try:
                with w.block("while True"):
                    if frame.is_users and not outermost:
                        w.line("work += 1")
                        w.require(f"work < {MOST_WORK}")
                    one_pass()
                    repeats.arrive(frame.variables)
            finally:
                frame.loops.pop()
            wider = slots_for(lambda name: [head.get(name), *repeats.values_of(name)])  # noqa: B023
        if outermost and not repeats.paths:
            raise w.reasons[0]
        if not outermost:  # or else they are the kernel's arguments
            entry.fill(head)
        repeats.fill(head)
        frame.variables = exits.merged()
        if frame.has_returned:
            w.line(f"if {frame.has_returned}: break")
        return head

    def visit_Break(self, node: ast.Break | ast.Continue) -> None:
        """``break`` or ``continue``."""
        frame, leaves = self.frame, isinstance(node, ast.Break)
        if leaves and frame.returns is None and len(frame.loops) == 1:
            self.w.line("stop = k; status[2] = 1")  # the kernel's own loop ends only at its head
            leaves = False
        frame.loops[-1][0 if leaves else 1].arrive(frame.variables)
        self.w.line("break" if leaves else "continue")
        frame.variables = None

    visit_Continue = visit_Break

    def visit_Return(self, node: ast.Return) -> None:
        """``return``, from a function that is written out inside a loop of one pass."""
        if self.frame.returns is None:
            raise Unsupported("`return` ends the loop")
        self.frame.returns.arrive({"value": self.value(node.value) if node.value else NONE})
        if self.frame.has_returned:
            self.w.line(f"{self.frame.has_returned} = True; break")
        self.frame.variables = None
