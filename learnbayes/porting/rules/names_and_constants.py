"""Constants and names."""

import calendar
import math
import string
from dataclasses import replace

from learnbayes.porting.python_code import (
    Code,
    Form,
    Untranslatable,
    call,
    plus,
    py,
    starred,
    tree,
)
from learnbayes.porting.r_tree import Node, call_of, constant
from learnbayes.porting.rules.data_sets import is_data_set, load
from learnbayes.porting.rules.higher_order import r_function_value
from learnbayes.porting.translator import CONSTANT, NAME, Translator, rule

_BUILT_IN = {
    "T": py("True"),
    "F": py("False"),
    "pi": py("np.pi"),
    "letters": call("c", [starred(py("{}", string.ascii_lowercase))]),
    "LETTERS": call("c", [starred(py("{}", string.ascii_uppercase))]),
    "month.name": call("c", calendar.month_name[1:]),
    "month.abb": call("c", calendar.month_abbr[1:]),
}


@rule(CONSTANT)
def constant_(cx: Translator, node: Node) -> Code:
    """``5L`` is ``5``, ``NULL`` is ``None`` and ``NA`` is ``np.nan``."""
    if node.kind.has_type("complex"):
        raise Untranslatable("complex numbers have no counterpart here")
    if node.value is None and not node.kind.null and not node.kind.text:
        return Code(tree(math.nan), Form(truth_as_number=node.kind.logical))
    code = Code(tree(node.value))
    return code.with_form(whole=type(code.constant) is int)


@rule(NAME)
def name(cx: Translator, node: Node) -> Code:
    """A column inside ``with``, a variable, one of R's constants, a data set or a function."""
    for frame in reversed(cx.frames):
        if node.name in frame.kind.names:
            return cx.value(call_of("$", frame, constant(node.name), like=node))
    if node.name.startswith(".."):
        raise Untranslatable(f"{node.name} has no counterpart in this place")
    home = cx.scope.home_of(node.name)
    is_unset = home is None or (home is cx.scope is cx.top and node.name not in home.forms)
    if is_unset and node.name not in cx.top.set_from_inside:
        if node.name in _BUILT_IN:
            return _BUILT_IN[node.name]
        if is_data_set(cx, node.name):
            if node.name not in cx.top.forms:
                with cx.temporarily(out=cx.above, scope=cx.top):
                    load(cx, node.name)
        elif node.kind.function or (home is None and not node.kind):
            return r_function_value(cx, node)
        elif home is None:
            raise Untranslatable(f"{node.name} is not assigned in the script")
    return _variable(cx, node.name)


def _variable(cx: Translator, name: str) -> Code:
    home = cx.scope.home_of(name) or cx.top
    if home is cx.scope and name not in home.set_from_inside:
        form = home.forms.get(name, Form())
    else:  # it may be read after any of its assignments
        form = cx.known.get(("variable", home.id, name), Form())
    if name in home.functions:
        cx.note("passed on", home.id, name)
    code = replace(cx.variable(name), form=form, shares=(name,))
    for loop in cx.loops:
        if loop.is_shifted and loop.scope is home and loop.node.args[0].name == name:
            return plus(code, 1).with_form(whole=True, ndim=0)
    return code
