"""Where each variable of a script lives, and where it is assigned, read and changed."""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from learnbayes.porting.python_code import Form
from learnbayes.porting.r_tree import ASSIGNMENTS, SUBSCRIPTS, Node


def _lists() -> defaultdict[str, list[Node]]:
    return defaultdict(list)


@dataclass(eq=False)
class Scope:
    """The top level of a script, or one function."""

    function: Node | None = None
    parent: "Scope | None" = None
    #: By variable, all that assigns it or a part of it, such as ``x <- 1`` and ``for (x in ...)``.
    bindings: defaultdict[str, list[Node]] = field(default_factory=_lists)
    #: Of those, the assignments to a part: ``x[i] <- value``.
    changes: defaultdict[str, list[Node]] = field(default_factory=_lists)
    #: Of the bindings, the top-level statements that assign it as a whole.
    reassignments: defaultdict[str, list[Node]] = field(default_factory=_lists)
    #: By variable, the right sides of ``x <- value``, and those of them that are functions.
    values: defaultdict[str, list[Node]] = field(default_factory=_lists)
    functions: defaultdict[str, list[Node]] = field(default_factory=_lists)
    #: By name, where it is read as a variable, and where it is called.
    reads: defaultdict[str, list[Node]] = field(default_factory=_lists)
    calls: defaultdict[str, list[Node]] = field(default_factory=_lists)
    #: By variable, the numbers of the nodes that read it outside any loop that it counts.
    #: Infinity stands for a read in an inner function, which may come at any time.
    read_outside_loop: defaultdict[str, list[float]] = field(
        default_factory=lambda: defaultdict(list)
    )
    read_first: set[str] = field(default_factory=set)  # read before any assignment here
    changed_deeply: set[str] = field(default_factory=set)  # as in x$a[i] <- value
    set_from_inside: set[str] = field(default_factory=set)  # by <<- in an inner function
    matrices: set[str] = field(default_factory=set)  # see preparing/matrix_parameters.py
    has_inner_functions: bool = False
    #: How Python holds each variable, at the statement that is being translated.
    forms: dict[str, Form] = field(default_factory=dict)

    @property
    def id(self) -> int:
        """The number of its node."""
        return self.function.id if self.function else 0

    @property
    def parameters(self) -> list[str]:
        """The names of the function's parameters."""
        return [arg.keyword for arg in self.function.args[:-1]] if self.function else []

    def binds(self, name: str) -> bool:
        """Whether the variable lives here."""
        return bool(self.bindings.get(name)) or name in self.parameters

    def outwards(self) -> Iterator["Scope"]:
        """The scope and those around it."""
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent

    def home_of(self, name: str) -> "Scope | None":
        """The nearest scope in which the variable lives."""
        return next((scope for scope in self.outwards() if scope.binds(name)), None)

    def values_of(self, name: str) -> list[Node]:
        """What is assigned to the variable as a whole."""
        return self.values.get(name, [])

    def next_reassignment(self, name: str, after: int) -> Node | None:
        """The first later statement of the top level that assigns the variable as a whole."""
        starts = self.reassignments.get(name, [])
        place = bisect(starts, after, key=lambda node: node.id)
        return starts[place] if place < len(starts) else None

    def holds_function(self, name: str) -> bool:
        """Whether a call of this name means the variable. R looks past one that is no function."""
        if self.function and name in self.parameters:
            seen = [*self.reads[name], self.function.args[self.parameters.index(name)]]
            return all(node.kind.function or node.kind.null or not node.kind for node in seen)
        return name in self.functions

    def function_home(self, name: str) -> "Scope | None":
        """The nearest scope in which a function of this name lives."""
        homes = (scope for scope in self.outwards() if scope.binds(name))
        return next((scope for scope in homes if scope.holds_function(name)), None)

    def inherits(self, name: str) -> bool:
        """Whether a function reads an outer variable, and then assigns its own of that name."""
        is_own = self.binds(name) and name not in self.parameters
        return bool(
            is_own and name in self.read_first and self.parent and self.parent.home_of(name)
        )

    def spelling(self, name: str) -> str:
        """The variable's name, or another where Python would mistake it for an outer one."""
        hides_function = (
            self.parent and self.calls.get(name) and self.function_home(name) not in (None, self)
        )
        return f"{name}.local" if self.inherits(name) or hides_function else name


def find_scopes(statements: Sequence[Node]) -> dict[int, Scope]:
    """The scopes of a script, by the numbers of their functions. The top level has 0."""
    scopes = {0: Scope()}
    outer_assignments: list[tuple[Scope, Node]] = []

    def visit(node: Node, scope: Scope, counters: frozenset[str]) -> None:
        if node.is_name():
            scope.reads[node.name].append(node)
            if not scope.binds(node.name):
                scope.read_first.add(node.name)
            if node.name not in counters:
                scope.read_outside_loop[node.name].append(node.id)
        elif node.calls("function"):
            inner = scopes[node.id] = Scope(node, scope)
            scope.has_inner_functions = True
            for child in node.args:
                visit(child, inner, counters)
        elif node.calls("for"):
            counter, values, body = node.args
            visit(values, scope, counters)
            scope.bindings[counter.name].append(node)
            visit(body, scope, counters | {counter.name})
        elif node.calls(*ASSIGNMENTS):
            target, value = node.args
            for child in [value] if target.is_name() else [value, target]:
                visit(child, scope, counters)
            if node.name == "<<-":
                outer_assignments.append((scope, node))
            else:
                _note_assignment(node, scope)
        elif node.calls("data") and not scope.function_home("data"):
            for arg in node.args:
                if not arg.keyword:
                    scope.bindings[arg.word].append(node)
        elif not node.calls("rm", "remove", "library", "require", "expression", "quote", "detach"):
            scope.calls[node.name].append(node)
            for child in node.children:
                visit(child, scope, counters)
            if node.calls("attach") and node.args:
                for name in node.args[0].kind.names:
                    scopes[0].bindings[name].append(node)

    for node in statements:
        visit(node, scopes[0], frozenset())
        if node.calls(*ASSIGNMENTS) and node.args[0].is_name():
            scopes[0].reassignments[node.args[0].name].append(node)
    for scope, node in outer_assignments:
        name = node.args[0].root.name
        home = (scope.parent and scope.parent.home_of(name)) or scopes[0]
        home.set_from_inside.add(name)
        _note_assignment(node, home)
    for scope in list(scopes.values())[1:]:
        _pass_outwards(scope, scopes[0])
    return scopes


def _note_assignment(node: Node, scope: Scope) -> None:
    target = node.args[0]
    scope.bindings[target.root.name].append(node)
    if target.is_name():
        scope.values[target.name].append(node.args[1])
        if node.args[1].kind.function:
            scope.functions[target.name].append(node.args[1])
    while target.syntax == "call" and target.args:
        if target.calls(*SUBSCRIPTS, "diag"):
            scope.changes[target.root.name].append(node)
            if not target.args[0].is_name():
                scope.changed_deeply.add(target.root.name)
            return
        target = target.args[0]


def _pass_outwards(scope: Scope, top: Scope) -> None:
    """Count what a function reads of outer variables as read where they live."""
    for name, reads in list(scope.reads.items()):
        if scope.parent and (not scope.binds(name) or scope.inherits(name)):
            home = scope.parent.home_of(name) or top
            home.reads[name] += reads
            if scope.read_outside_loop.get(name):
                home.read_outside_loop[name].append(math.inf)
    for name, calls in list(scope.calls.items()):
        if (owner := scope.function_home(name)) and owner is not scope:
            owner.calls[name] += calls
