"""Match a call's arguments to a function's parameters, as R does."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from learnbayes.porting.python_code import Untranslatable
from learnbayes.porting.r_tree import Node
from learnbayes.testing.values import common_spelling


@dataclass(frozen=True)
class Parameters:
    """The names before R's ``...``, whether there is one, and the names after it."""

    leading: tuple[str, ...]
    takes_unnamed: bool = False
    takes_named: bool = False
    trailing: tuple[str, ...] = ()


@dataclass
class Match:
    """The argument that each parameter gets, and those left for ``...``."""

    named: dict[str, Node] = field(default_factory=dict)
    rest: list[Node] = field(default_factory=list)


def parameters_of_r(function: Node) -> Parameters:
    """The parameters of a function in the script."""
    names = tuple(arg.keyword for arg in function.args[:-1])
    if "..." not in names:
        return Parameters(names)
    place = names.index("...")
    return Parameters(names[:place], True, True, names[place + 1 :])


@cache
def parameters_of_python(function: Callable[..., Any], skip: int = 0) -> Parameters:
    """The parameters of one of our functions, or of a rule after its first `skip`."""
    found = list(inspect.signature(function).parameters.values())[skip:]
    kinds = {parameter.kind for parameter in found}
    return Parameters(
        tuple(p.name for p in found if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)),
        inspect.Parameter.VAR_POSITIONAL in kinds,
        inspect.Parameter.VAR_KEYWORD in kinds,
        tuple(p.name for p in found if p.kind is p.KEYWORD_ONLY),
    )


def match_arguments(call: Node, parameters: Parameters, reserved: Sequence[str] = ()) -> Match:
    """Match by full names, then by the starts of names, then by position.

    A `reserved` keyword is meant for ``...``, though it is the start of a parameter's name.
    """
    found = Match()
    # 1. Full names.
    names = (*parameters.leading, *parameters.trailing)
    every = {common_spelling(name): name for name in names} | {name: name for name in names}
    for arg in call.args:
        if arg.keyword and (
            name := every.get(arg.keyword) or every.get(common_spelling(arg.keyword))
        ):
            if name in found.named:
                raise Untranslatable(f"{call.name} gets {arg.keyword} twice")
            found.named[name] = arg
    # 2. The starts of names. A parameter after ``...`` must be named in full.
    can_be_short = parameters.leading + (() if parameters.takes_unnamed else parameters.trailing)
    for arg in call.args:
        if (
            arg.keyword
            and arg not in found.named.values()
            and common_spelling(arg.keyword) not in reserved
        ):
            free = (name for name in can_be_short if name not in found.named)
            if name := next(
                (n for n in free if common_spelling(n).startswith(common_spelling(arg.keyword))),
                None,
            ):
                found.named[name] = arg
    # 3. Position. What no parameter takes is left for ``...``.
    places = [name for name in reversed(parameters.leading) if name not in found.named]
    by_name = {id(arg) for arg in found.named.values()}
    for arg in (arg for arg in call.args if id(arg) not in by_name):
        if arg.is_name("..."):
            found.rest.append(arg)
            places.clear()
        elif not arg.keyword and places:
            found.named[places.pop()] = arg
        elif parameters.takes_named if arg.keyword else parameters.takes_unnamed:
            found.rest.append(arg)
        elif arg.syntax != "empty":
            what = f"the argument {arg.keyword}" if arg.keyword else "so many arguments"
            raise Untranslatable(f"{call.name} with {what} has no counterpart here")
    found.named = {name: arg for name, arg in found.named.items() if arg.syntax != "empty"}
    found.rest = [arg for arg in found.rest if arg.syntax != "empty"]
    return found
