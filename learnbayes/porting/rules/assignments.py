"""``x <- value``, and the copies that keep two variables apart."""

from dataclasses import replace

from learnbayes.porting.kinds import Kind
from learnbayes.porting.python_code import MIXED, Code, Untranslatable, py, variable
from learnbayes.porting.r_tree import ASSIGNMENTS, Node
from learnbayes.porting.scopes import Scope
from learnbayes.porting.shapes import floats
from learnbayes.porting.translator import (
    CALLER,
    NOWHERE,
    RULES,
    SCREEN,
    STATEMENT_RULES,
    Sink,
    Translator,
    rule,
    statement_rule,
)

# The keys in RULES for two rules whose files import this one.
DEFINITION, PART = "<function definition>", "<assignment to a part>"
# The Python for these gives floats, even where all the numbers are whole.
_GIVE_FLOATS = {
    "c", "rep", "numeric", "double", "integer", "matrix", "array", "seq", ":", "vector", "cbind",
    "rbind", "diag", "$", "/", "sapply", "apply", "as.numeric",
}  # fmt: skip


@statement_rule(*ASSIGNMENTS)
def assignment(cx: Translator, node: Node, sink: Sink) -> None:
    """``x <- value`` is ``x = value``. As the last line of a function, it gives the value too."""
    target, value = node.args
    is_local = target.is_name() and node.name != "<<-"
    if sink == CALLER and is_local and not cx.scope.has_inner_functions:  # which could read it
        cx.write(value, sink)
        return
    wants_value = sink not in (NOWHERE, SCREEN) or (sink == SCREEN and node.bracketed)
    if wants_value and not target.is_name():
        value = cx.reusable(value)
    assign(cx, node, target, value)
    if wants_value:
        cx.send(cx.value(_read_back(target, value) if target.is_name() else value), sink)


def _read_back(target: Node, value: Node) -> Node:
    return replace(target, kind=value.kind)


@rule(*ASSIGNMENTS)
def assignment_as_value(cx: Translator, node: Node) -> Code:
    """In ``a <- b <- 0`` and ``print(x <- 1)``, the inner assignment goes first."""
    target, value = node.args
    value = value if target.is_name() else cx.reusable(value)
    assign(cx, node, target, value)
    return cx.value(_read_back(target, value) if target.is_name() else value)


def scope_of_target(cx: Translator, node: Node) -> Scope:
    """The scope of the variable that an assignment changes."""
    name = node.args[0].root.name
    if node.name != "<<-" or cx.scope.parent is None:
        return cx.scope
    if cx.scope.binds(name):
        raise Untranslatable(f"{name} is both this function's own and assigned with <<-")
    return cx.scope.parent.home_of(name) or cx.top


def assign(cx: Translator, node: Node, target: Node, value: Node) -> None:
    """Write the assignment of `value` to `target`, on behalf of the statement `node`."""
    if any(target.root.name in frame.kind.names for frame in cx.frames):
        raise Untranslatable("an assignment to a column inside with() has no counterpart here")
    if not target.is_name():
        RULES[PART](cx, node, target, value)
        return
    name, home = target.name, scope_of_target(cx, node)
    if value.calls("function") and home is cx.scope:
        RULES[DEFINITION](cx, value, name)
        return
    needs_statements = value.calls(*STATEMENT_RULES) and (
        value.name not in RULES or _is_long_choice(value)
    )
    if needs_statements and home is cx.scope and not cx.is_changed_later(name):
        cx.write(value, Sink("variable", name))
        return
    changes = cx.later_changes(name)
    is_deep = is_changed_deeply(cx, name)
    with cx.temporarily(copies_parts=is_deep):
        code = cx.value(value)
    code = prepared_for_changes(code, value, changes) if changes else code
    code = copied_if_needed(cx, code, value.kind, bool(changes), is_deep)
    cx.emit("{} = {}", variable(home.spelling(name)), code)
    cx.bind(name, code.form, home)


def _is_long_choice(value: Node) -> bool:
    return value.calls("if") and any(n.calls("{") and len(n.args) > 1 for n in value.walk())


def is_changed_deeply(cx: Translator, name: str) -> bool:
    """Whether a part of a part of the variable may be assigned later, as in ``x$a[1] <- 0``."""
    home = cx.scope.home_of(name) or cx.top
    return name in home.changed_deeply and cx.is_changed_later(name)


def prepared_for_changes(code: Code, value: Node, changes: list[Node]) -> Code:
    """A value in a form that can take the later assignments to its parts.

    NULL becomes an empty list or dict, a single number an array, and ints become floats if they are
    to be given fractions.
    """
    kind = value.kind
    direct = [change for change in changes if change.args[0].args[0].is_name()]
    by_name = any(c.args[0].calls("$") or c.args[0].args[-1].kind.text for c in direct)
    if kind and kind.lengths == {0} and not kind.frame:
        becomes_list = kind.list or any(c.args[0].calls("$") or c.args[1].kind.list for c in direct)
        becomes_list |= any("NULL to list" in change.events for change in direct)
        if becomes_list and (kind.list or kind.null):
            return py("{{}}" if by_name else "[]")
    if kind and kind.ndim < 2 and code.ndim in (0, MIXED) and direct and not kind.list:
        return py("c({})", code, ndim=1, truth_as_number=code.form.truth_as_number)
    if kind.logical and kind.missing:
        return code.with_form(truth_as_number=True)
    gets_fractions = any(not c.args[1].kind.whole or c.args[1].kind.missing for c in changes)
    if kind.numeric and kind.whole and gets_fractions and code.ndim != 0:
        while value.calls(*ASSIGNMENTS):  # as in a <- b <- numeric(9)
            value = value.args[1]
        return code if value.calls(*_GIVE_FLOATS) and not code.whole else floats(code)
    return code.with_form(whole=False)


def copied_if_needed(
    cx: Translator, code: Code, kind: Kind, will_change: bool = False, deeply: bool = False
) -> Code:
    """A copy of a value that shares memory with a variable, if a change to either would show."""
    if not code.shares or kind.function or kind.null or (code.ndim == 0 and not kind.list):
        return code
    changed = [name for name in code.shares if cx.is_changed_later(name)]
    if not will_change and not changed:
        return code
    deeply |= any(is_changed_deeply(cx, name) for name in changed)
    if kind.list and deeply:
        return replace(py("deepcopy({})", code), form=code.form)
    if code.form.result:
        return code
    may_lack_method = not kind or kind.ever_null or kind.list or (code.ndim or 0) < 1
    return replace(py("copy({})" if may_lack_method else "{}.copy()", code), form=code.form)


def list_item(cx: Translator, node: Node) -> Code:
    """A value to put in a list, copied if a later change to either would show in the other."""
    return copied_if_needed(cx, cx.value(node), node.kind, cx.copies_parts, cx.copies_parts)
