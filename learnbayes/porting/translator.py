"""Walk R's tree, and hand each node to its rule.

A rule is a function in rules/. `rule` registers one that gives an expression, and
`statement_rule` one that writes statements. Either raises `Untranslatable` rather than guess.

Each rule gets the `Translator` as `cx`, short for context. Most need only ``cx.value(node)``, which
translates an argument, and ``cx.emit(...)``, which writes a statement above the current one.
"""

import ast
import inspect
from bisect import bisect
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from math import inf
from typing import Any, Literal, TypeVar

from learnbayes.porting.argument_matching import Parameters, match_arguments, parameters_of_python
from learnbayes.porting.gaps import Gap
from learnbayes.porting.kinds import Kind
from learnbayes.porting.python_code import (
    MIXED,
    Code,
    Comment,
    Form,
    Part,
    Untranslatable,
    makes_calls,
    py,
    statement,
    variable,
)
from learnbayes.porting.r_tree import ASSIGNMENTS, Chunk, Node
from learnbayes.porting.scopes import Scope

NOTHING = py("None")
# In code that R never ran, these are taken to show no value of their own.
UNPRINTED = {
    "print", "cat", "message", "invisible", "warning", "set.seed", "par", "plot", "hist", "lines",
    "points", "curve", "abline", "legend", "text", "title", "axis", "barplot", "boxplot",
    "matplot", "contour", "mycontour", "segments", "polygon", "acf", "pairs", "traceplot",
    "densplot", "qqnorm", "qqline", "mtext", "write.csv", "setwd",
}  # fmt: skip


@dataclass(frozen=True)
class Sink:
    """Where the value of a statement goes."""

    to: Literal["nowhere", "screen", "caller", "variable"]
    name: str = ""


NOWHERE, SCREEN, CALLER = Sink("nowhere"), Sink("screen"), Sink("caller")


@dataclass(eq=False)
class Translated(Node):
    """A node that is translated already, for a rule to pass to another."""

    code: Code = NOTHING


@dataclass
class Loop:
    """A loop that is being translated."""

    node: Node
    scope: Scope
    before: list[ast.stmt]  # the statements above it, to which more may be added
    assigned: set[str]
    last: Code | None = None  # the last value of a counter that rises by 1
    is_shifted: bool = False  # whether the counter runs 1 below R's


Function = TypeVar("Function", bound=Callable[..., Any])
RULES: dict[str, Callable[..., Code]] = {}
STATEMENT_RULES: dict[str, Callable[["Translator", Node, Sink], None]] = {}

# The keys in RULES for a name, a constant, a call of the script's own function, and any call that
# has no rule under its function's name.
NAME, CONSTANT, OWN_CALL, OTHER_CALL = "<name>", "<constant>", "<own call>", "<other call>"


def rule(*names: str) -> Callable[[Function], Function]:
    """Register the rule for calls of some R functions.

    It gets the translator and the call. Any further parameters are R's, and get the arguments
    that R would give them. ``*rest`` is R's ``...``.
    """

    def register(function: Function) -> Function:
        RULES.update(dict.fromkeys(names, function))
        return function

    return register


def statement_rule(*names: str) -> Callable[[Function], Function]:
    """Register a rule that writes statements. It gets the translator, the call and a `Sink`."""

    def register(function: Function) -> Function:
        STATEMENT_RULES.update(dict.fromkeys(names, function))
        return function

    return register


def as_node(code: Code, kind: Kind, keyword: str = "") -> Node:
    """Wrap translated code as a node, with the kind that its value has in R."""
    return Translated("constant", kind=kind, keyword=keyword, code=code)


class Translator:
    """One pass over a script.

    How Python holds a variable may depend on a later line, such as the end of a loop or a call of
    the function that it is in. So each pass puts what it finds in `learnt`, and the next pass reads
    it in `known`. Below, `id` is the number of a function's node or a loop's, and 0 for the top
    level.

    These keys give a `Form`:

    - ("variable", id, name): the forms that a variable takes anywhere in a function;
    - ("loop", id, name): those that it takes within one loop;
    - ("parameter", id, name): those that the calls of a function give to a parameter;
    - ("result", id): those that a function returns.

    These are facts, which `note` records. Only their presence counts:

    - ("passed on", id, name): a function is used as a value, so some of its callers are not seen;
    - ("all calls", id): those callers are known after all, as for ``sapply(1:n, f)``;
    - ("left out", id, name): some call omits this argument;
    - ("named dots", id): some call gives a keyword to ``...``;
    - ("more than na.rm", id): some call gives ``...`` anything but that option;
    - ("shares", id): the result may share memory with an argument or an outer variable.
    """

    def __init__(
        self,
        scopes: dict[int, Scope],
        names: set[str],
        unused_values: set[int],
        data_sets: dict[str, Any],
        known: dict[Hashable, Form],
    ) -> None:
        self.scopes, self.data_sets, self.known = scopes, data_sets, known
        self.learnt: dict[Hashable, Form] = {}
        self.top = self.scope = scopes[0]
        self.top.forms = {}
        self.out: list[ast.stmt] = []  # the block that is being written
        self.above: list[ast.stmt] = []  # what must come before the current top-level statement
        self.loops: list[Loop] = []  # around the current statement, from the outermost inwards
        self.frames: list[Node] = []  # whose columns are variables, as inside with()
        self.hoisted: dict[Hashable, Code] = {}  # what has been moved above a loop or a function
        self.discarded: Node | None = None  # the call whose value goes nowhere
        self.copies_parts = False  # whether list() is to copy what it is given
        self.figure_file: Code | None = None  # the file that the next dev.off() is to save
        self.statements = 0  # how many of R's have been met
        self.unused_values = unused_values  # the numbers of the nodes whose values no code uses
        self.is_run = True  # whether R ran the current chunk
        # The statement that is being translated, and the one of the top level that holds it.
        self.current = self.top_statement = Node("empty")
        self._names = set(names)
        self._chunk = Chunk([], [], [])
        self._comments: deque[tuple[int, str]] = deque()
        self._line = 0

    # Expressions

    def value(self, node: Node) -> Code:
        """The Python expression for a node. Any statements that it needs are written first."""
        if isinstance(node, Translated):
            code = node.code
        elif node.syntax == "empty":
            raise Untranslatable("an argument is empty")
        elif node.syntax == "call":
            code = self._call(node)
        else:
            code = RULES[NAME if node.is_name() else CONSTANT](self, node)
        if node.kind.foreign_class:
            raise Untranslatable(f"R's class {node.kind.foreign_class} has no counterpart here")
        return _with_axes(code, node.kind)

    def _call(self, node: Node) -> Code:
        if self.is_own_function(node):
            return RULES[OWN_CALL](self, node)
        if node.name in RULES:
            return self.apply(RULES[node.name], node)
        if node.name in STATEMENT_RULES:
            return self.value_of_statements(node)
        return RULES[OTHER_CALL](self, node)

    def apply(self, function: Callable[..., Code], node: Node) -> Code:
        """Call a rule with the arguments that R would give to its parameters."""
        parameters = parameters_of_python(function, 2)
        if parameters == Parameters(()):
            return function(self, node)
        found = match_arguments(node, replace(parameters, takes_named=parameters.takes_unnamed))
        defaults = inspect.signature(function).parameters
        leading = [found.named.pop(name, defaults[name].default) for name in parameters.leading]
        if inspect.Parameter.empty in leading or (found.rest and not parameters.takes_unnamed):
            raise Untranslatable(f"{node.name} with these arguments has no counterpart here")
        return function(self, node, *leading, *found.rest, **found.named)

    def is_own_function(self, node: Node) -> bool:
        """Whether a call is of one of the script's functions, and not of R's of that name."""
        home = self.scope.function_home(node.name)
        is_defined = home is not self.scope or node.name in home.forms or bool(self.loops)
        return node.callee is not None or (home is not None and is_defined)

    def value_of_statements(self, node: Node) -> Code:
        """The value of a block or the like, which Python must first put in a variable."""
        name = self.fresh_name("value")
        self.write(node, Sink("variable", name))
        return replace(variable(name), form=self.scope.forms.get(name, Form()))

    def reusable(self, node: Node, name: str = "value") -> Node:
        """A node that a rule may use twice, without computing or drawing anything twice.

        One that only looks something up serves as it is. Any other is put in a variable first.
        """
        lookups = ("$", "[", "[[", "-", "+", ":", "length", "nrow", "ncol", "c")
        if all(inner.syntax != "call" or inner.calls(*lookups) for inner in node.walk()):
            return node
        return as_node(self.in_variable(self.value(node), name), node.kind, node.keyword)

    def in_variable(self, code: Code, name: str, value_of: Node | None = None) -> Code:
        """Put a value in a new variable with a name like `name`, unless it is in one already.

        If it is the value of the call `value_of`, and the statement is ``x <- that call``, x is
        used.
        """
        if isinstance(code.tree, ast.Name | ast.Constant):
            return code
        assigned = self._variable_assigned(value_of) if value_of else ""
        place = self.variable(assigned) if assigned else variable(self.fresh_name(name))
        self.emit("{} = {}", place, code)
        return replace(place, form=code.form)

    def _variable_assigned(self, call: Node) -> str:
        """x, if the current statement is ``x <- call`` and the call does not read x. Else blank."""
        if not self.current.calls("<-", "="):
            return ""
        target, value = self.current.args
        is_read = any(node.is_name(target.name) for node in value.walk())
        return target.name if target.is_name() and value.id == call.id and not is_read else ""

    def fresh_name(self, name: str) -> str:
        """A name that the script does not use."""
        number, chosen = 1, name
        while chosen in self._names:
            # After 9 the numbers jump, so that a long script does not try them all each time.
            number = max(number + 1, len(self._names) if number > 9 else 0)
            chosen = f"{name}{number}"
        self._names.add(chosen)
        return chosen

    def is_discarded(self, node: Node) -> bool:
        """Whether nothing uses or shows the value of this call."""
        return self.discarded is not None and self.discarded.id == node.id

    def is_subscripted(self, node: Node) -> bool:
        """Whether only a part of a call's value is taken, as in ``f(x)$root``."""
        return any(n.calls("$", "[[") and n.args[0] is node for n in self.current.walk())

    def parameter_name(self, *choices: str) -> str:
        """A name for the parameter of a lambda, which hides no variable that is in use here."""
        used = {node.name for node in self.current.walk() if node.is_name()}
        return next((name for name in choices if name not in used), None) or self.fresh_name(
            choices[0]
        )

    # Variables

    def variable(self, name: str) -> Code:
        """The variable that a name means here."""
        home = self.scope.home_of(name)
        return variable(home.spelling(name) if home else name)

    def bind(self, name: str, form: Form, home: Scope | None = None) -> None:
        """Note how a variable is held from here on."""
        home = home or self.scope
        home.forms[name] = form
        self.learn(("variable", home.id, name), form)
        for loop in self.loops:
            self.learn(("loop", loop.node.id, name), form)

    def learn(self, key: Hashable, form: Form) -> None:
        """Note one of the forms that something takes, for the next pass."""
        self.learnt[key] = form | self.learnt.get(key)

    def note(self, *fact: Hashable) -> None:
        """Record a fact for the next pass."""
        self.learn(fact, Form())

    def later_changes(self, name: str, most: int | None = None) -> list[Node]:
        """The assignments to parts of the variable that may come after the current statement."""
        home = self.scope.home_of(name)
        changes = home.changes.get(name, []) if home else []
        if home is not self.scope or name in home.set_from_inside:
            return changes[:most]
        start = next((loop.node for loop in self.loops if loop.scope is home), self.current)
        first = bisect(changes, start.id, key=lambda node: node.id)
        reassignment = home.next_reassignment(name, self.top_statement.last_id)
        end = bisect(
            changes, reassignment.last_id if reassignment else inf, key=lambda node: node.id
        )
        return changes[first : min(end, first + (most or end))]

    def is_changed_later(self, name: str) -> bool:
        """Whether a part of the variable may be assigned after the current statement."""
        return bool(self.later_changes(name, most=1))

    # Statements

    def emit(self, template: str, *parts: Part) -> None:
        """Write a statement."""
        self.out.append(statement(template, *parts))

    @contextmanager
    def collecting(self) -> Iterator[list[ast.stmt]]:
        """Collect the statements that are written, as the body of another."""
        outer, self.out = self.out, []
        try:
            yield self.out
        finally:
            self.out = outer

    @contextmanager
    def temporarily(self, **settings: object) -> Iterator[None]:
        """Set some attributes for a while."""
        before = {name: getattr(self, name) for name in settings}
        vars(self).update(settings)
        try:
            yield
        finally:
            vars(self).update(before)

    def write(self, node: Node, sink: Sink) -> None:
        """Write the statements that compute a node and send its value to `sink`."""
        if (
            node.syntax == "call"
            and node.name in STATEMENT_RULES
            and not self.is_own_function(node)
        ):
            STATEMENT_RULES[node.name](self, node, sink)
            return
        is_silent = "visible" not in node.events if node.events else node.calls(*UNPRINTED)
        if sink == SCREEN and is_silent:
            sink = NOWHERE
        with self.temporarily(discarded=node if sink == NOWHERE or node.kind.null else None):
            self.send(self.value(node), sink)

    def send(self, code: Code, sink: Sink) -> None:
        """Write the statement that sends a value to `sink`."""
        if sink.to == "variable":
            if any(map(self.is_changed_later, code.shares)):
                code = replace(py("deepcopy({})", code), form=code.form)
            self.emit("{} = {}", self.variable(sink.name), code)
            self.bind(sink.name, code.form)
        elif sink == CALLER:
            self.emit("return {}", code)
            self.learn(("result", self.scope.id), code.form)
            if any(not self.scope.bindings.get(name) for name in code.shares):
                self.note("shares", self.scope.id)
        elif sink == SCREEN and code.tree is not NOTHING.tree:
            self.emit("print({})", code)
        elif makes_calls(code.tree):
            self.emit("{}" if isinstance(code.tree, ast.Call) else "_ = {}", code)

    def chunk(self, chunk: Chunk, sink: Sink = SCREEN) -> list[ast.stmt]:
        """The Python for a script, a chunk of a document or a file that is taken in."""
        with (
            self.temporarily(
                _chunk=chunk, _comments=deque(chunk.comments), _line=0, is_run=chunk.is_run
            ),
            self.collecting() as body,
        ):
            before = (self.top.forms, self.hoisted)
            if not chunk.is_run:  # it assigns nothing that later chunks could use
                self.top.forms, self.hoisted = dict(self.top.forms), dict(self.hoisted)
            self.block(chunk.statements, sink, len(chunk.text) + 1, top_level=True)
            self.top.forms, self.hoisted = before
        return body

    def block(self, nodes: Sequence[Node], sink: Sink, end: int, top_level: bool = False) -> None:
        """Write statements with their comments and blank lines. The last sends its value on."""
        for node, following in zip(nodes, [*nodes[1:], None], strict=False):
            first, last = node.lines or (self._line, self._line)
            self._comments_before(first)
            start = len(self.out)
            if top_level:
                self.top_statement, self.above = node, []
            self._statement(node, sink if top_level or following is None else NOWHERE)
            if top_level:
                self.out[start:start], self.above = self.above, []
            self._line = last
            if not (following and following.lines and following.lines[0] == last):
                self._comments_within(last, start)
        self._comments_before(end)

    def _statement(self, node: Node, sink: Sink) -> None:
        start, counted = len(self.out), self.statements
        self.statements += 1
        self._line = node.lines[0] if node.lines else self._line
        if node.error and node.lines and self._chunk.may_fail:
            self.out.append(Comment(f"# In R this gives an error: {node.error.strip()}"))
            self.out += [
                Comment(f"# {line}") for line in self._chunk.text[node.lines[0] - 1 : node.lines[1]]
            ]
            return
        try:
            with self.temporarily(current=node):
                self.write(node, sink)
            if node.error and len(self.out) > start:
                raise Untranslatable(f"R could not run it: {node.error.strip().splitlines()[0]}")
        except Untranslatable as reason:
            self.out[start:] = [gap := self._gap(node, str(reason), sink)]
            self.statements = counted + gap.statements

    def _gap(self, node: Node, reason: str, sink: Sink) -> Gap:
        first, last = node.lines or (self._line, self._line)
        gap = Gap(self._chunk.first_line + first - 1, reason, self._chunk.text[first - 1 : last])
        gap.names = sorted(assigned_in(node))
        returns = self.scope.function and any(inner.calls("return") for inner in node.walk())
        gap.gives_value = bool(returns) or sink.to in ("caller", "variable")
        gap.statements += sum(len(inner.args) for inner in node.walk() if inner.calls("{"))
        firsts = {name: self.scope.bindings[name][:1] for name in gap.names}
        gap.unset = [name for name in firsts if any(n.id >= node.id for n in firsts[name])]
        for name in gap.names:
            self.bind(name, Form())
        while self._comments and self._comments[0][0] <= last:
            self._comments.popleft()
        return gap

    def _comments_before(self, line: int) -> None:
        while self._comments and self._comments[0][0] < line:
            place, text = self._comments.popleft()
            self._blank_line_before(place)
            self.out.append(Comment(text))
        self._blank_line_before(line)

    def _blank_line_before(self, line: int) -> None:
        if any(not text.strip() for text in self._chunk.text[self._line : max(line - 1, 0)]):
            self.out.append(Comment())
        self._line = max(line, self._line)

    def _comments_within(self, last: int, start: int) -> None:
        """One comment ends the statement's line. Several, from a long call, go above it."""
        texts = []
        while self._comments and self._comments[0][0] <= last:
            texts.append(self._comments.popleft()[1])
        if len(texts) == 1 and len(self.out) > start:
            self.out.append(Comment(texts[0], trailing=True))
        else:
            self.out[start:start] = map(Comment, texts)


def assigned_in(node: Node) -> set[str]:
    """The variables that a statement assigns or changes, outside the functions that it defines."""
    if node.calls("function"):
        return set()
    own = {node.args[0].root.name} if node.calls(*ASSIGNMENTS, "for") else set()
    return own.union(*map(assigned_in, node.children))


def _with_axes(code: Code, kind: Kind) -> Code:
    """Settle the code's number of axes, as far as R's kind does.

    A single value, or a matrix of one row or column, may have fewer axes in Python than in R. For
    those, a number that the rule has given stands.
    """
    if not kind or kind.null:
        return code
    may_be_flatter = 1 in kind.lengths or kind.row_or_column
    if code.ndim is None:
        shapes = {(len(one.dim), one.length == 1) for one in kind.seen}
        is_settled = len(shapes) == 1 or not may_be_flatter or kind.ever_null
        return code.with_form(ndim=kind.ndim if is_settled else MIXED)
    return code if may_be_flatter else code.with_form(ndim=kind.ndim)
