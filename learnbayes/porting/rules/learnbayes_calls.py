"""Calls of the functions that learnbayes has under R's names."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import Any

from learnbayes.porting.argument_matching import (
    Match,
    Parameters,
    match_arguments,
    parameters_of_python,
)
from learnbayes.porting.python_code import (
    NAME_MARK,
    Code,
    Form,
    Part,
    Untranslatable,
    call,
    py,
    starred,
    variable,
)
from learnbayes.porting.r_tree import Node
from learnbayes.porting.scopes import Scope
from learnbayes.porting.shapes import (
    flat,
    flat_if_row_or_column,
    most_axes,
    scalar,
    series_or_value,
    with_r_shape,
)
from learnbayes.porting.translator import OTHER_CALL, Translator, rule
from learnbayes.rbase.graphics.options import Style
from learnbayes.testing.values import python_name

# R's functions that are ours under another name.
_RENAMED = {"round": "round_", "optimise": "optimize", "coefficients": "coef", "sort.int": "sort"}
_RENAMED |= {"fitted.values": "fitted", "proportions": "prop_table", "row.names": "rownames"}
_RENAMED |= {"grey": "gray", "as.double": "as_numeric", "double": "numeric", "integer": "numeric"}
_RENAMED |= {"sample.int": "sample", "as.mcmc.list": "mcmc_list", "rep.int": "rep"}
_RENAMED |= {"varnames": "colnames", "niter": "NROW", "nvar": "NCOL", "crosscorr": "cor"}
# Our names that mean something else in R, or nothing.
_NOT_FROM_R = {"demo", "explore", "animate", "compiled", "histogram", "port", "placenta", "betabin"}

# From here on, functions go by our names.
_DISTRIBUTION = re.compile(
    r"[dpqr](beta|binom|cauchy|chisq|exp|gamma|geom|hyper|lnorm|logis|nbinom|norm|pois|t|unif|weibull)"
)
_ENTRY_BY_ENTRY = {
    "round_", "signif", "ifelse", "is_na", "gamma", "lgamma", "beta", "lbeta", "choose", "lchoose",
    "factorial", "lfactorial", "digamma", "trigamma",
}  # fmt: skip
# These tell a matrix of one row or column from a vector.
_DEPEND_ON_SHAPE = {
    "apply", "t", "dim", "nrow", "ncol", "NROW", "NCOL", "cbind", "rbind", "diag", "solve",
    "rowSums", "colSums", "rowMeans", "colMeans", "rownames", "colnames", "dimnames", "chol",
    "det", "crossprod", "var", "cov", "cor", "as_matrix", "as_data_frame", "data_frame", "head",
    "tail", "matplot", "barplot", "blinregexpected", "blinregpred",
}  # fmt: skip
# These give an array, even if it has one entry.
_GIVE_ARRAYS = {
    "c", "rep", "seq", "seq_len", "seq_along", "numeric", "vector", "rev", "sort", "head", "tail",
    "unique", "order", "names", "colnames", "rownames", "levels", "as_vector", "unlist", "sapply",
    "apply", "tapply", "replicate", "predict", "coef", "fitted", "rowSums", "colSums", "rowMeans",
    "colMeans", "diag", "solve", "table", "setNames", "na_omit", "factor", "as_factor", "cut",
    "subset",
}  # fmt: skip
_TAKE_VECTORS_AS_COLUMNS = {"t", "NROW", "NCOL", "crossprod", "cor", "as_matrix"}
# These keep nothing of a Series but its values, so a column may stay in pandas.
_ONLY_READ_COLUMNS = {"c", "table", "tapply", "factor", "as_factor", "levels", "var", "cor"}
_GIVE_INTEGERS = {"length", "nrow", "ncol", "NROW", "NCOL", "dim", "as_integer", "rbinom", "rpois"}
# Where R gives a list, these give a list or a dict. The others give a result with attributes.
_GIVE_PLAIN_LISTS = {
    "lapply", "sapply", "apply", "tapply", "replicate", "split", "vector", "par", "dimnames",
    "rev", "head", "tail", "c", "rep",
}  # fmt: skip
# These call their first argument with an array, even for one parameter.
_PASS_ARRAY_TO_FUNCTION = {
    "laplace", "gibbs", "rwmetrop", "indepmetrop", "sir", "impsampling", "rejectsampling",
}  # fmt: skip
# These call it so often that the form of its data matters for speed.
_CALL_FUNCTION_OFTEN = (_PASS_ARRAY_TO_FUNCTION | {"mycontour", "simcontour"}) - {"laplace"}


def own_keyword(name: str) -> str:
    """The keyword for a parameter of the script's own function."""
    return NAME_MARK + name


@cache
def our_function(name: str) -> Callable[..., Any] | None:
    """Our function that has this name in Python, or None."""
    package = import_module("learnbayes")
    is_ours = name in package.__all__ and name not in _NOT_FROM_R
    function = getattr(package, name) if is_ours else None
    return None if inspect.isclass(function) else function


def our_name(name: str) -> str:
    """Our name for one of R's functions, or "" if we lack it."""
    spelt = _RENAMED.get(name) or name.replace(".", "_")
    return spelt if our_function(spelt) else ""


def our_arguments(node: Node) -> Match:
    """The arguments of a call of one of our functions, by our names for its parameters."""
    function = our_function(our_name(node.name))
    if function is None:
        raise Untranslatable(f"the function {node.name} has no counterpart here")
    is_plot = "style" in inspect.signature(function).parameters
    return match_arguments(
        node, parameters_of_python(function), list(Style.__annotations__) * is_plot
    )


@rule(OTHER_CALL)
def our_call(
    cx: Translator,
    node: Node,
    given: Mapping[Node, Code] | None = None,
    more: Iterable[tuple[str, Part]] = (),
) -> Code:
    """The same call, of our function of that name.

    A rule may translate some arguments itself, and pass them as `given`. `more` adds keywords.
    """
    found, name = our_arguments(node), our_name(node.name)
    function = our_function(name)
    assert function is not None
    is_entrywise = name in _ENTRY_BY_ENTRY or bool(_DISTRIBUTION.fullmatch(name))
    codes = dict(given or {})
    for arg in node.args:
        if arg not in codes and arg.syntax != "empty" and not arg.is_name("..."):
            codes[arg] = _argument(cx, name, arg, is_entrywise, node)
    own = [arg for arg in node.args if _is_own_function(cx, arg)]
    if own and name in _CALL_FUNCTION_OFTEN:
        codes |= _faster_data(cx, own[0], node, codes)
    if own and name in _PASS_ARRAY_TO_FUNCTION:
        _note_array_parameter(cx, own[0])

    definitions = [d for arg in own for d in possible_definitions(cx, arg)]
    parameters_of_own = {arg.keyword for definition in definitions for arg in definition.args}

    def spelt(key: str) -> str:
        is_column = name in ("c", "cbind", "rbind", "data_frame", "expand_grid", "table")
        if is_column and key not in found.named:
            return key
        is_passed_on = key in parameters_of_own and key not in found.named
        return own_keyword(key) if is_passed_on else python_name(key)

    defaults = {p.name: p.default for p in inspect.signature(function).parameters.values()}
    args, keywords = python_arguments(
        node, parameters_of_python(function), found, codes, spelt, defaults
    )
    code = call(name, args, [*keywords, *more], whole=name in _GIVE_INTEGERS)
    if is_entrywise and not _draws(name):
        return code.with_form(ndim=most_axes(*codes.values()))
    if name in _GIVE_ARRAYS and 1 in node.kind.lengths and node.kind.ndim < 2:
        code = code.with_form(ndim=1)
    return code.with_form(result=node.kind.list and name not in _GIVE_PLAIN_LISTS)


def _draws(function: str) -> bool:
    return function[0] == "r" and bool(_DISTRIBUTION.fullmatch(function))


def _argument(cx: Translator, function: str, arg: Node, is_entrywise: bool, node: Node) -> Code:
    """An argument of the call `node`, in the shape that our function needs to give R's result."""
    if is_entrywise and not arg.kind.frame:
        if arg.kind.single and arg.kind.ndim == 2:
            return scalar(cx, arg)
        if arg.kind.row_or_column and sum(not other.kind.single for other in node.args) > 1:
            return flat_if_row_or_column(cx, arg)
        rows = {n for other in node.args if other.kind.full_matrix for n in other.kind.extents(0)}
        broadcasts = not _draws(function) and function != "ifelse"
        if rows and broadcasts and arg.kind.ndim == 1 and arg.kind.lengths == rows:
            return py("{}[:, None]", flat(cx, arg), ndim=2)  # R lays it down the columns
        return series_or_value(cx, arg) if function == "is_na" else cx.value(arg)
    is_as_good_flat = arg.kind.column and function in _TAKE_VECTORS_AS_COLUMNS
    if arg.kind.ever_null:  # a matrix that grows from nothing
        is_as_good_flat |= {"rbind": arg.kind.row, "cbind": arg.kind.column}.get(function, False)
    if function in _DEPEND_ON_SHAPE and arg.kind.row_or_column and not is_as_good_flat:
        return with_r_shape(cx, arg)
    if arg.kind.single and arg.keyword and not arg.kind.named and arg.kind.ndim == 0:
        return scalar(cx, arg)
    # A column goes as an array where its name, its row numbers or its type would be passed on.
    keeps_pandas = function in _GIVE_ARRAYS | _DEPEND_ON_SHAPE or any(
        a.kind.function for a in node.args
    )
    return (
        series_or_value(cx, arg)
        if function in _ONLY_READ_COLUMNS or not keeps_pandas
        else cx.value(arg)
    )


def _is_own_function(cx: Translator, arg: Node) -> bool:
    is_named = arg.is_name() and arg.kind.function and cx.scope.function_home(arg.name) is not None
    return is_named or arg.calls("function")


def possible_definitions(cx: Translator, function: Node) -> list[Node]:
    """The definitions in the script that a function, given as an argument, may have."""
    home = cx.scope.function_home(function.name) if function.is_name() else None
    values = home.functions.get(function.name, []) if home else [function]
    return [value for value in values if value.calls("function")]


def _faster_data(
    cx: Translator, function: Node, node: Node, codes: Mapping[Node, Code]
) -> dict[Node, Code]:
    """The data for a log posterior as a matrix or a dict, if one will do. A data frame is slow."""
    frames = [arg for arg in node.args if arg.kind.frame]
    definitions = possible_definitions(cx, function) if len(frames) == 1 else []
    if definitions and all(_reads_a_matrix(cx.scopes[one.id]) for one in definitions):
        return {frames[0]: py("as_matrix({})", codes[frames[0]])}
    if len(definitions) != 1:
        return {}
    scope = cx.scopes[definitions[0].id]
    if len(scope.parameters) != 2 or scope.bindings.get(scope.parameters[1]):
        return {}
    reads = scope.reads[scope.parameters[1]]
    by_name = [
        n for n in definitions[0].walk() if n.calls("$") and n.args[0] in reads and n.kind.numeric
    ]
    return {frames[0]: py("lapply({}, c)", codes[frames[0]])} if len(by_name) == len(reads) else {}


def _reads_a_matrix(scope: Scope) -> bool:
    return len(scope.parameters) == 2 and scope.parameters[1] in scope.matrices


def _note_array_parameter(cx: Translator, function: Node) -> None:
    for definition in possible_definitions(cx, function):
        if len(definition.args) > 1:
            cx.learn(("parameter", definition.id, definition.args[0].keyword), Form(ndim=1))


def python_arguments(
    node: Node,
    parameters: Parameters,
    found: Match,
    codes: Mapping[Node, Code],
    spelt: Callable[[str], str],
    defaults: Mapping[str, Any] | None = None,
) -> tuple[list[Part], list[tuple[str | None, Part]]]:
    """The arguments in an order that Python takes: those without keywords first.

    `codes` has each argument's Python, and `spelt` gives a keyword's spelling. If unnamed arguments
    go to ``...``, all the parameters before it must be passed by position.
    """
    fills_dots = any(not arg.keyword for arg in found.rest) and parameters.takes_unnamed
    has_dots = any(arg.is_name("...") for arg in found.rest)
    args: list[Part] = []
    by_place = set()
    for name in parameters.leading:
        arg = found.named.get(name)
        if arg is not None and (not arg.keyword or fills_dots):
            args.append(codes[arg])
            by_place.add(arg)
        elif fills_dots and not has_dots and (defaults or {}).get(name) is None:
            args.append(None)
        else:
            break
    names = {arg: name for name, arg in found.named.items()}
    keywords: list[tuple[str | None, Part]] = []
    for arg in node.args:
        if arg.is_name("..."):
            args.append(starred(variable("..args")))
        elif arg in codes and arg not in by_place:
            if name := names.get(arg) or arg.keyword:
                keywords.append((spelt(name), codes[arg]))
            else:
                args.append(codes[arg])
    return args, keywords + [(None, variable("..kwargs"))] * has_dots
