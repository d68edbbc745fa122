"""Blocks, ``if``, ``switch``, ``return``, ``stop`` and ``tryCatch``."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from learnbayes.porting.kinds import kind_of
from learnbayes.porting.python_code import (
    MARK,
    Code,
    Form,
    Untranslatable,
    call,
    either,
    py,
    statement,
    variable,
)
from learnbayes.porting.r_tree import Node, call_of, constant
from learnbayes.porting.rules.conditions import holds
from learnbayes.porting.shapes import scalar
from learnbayes.porting.translator import (
    CALLER,
    NOTHING,
    NOWHERE,
    Sink,
    Translator,
    assigned_in,
    rule,
    statement_rule,
)

_ERRORS = py("(ValueError, TypeError, LookupError, ArithmeticError)")


@statement_rule("{")
def block(cx: Translator, node: Node, sink: Sink) -> None:
    """The statements in braces."""
    cx.block(node.args, sink, node.closing_line)
    if not node.args and sink.to == "variable":
        cx.send(NOTHING, sink)


@contextmanager
def _branch(
    cx: Translator, names: set[str], ends: list[dict[str, Form]]
) -> Iterator[list[ast.stmt]]:
    """Translate one branch, and add to `ends` how it leaves the variables."""
    forms = cx.scope.forms
    start = {name: forms[name] for name in names if name in forms}
    with cx.captured() as body:
        yield body
    ends.append({name: forms.pop(name) for name in names if name in forms})
    forms.update(start)


def _join(cx: Translator, ends: list[dict[str, Form]]) -> None:
    joined: dict[str, Form] = {}
    for end in ends:
        joined |= {name: form | joined.get(name) for name, form in end.items()}
    cx.scope.forms.update(joined)


@statement_rule("if")
def if_statement(cx: Translator, node: Node, sink: Sink) -> None:
    """``if (a) x else y``. Each branch sends its own value on."""
    test, yes, *no = node.args
    condition = holds(cx, test)
    names, ends = assigned_in(node) | {sink.name}, list[dict[str, Form]]()
    with _branch(cx, names, ends) as body:
        cx.deliver(yes, sink)
    with _branch(cx, names, ends) as otherwise:
        if no:
            cx.deliver(no[0], sink)
        elif sink.to == "variable":
            cx.send(NOTHING, sink)
    _join(cx, ends)
    cx.out.append(ast.If(condition.tree, body, otherwise))


@rule("if")
def if_value(cx: Translator, node: Node) -> Code:
    """As a value, ``if (a) x else y`` is ``x if a else y``."""
    test, *branches = node.args
    if any(
        inner.calls("<-", "=", "<<-", "return", "stop")
        or (len(inner.args) > 1 and inner.calls("{"))
        for branch in branches
        for inner in branch.walk()
    ):
        return cx.through_variable(node)
    condition = holds(cx, test)
    codes, needed = [], []
    for branch in [*branches, constant(None)][:2]:
        while branch.calls("{") and branch.args:
            branch = branch.args[0]
        with cx.captured() as statements:
            codes.append(scalar(cx, branch) if node.kind.single else cx.value(branch))
        needed.append(statements)
    yes, no = codes
    code = either(yes, condition, no)
    if any(needed):
        code = variable(cx.fresh("value"))
        for statements, value in zip(needed, codes, strict=True):
            statements.append(ast.Assign([code.tree], value.tree))
        cx.out.append(ast.If(condition.tree, *needed))
    return replace(code, form=yes.form | no.form, shares=yes.shares + no.shares)


@statement_rule("switch")
def switch(cx: Translator, node: Node, sink: Sink) -> None:
    """``switch`` is a chain of ``if`` and ``elif``."""
    chosen, *cases = node.args
    chosen = cx.reused(chosen.named(""), "case")
    by_name = any(case.keyword for case in cases)
    chain = [cases.pop()] if by_name and not cases[-1].keyword else []
    labels = [constant(case.keyword if by_name else place) for place, case in enumerate(cases, 1)]
    for place in reversed(range(len(cases))):
        if cases[place].form != "empty":
            first = place
            while first and cases[first - 1].form == "empty":  # an empty case falls through
                first -= 1
            test = call_of("==", chosen, labels[place], kind=kind_of("logical"))
            if first < place:
                any_of = call_of("c", *labels[first : place + 1], kind=kind_of("character", 2))
                test = call_of("%in%", chosen, any_of, kind=kind_of("logical"))
            chain = [call_of("if", test, cases[place], *chain)]
    cx.deliver(chain[0] if chain else constant(None), sink)


@statement_rule("return")
def return_(cx: Translator, node: Node, sink: Sink) -> None:
    """``return(x)`` is ``return x``."""
    if cx.scope.function is None:
        raise Untranslatable("return is outside a function")
    cx.deliver(node.args[0] if node.args else constant(None), CALLER)
    if not cx.out or (not isinstance(cx.out[-1], ast.Return | ast.Raise) and sink != CALLER):
        cx.emit("return")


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
        cx.emit("assert {}" if test.kind.single else "assert np.all({})", holds(cx, test))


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
    with _branch(cx, names, ends) as body:
        cx.deliver(attempts[0], sink)
    handlers = []
    if handler:
        name = handler.args[0].keyword
        cx.scope.bindings[name].append(handler)
        with _branch(cx, names, ends) as remedy:
            cx.deliver(_without_return(handler.args[-1]), sink)
        cx.scope.bindings[name].pop()
        is_read = any(inner.is_name(name) for inner in handler.walk())
        handlers.append(ast.ExceptHandler(_ERRORS.tree, MARK + name if is_read else None, remedy))
    _join(cx, ends)
    with cx.captured() as ending:
        if last:
            cx.deliver(last, NOWHERE)
    cx.out += [ast.Try(body, handlers, [], ending)] if handlers or ending else body


@statement_rule("try")
def try_(cx: Translator, node: Node, sink: Sink) -> None:
    """``try(x)`` goes on after an error."""
    if not node.args or (node.kind.has_class("try-error") and sink.to in ("variable", "caller")):
        raise Untranslatable("the value that try gives for an error has no counterpart here")
    with cx.captured() as body:
        cx.deliver(node.args[0], sink)
    name = cx.fresh("error")
    handler = ast.ExceptHandler(_ERRORS.tree, MARK + name, [statement("print({})", variable(name))])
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
