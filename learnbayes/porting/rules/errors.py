"""Raising errors and warnings, and catching them."""

import ast
from dataclasses import replace

from learnbayes.porting.python_code import (
    NAME_MARK,
    Code,
    Form,
    Untranslatable,
    call,
    py,
    statement,
    variable,
)
from learnbayes.porting.r_tree import Node
from learnbayes.porting.rules.branches import in_branch, join_branches
from learnbayes.porting.rules.conditions import as_condition
from learnbayes.porting.translator import (
    NOWHERE,
    Sink,
    Translator,
    assigned_in,
    rule,
    statement_rule,
)

_ERRORS = py("(ValueError, TypeError, LookupError, ArithmeticError)")


def message_of(cx: Translator, node: Node) -> Code:
    """The text that ``stop``, ``warning`` or ``message`` makes of its arguments."""
    parts = [arg for arg in node.args if not arg.keyword]
    if len(parts) == 1 and parts[0].kind.text and parts[0].kind.single:
        return cx.value(parts[0])
    is_one = all(part.kind.single for part in parts)
    return call("paste0", map(cx.value, parts), [] if is_one else [("collapse", "")])


@statement_rule("stop")
def stop(cx: Translator, node: Node, sink: Sink) -> None:
    """``stop("why")`` is ``raise ValueError("why")``."""
    cx.emit("raise ValueError({})", message_of(cx, node))


@statement_rule("stopifnot")
def stopifnot(cx: Translator, node: Node, sink: Sink) -> None:
    """``stopifnot(a, b)`` is an ``assert`` for each."""
    for test in node.args:
        cx.emit("assert {}" if test.kind.single else "assert np.all({})", as_condition(cx, test))


@rule("warning")
def warning(cx: Translator, node: Node) -> Code:
    """``warning("why")`` is ``warnings.warn``."""
    return py("warnings.warn({}, stacklevel=2)", message_of(cx, node))


@statement_rule("tryCatch")
def try_catch(cx: Translator, node: Node, sink: Sink) -> None:
    """``tryCatch(x, error = function(e) y)`` is ``try`` and ``except``."""
    handler, last = node.argument("error"), node.argument("finally")
    attempts = [arg for arg in node.args if arg.keyword in ("", "expr")]
    is_plain = not handler or (handler.calls("function") and not assigned_in(handler.args[-1]))
    if len(attempts) != 1 or len(node.args) != 1 + bool(handler) + bool(last) or not is_plain:
        raise Untranslatable("only a tryCatch with a plain handler of errors has a counterpart")
    names, ends = assigned_in(node) | {sink.name}, list[dict[str, Form]]()
    with in_branch(cx, names, ends) as body:
        cx.write(attempts[0], sink)
    handlers = []
    if handler:
        name = handler.args[0].keyword
        cx.scope.bindings[name].append(handler)
        with in_branch(cx, names, ends) as remedy:
            cx.write(_without_return(handler.args[-1]), sink)
        cx.scope.bindings[name].pop()
        is_read = any(inner.is_name(name) for inner in handler.walk())
        handlers.append(
            ast.ExceptHandler(_ERRORS.tree, NAME_MARK + name if is_read else None, remedy)
        )
    join_branches(cx, ends)
    with cx.collecting() as ending:
        if last:
            cx.write(last, NOWHERE)
    cx.out += [ast.Try(body, handlers, [], ending)] if handlers or ending else body


@statement_rule("try")
def try_(cx: Translator, node: Node, sink: Sink) -> None:
    """``try(x)`` goes on after an error."""
    if not node.args or (node.kind.has_class("try-error") and sink.to in ("variable", "caller")):
        raise Untranslatable("the value that try gives for an error has no counterpart here")
    with cx.collecting() as body:
        cx.write(node.args[0], sink)
    name = cx.fresh_name("error")
    handler = ast.ExceptHandler(
        _ERRORS.tree, NAME_MARK + name, [statement("print({})", variable(name))]
    )
    cx.out.append(ast.Try(body, [handler], [], []))


def _without_return(body: Node) -> Node:
    """A handler's last value, which is that of the tryCatch and not of the function around it."""
    if body.calls("{") and body.args:
        last = replace(_without_return(body.args[-1]), lines=body.args[-1].lines)
        body = replace(body, args=[*body.args[:-1], last])
    elif body.calls("return") and body.args:
        body = body.args[0]
    if any(inner.calls("return") for inner in body.walk()):
        raise Untranslatable("a handler of errors returns from several places")
    return body


@rule("conditionMessage")
def condition_message(cx: Translator, node: Node, c: Node) -> Code:
    """``conditionMessage(e)`` is ``str(e)``."""
    return py("str({})", cx.value(c))
