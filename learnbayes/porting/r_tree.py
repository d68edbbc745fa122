"""An R script as a tree, in which each node knows what it gave when R ran it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from learnbayes.porting.kinds import Kind, kind_of

ASSIGNMENTS = ("<-", "=", "<<-")
SUBSCRIPTS = ("[", "[[", "$")


@dataclass(eq=False)
class Node:
    """A name, a constant, a call or an empty argument.

    As in R, operators, ``if`` and ``function`` are calls too. The arguments of ``function`` are the
    defaults of its parameters, and then its body.
    """

    syntax: Literal["name", "constant", "call", "empty"]
    name: str = ""  # of the variable, or of the function that is called
    value: bool | float | str | None = None  # NULL and NA are None, and `kind` tells them apart
    args: list["Node"] = field(default_factory=list)
    callee: "Node | None" = None  # for a call such as f(a)(b), whose function has no name
    keyword: str = ""  # the name that it has as an argument
    kind: Kind = field(default_factory=Kind)
    events: frozenset[str] = frozenset()  # what else watchers.R noted, such as "visible"
    id: int = 0  # nodes are numbered in the order of the script
    last_id: int = 0  # of the last node inside this one
    bracketed: bool = False  # it was written in round brackets
    ran: bool = True  # False where R never came, so that `kind` is inferred or unknown
    was_expression: bool = False  # a function made of an expression, as in replicate(9, f())
    may_respell_labels: bool = False  # a cbind or the like, on whose labels no code depends
    lines: tuple[int, int] | None = None  # the first and last, for a statement
    closing_line: int = 0  # of a block in braces
    error: str = ""  # R's message, if the statement failed
    sourced: "Chunk | None" = None  # the code of the file, if this is source("file")

    def calls(self, *names: str) -> bool:
        """Whether this is a call of one of the functions."""
        return self.syntax == "call" and self.name in names

    def is_name(self, name: str | None = None) -> bool:
        """Whether this is a name, or that name."""
        return self.syntax == "name" and name in (None, self.name)

    @property
    def number(self) -> float | None:
        """The value of a number as typed, with its sign."""
        if self.calls("-") and len(self.args) == 1 and self.args[0].number is not None:
            return -self.args[0].number
        return self.value if isinstance(self.value, float) else None

    @property
    def string(self) -> str | None:
        """The value of a string as typed."""
        return self.value if isinstance(self.value, str) else None

    @property
    def word(self) -> str:
        """A name or a string, where R takes either, as in ``library(coda)``."""
        return self.name if self.is_name() else self.string or ""

    @property
    def is_formula(self) -> bool:
        """Whether this is a formula, written out or held in a variable."""
        return self.calls("~") or self.kind.has_class("formula")

    def argument(self, keyword: str) -> "Node | None":
        """The argument that has this keyword."""
        return next((arg for arg in self.args if arg.keyword == keyword), None)

    @property
    def children(self) -> list["Node"]:
        """The nodes directly inside, without the name after a ``$``, which is no variable."""
        args = self.args[:1] if self.calls("$", "@") else self.args
        return [self.callee, *args] if self.callee else args

    def walk(self) -> Iterator["Node"]:
        """The node and all inside it, in the order of the script."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += reversed(node.children)

    @property
    def root(self) -> "Node":
        """The variable that a target changes: x in ``names(x$a)[2]``."""
        node = self
        while node.syntax == "call" and node.args:
            node = node.args[0]
        return node

    def named(self, keyword: str) -> "Node":
        """The node as an argument with another keyword."""
        return replace(self, keyword=keyword)


@dataclass
class Chunk:
    """A script, or one chunk of a document. Lines count from the start of `text`."""

    text: list[str]
    statements: list[Node]
    comments: list[tuple[int, str]]
    first_line: int = 1  # in the user's file
    error: str = ""  # why R could not parse it
    is_run: bool = True
    may_fail: bool = False  # a chunk with error=TRUE
    shown: str = ""  # the value of inline code, as text

    def errors(self) -> Iterator[str]:
        """R's message for each statement that failed, with its line."""
        for node in [] if self.may_fail else self.statements:
            line = f"line {self.first_line + (node.lines or (1,))[0] - 1}"
            if node.error:
                yield f"{line}: {node.error.strip()}"
            elif node.sourced:
                yield from (f"{line}, in its file, {error}" for error in node.sourced.errors())


def constant(value: bool | float | str | None, type: str | None = None) -> Node:
    """A constant. None is NULL, or NA if `type` is that of a vector."""
    if isinstance(value, bool | str):
        kind = kind_of("logical" if isinstance(value, bool) else "character", whole=True)
    elif value is None:
        kind = kind_of("NULL", 0) if type in (None, "NULL") else kind_of(str(type), missing=True)
    else:
        value = float(value)
        facts = {"whole": value.is_integer(), "missing": math.isnan(value)}
        kind = kind_of(type or "double", low=value, high=value, infinite=math.isinf(value), **facts)
    return Node("constant", value=value, kind=kind)


def call_of(name: str, *args: Node, like: Node | None = None, kind: Kind | None = None) -> Node:
    """Make a call that is not in the script, so that one rule can pass its work to another.

    It takes its number, kind and keyword from the node `like`, if that is given.
    """
    made = Node("call", name, args=list(args))
    if like is not None:
        made = replace(like, syntax="call", name=name, args=list(args), callee=None)
    if kind is not None:
        made.kind = kind
    return made


def name_of(name: str, kind: Kind) -> Node:
    """Make a node that reads a variable."""
    return Node("name", name, kind=kind)


def sets_knitr_options(node: Node) -> bool:
    """Whether a node is ``opts_chunk$set(...)`` or the like."""
    return node.callee is not None and any(n.name.startswith("opts_") for n in node.callee.walk())
