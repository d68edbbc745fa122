"""The script's own functions: their definitions and their calls."""

import ast
from bisect import bisect
from dataclasses import replace

from learnbayes.porting.argument_matching import Parameters, match_arguments, parameters_of_r
from learnbayes.porting.kinds import Kind
from learnbayes.porting.preparing.inferring_kinds import never_ran
from learnbayes.porting.python_code import (
    NAME_MARK,
    Code,
    Comment,
    Form,
    Untranslatable,
    call,
    if_else,
    lambda_of,
    parameter_list,
    py,
    statement,
    variable,
)
from learnbayes.porting.r_tree import ASSIGNMENTS, Node, name_of
from learnbayes.porting.rules.assignments import DEFINITION, copied_if_needed, prepared_for_changes
from learnbayes.porting.rules.learnbayes_calls import own_keyword, python_arguments
from learnbayes.porting.scopes import Scope
from learnbayes.porting.translator import (
    CALLER,
    NOTHING,
    NOWHERE,
    OWN_CALL,
    Translator,
    rule,
)

_MOST_DEFINITIONS = 10  # of one name, that a call is matched with
UNCHECKED = "# Not checked: R never ran this function."


@rule(DEFINITION)
def definition(cx: Translator, node: Node, name: str) -> Code:
    """``f <- function(x) ...`` is a ``def``."""
    cx.bind(name, Form())
    uses = cx.scope.calls[name]
    is_procedure = not cx.scope.reads[name] and _is_procedure(cx, node, uses)
    parameters, body = _parameters_and_body(cx, node, name, is_procedure)
    if cx.is_run and cx.scope is cx.top and never_ran(node.args[-1]):
        cx.out.append(Comment(UNCHECKED))
    cx.out.append(_def(cx.scope.spelling(name), parameters, body))
    return NOTHING


def _def(name: str, parameters: ast.arguments, body: list[ast.stmt]) -> ast.stmt:
    template = statement("def f(): pass")
    assert isinstance(template, ast.FunctionDef)
    template.name, template.args, template.body = NAME_MARK + name, parameters, body
    return template


def _is_procedure(cx: Translator, node: Node, calls: list[Node]) -> bool:
    """Whether a function is called for what it prints or draws, and its value is never used."""
    last = node.args[-1]
    while last.calls("{") and last.args:
        last = last.args[-1]
    acts = last.kind.null or last.calls("print", "hist", "barplot", "curve", "legend", "par", "<<-")
    acts |= "invisible" in last.events and not last.calls("invisible", *ASSIGNMENTS)
    return acts and all(c.id in cx.unused_values and "visible" not in c.events for c in calls)


@rule("function")
def anonymous(cx: Translator, node: Node) -> Code:
    """A function of one expression is a ``lambda``, and any other is defined above its use."""
    parameters, body = _parameters_and_body(cx, node, "", False)
    body = [_as_one_return(line) for line in body]
    comments = [line for line in body if isinstance(line, Comment)]
    code = [line for line in body if not isinstance(line, Comment)]
    if len(code) == 1 and isinstance(code[0], ast.Return | ast.Expr) and code[0].value:
        cx.out += [Comment(comment.text) for comment in comments if comment.text]
        names = [arg.arg.removeprefix(NAME_MARK) for arg in parameters.args]
        if node.was_expression:  # no call can name its parameters, so f will do for lambda x: f(x)
            return lambda_of(names, Code(code[0].value))
        return Code(ast.Lambda(parameters, code[0].value))
    name = cx.fresh_name(_invented_name(cx, node))
    cx.out.append(_def(name, parameters, body))
    return variable(name)


def _invented_name(cx: Translator, node: Node) -> str:
    """A name for a function that has none in R, from what it is used for."""
    if len(node.args) == 1:
        return "simulate" if node.was_expression else "compute"
    applies = (n for n in cx.current.walk() if n.calls("sapply", "lapply", "vapply", "apply"))
    is_applied = any(arg.id == node.id for caller in applies for arg in caller.args)
    return f"for_each_{node.args[0].keyword}" if is_applied else "compute"


def _as_one_return(line: ast.stmt) -> ast.stmt:
    """``return a if test else b``, for two branches that do nothing but return."""
    if isinstance(line, ast.If) and len(line.body) == len(line.orelse) == 1:
        yes, no = line.body[0], _as_one_return(line.orelse[0])
        if isinstance(yes, ast.Return) and isinstance(no, ast.Return) and yes.value and no.value:
            return statement("return {}", if_else(Code(yes.value), Code(line.test), Code(no.value)))
    return line


def _parameters_and_body(
    cx: Translator, node: Node, name: str, is_procedure: bool
) -> tuple[ast.arguments, list[ast.stmt]]:
    scope = cx.scopes[node.id]
    scope.forms = {}
    *defaults, body = node.args
    is_passed_on = not name or ("passed on", cx.scope.id, name) in cx.known
    frames = [frame for frame in cx.frames if not set(frame.kind.names) & set(scope.parameters)]
    with (
        cx.temporarily(scope=scope, frames=frames, copies_parts=False),
        cx.collecting() as statements,
    ):
        for parameter in scope.parameters:
            form = cx.known.get(("parameter", node.id, parameter))
            is_foreseen = ("all calls", node.id) in cx.known
            form = Form() | form if is_passed_on and not is_foreseen else form or Form()
            scope.forms[parameter] = form
            cx.learn(("variable", scope.id, parameter), form)
        parameters = _parameters(cx, defaults, body, is_passed_on)
        _copy_what_is_changed(cx, scope)
        for parameter in sorted(scope.matrices):
            cx.emit("{0} = as_matrix({0})", variable(parameter))
            cx.bind(parameter, Form(ndim=2))
        cx.write(body, NOWHERE if is_procedure else CALLER)
    return parameters, [*_declarations(scope, statements), *statements]


def _parameters(
    cx: Translator, defaults: list[Node], body: Node, is_passed_on: bool
) -> ast.arguments:
    """R works a default out at the call, so any but a constant is None until then."""
    optional = {n.args[0].word for n in body.walk() if n.calls("missing") and n.args}
    parameters, is_after_dots = parameter_list([]), False
    for default in defaults:
        name = default.keyword
        if name == "...":
            parameters.vararg = ast.arg(NAME_MARK + "..args")
            parameters.kwarg = ast.arg(NAME_MARK + "..kwargs")
            is_after_dots = True
            continue
        value = _default(cx, name, default, name in optional, is_passed_on)
        if is_after_dots:
            parameters.kwonlyargs.append(ast.arg(NAME_MARK + name))
            parameters.kw_defaults.append(value.tree if value else None)
            continue
        parameters.args.append(ast.arg(NAME_MARK + name))
        if value or parameters.defaults or ("left out", cx.scope.id, name) in cx.known:
            parameters.defaults.append((value or NOTHING).tree)
    return parameters


def _default(
    cx: Translator, name: str, default: Node, is_tested: bool, is_passed_on: bool
) -> Code | None:
    if default.syntax == "empty":
        return NOTHING if is_tested else None
    if is_tested:
        raise Untranslatable(f"{name} has a default, and is also tested with missing")
    names = {node.name for node in default.walk() if node.is_name()}
    if later := sorted(n for n in names - set(cx.scope.parameters) if cx.scope.binds(n)):
        raise Untranslatable(f"the default of {name} needs {later[0]}, which is assigned later")
    with cx.collecting() as needed:
        code = cx.value(default)
    is_ever_given = ("parameter", cx.scope.id, name) in cx.known or is_passed_on
    cx.bind(name, code.form | (cx.scope.forms[name] if is_ever_given else None))
    is_fixed = not any(
        isinstance(n, ast.Call | ast.List | ast.Dict)
        or (isinstance(n, ast.Name) and NAME_MARK in n.id)
        for n in ast.walk(code.tree)
    )
    if is_fixed and not needed:
        return code
    filling = [*needed, statement("{} = {}", variable(name), code)]
    cx.out.append(ast.If(py("{} is None", variable(name)).tree, filling, []))
    return NOTHING


def _copy_what_is_changed(cx: Translator, scope: Scope) -> None:
    """In R, a function changes only its own copy of an argument or of an outer variable."""
    for name in [*scope.parameters, *filter(scope.inherits, list(scope.bindings))]:
        changes = scope.changes.get(name, [])
        if not changes and name in scope.parameters:
            continue
        first = name_of(name, next((read.kind for read in scope.reads[name] if read.kind), Kind()))
        with cx.temporarily(scope=scope if name in scope.parameters else scope.parent):
            code = cx.value(first)
        if changes:
            is_empty = first.kind.lengths == {0}
            code = code if is_empty else prepared_for_changes(code, first, changes)
            code = copied_if_needed(cx, code, first.kind, True, name in scope.changed_deeply)
        cx.emit("{} = {}", cx.variable(name), code)
        cx.bind(name, code.form)


def _declarations(scope: Scope, body: list[ast.stmt]) -> list[ast.stmt]:
    """``global`` or ``nonlocal`` for the variables that the function assigns with ``<<-``."""
    assigned, stack = set(), list[ast.AST](body)
    while stack:
        node = stack.pop()
        if isinstance(node, ast.Assign):
            assigned |= {target.id for target in node.targets if isinstance(target, ast.Name)}
        elif not isinstance(node, ast.FunctionDef):
            stack += [n for n in ast.iter_child_nodes(node) if not isinstance(n, ast.expr)]
    outer: dict[bool, list[str]] = {}
    for name in sorted(assigned):
        plain = name.removeprefix(NAME_MARK)
        home = scope.home_of(plain)
        if home and home is not scope and plain in home.set_from_inside:
            outer.setdefault(home.parent is None, []).append(name)
    return [(ast.Global if is_top else ast.Nonlocal)(names) for is_top, names in outer.items()]


def _definitions_called(cx: Translator, name: str) -> list[Node]:
    """The definitions that a call of this name may mean, the likeliest first."""
    home = cx.scope.function_home(name)
    if home is None or name in home.parameters:
        return []
    found = home.functions[name]
    latest = found[max(bisect(found, cx.current.id, key=lambda node: abs(node.id)) - 1, 0)]
    if not latest.calls("function"):
        return []
    if home is cx.scope and not cx.loops:
        return [latest]
    if len(found) > _MOST_DEFINITIONS:  # none of them may count on the forms of its arguments
        cx.note("passed on", home.id, name)
        return [latest]
    return [latest, *(node for node in found if node.calls("function") and node is not latest)]


@rule(OWN_CALL)
def own_call(cx: Translator, node: Node) -> Code:
    """A call of the script's own function, with shortened names in full."""
    home = cx.scope.function_home(node.name)
    callee = (
        cx.value(node.callee)
        if node.callee
        else variable(home.spelling(node.name) if home else node.name)
    )
    if isinstance(callee.tree, ast.Lambda):  # it reads better with a name
        name = cx.fresh_name("compute")
        cx.out.append(_def(name, callee.tree.args, [ast.Return(callee.tree.body)]))
        callee = variable(name)
    definitions = [] if node.callee else _definitions_called(cx, node.name)
    codes = {
        arg: cx.value(arg) for arg in node.args if arg.syntax != "empty" and not arg.is_name("...")
    }
    if not definitions:
        unknown = Parameters((), True, True)
        return call(
            callee,
            *python_arguments(node, unknown, match_arguments(node, unknown), codes, own_keyword),
        )
    parameters = parameters_of_r(definitions[0])
    found = match_arguments(node, parameters)
    form = cx.known.get(("result", definitions[0].id), Form())
    for function in definitions:
        if any(arg.keyword or arg.is_name("...") for arg in found.rest):
            cx.note("named dots", function.id)
        if any(arg.keyword != "na.rm" for arg in found.rest):
            cx.note("more than na.rm", function.id)
        form |= cx.known.get(("result", function.id), Form())
        for default in function.args[:-1]:
            if (arg := found.named.get(default.keyword)) is not None:
                cx.learn(("parameter", function.id, default.keyword), codes[arg].form)
            elif found.rest:
                cx.learn(("parameter", function.id, default.keyword), Form())
            if arg is None and default.syntax == "empty":
                cx.note("left out", function.id, default.keyword)
    code = call(callee, *python_arguments(node, parameters, found, codes, own_keyword))
    gives_back = ("shares", definitions[0].id) in cx.known
    shares = ("", *(name for arg in codes.values() for name in arg.shares)) if gives_back else ()
    return replace(code, form=form, shares=shares)


@rule("missing")
def missing(cx: Translator, node: Node, x: Node) -> Code:
    """A parameter that is tested with ``missing`` has the default None."""
    return py("{} is None", variable(x.word), ndim=0)


@rule("match.arg")
def match_arg(cx: Translator, node: Node, arg: Node) -> Code:
    """``match.arg(type)`` is the choice that was given, or else the first."""
    return py("c({})[0]", variable(arg.word), ndim=0)


@rule("invisible", "identity", "I", "unclass", "noquote")
def same_value(cx: Translator, node: Node, x: Node | None = None) -> Code:
    """These change only how R prints a value."""
    if x and x.kind.factor and node.name == "unclass":
        return py("as_integer({})", cx.value(x), whole=True)
    return cx.value(x) if x else NOTHING
