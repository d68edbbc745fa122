"""Calls of the functions that learnbayes has under R's names."""

import inspect
import keyword
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import Any

from learnbayes.porting.argument_matching import Match, Parameters, match, parameters_of_python
from learnbayes.porting.python_code import (
    MARK,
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
from learnbayes.porting.shapes import loose, most_axes, scalar, shaped, unthinned
from learnbayes.porting.translator import OTHER_CALL, Translator, rule
from learnbayes.rbase.graphics.options import Style

_RENAMED = {"round": "round_", "optimise": "optimize", "coefficients": "coef", "sort.int": "sort"}
_RENAMED |= {"fitted.values": "fitted", "proportions": "prop_table", "row.names": "rownames"}
_RENAMED |= {"grey": "gray", "as.double": "as_numeric", "double": "numeric", "integer": "numeric"}
_RENAMED |= {"sample.int": "sample", "as.mcmc.list": "mcmc_list", "rep.int": "rep"}
_RENAMED |= {"varnames": "colnames", "niter": "NROW", "nvar": "NCOL", "crosscorr": "cor"}
_NOT_FROM_R = {"demo", "explore", "animate", "compiled", "histogram", "port", "placenta", "betabin"}

_DISTRIBUTION = re.compile(
    r"[dpqr](beta|binom|cauchy|chisq|exp|gamma|geom|hyper|lnorm|logis|nbinom|norm|pois|t|unif|weibull)"
)
_ENTRY_BY_ENTRY = {"round_", "signif", "ifelse", "is_na", "gamma", "lgamma", "beta", "lbeta"}
_ENTRY_BY_ENTRY |= {"choose", "lchoose", "factorial", "lfactorial", "digamma", "trigamma"}
_READ_AXES = {
    "apply",
    "t",
    "dim",
    "nrow",
    "ncol",
    "NROW",
    "NCOL",
    "cbind",
    "rbind",
    "diag",
    "solve",
}
_READ_AXES |= {"rowSums", "colSums", "rowMeans", "colMeans", "rownames", "colnames", "dimnames"}
_READ_AXES |= {"chol", "det", "crossprod", "var", "cov", "cor", "as_matrix", "as_data_frame"}
_READ_AXES |= {"data_frame", "head", "tail", "matplot", "barplot", "blinregexpected", "blinregpred"}
_GIVE_ARRAYS = {
    "c",
    "rep",
    "seq",
    "seq_len",
    "seq_along",
    "numeric",
    "vector",
    "rev",
    "sort",
    "head",
}
_GIVE_ARRAYS |= {"tail", "unique", "order", "names", "colnames", "rownames", "levels", "as_vector"}
_GIVE_ARRAYS |= {"unlist", "sapply", "apply", "tapply", "replicate", "predict", "coef", "fitted"}
_GIVE_ARRAYS |= {"rowSums", "colSums", "rowMeans", "colMeans", "diag", "solve", "table", "setNames"}
_GIVE_ARRAYS |= {"na_omit", "factor", "as_factor", "cut", "subset"}
_GIVE_INTEGERS = {"length", "nrow", "ncol", "NROW", "NCOL", "dim", "as_integer", "rbinom", "rpois"}
_GIVE_PLAIN_LISTS = {"lapply", "sapply", "apply", "tapply", "replicate", "split", "vector", "par"}
_GIVE_PLAIN_LISTS |= {"dimnames", "rev", "head", "tail", "c", "rep"}
# These call their first argument with an array, even for one parameter.
_PASS_ARRAYS = {
    "laplace",
    "gibbs",
    "rwmetrop",
    "indepmetrop",
    "sir",
    "impsampling",
    "rejectsampling",
}


_CALL_OFTEN = (_PASS_ARRAYS | {"mycontour", "simcontour"}) - {"laplace"}


def python_name(name: str) -> str:
    """``lower.tail`` is ``lower_tail``, and ``from`` is ``from_``."""
    name = name.replace(".", "_")
    return f"{name}_" if keyword.iskeyword(name) else name


def own_keyword(name: str) -> str:
    """The keyword for a parameter of the script's own function."""
    return MARK + name


@cache
def our_function(name: str) -> Callable[..., Any] | None:
    """Our function of a Python name."""
    package = import_module("learnbayes")
    is_ours = name in package.__all__ and name not in _NOT_FROM_R
    function = getattr(package, name) if is_ours else None
    return None if inspect.isclass(function) else function


def our_name(name: str) -> str:
    """Our name for one of R's functions, or "" if we lack it."""
    spelt = _RENAMED.get(name) or name.replace(".", "_")
    return spelt if our_function(spelt) else ""


def matched(node: Node) -> Match:
    """The arguments of a call of one of our functions, by our names for its parameters."""
    function = our_function(our_name(node.name))
    if function is None:
        raise Untranslatable(f"the function {node.name} has no counterpart here")
    is_plot = "style" in inspect.signature(function).parameters
    return match(node, parameters_of_python(function), list(Style.__annotations__) * is_plot)


@rule(OTHER_CALL)
def ours(
    cx: Translator,
    node: Node,
    given: Mapping[Node, Code] | None = None,
    more: Iterable[tuple[str, Part]] = (),
) -> Code:
    """The same call of our function. Some arguments may be `given` as code, and `more` added."""
    found, name = matched(node), our_name(node.name)
    function = our_function(name)
    assert function is not None
    is_entrywise = name in _ENTRY_BY_ENTRY or bool(_DISTRIBUTION.fullmatch(name))
    codes = dict(given or {})
    for arg in node.args:
        if arg not in codes and arg.form != "empty" and not arg.is_name("..."):
            codes[arg] = _argument(cx, name, arg, is_entrywise, node)
    own = [arg for arg in node.args if _is_own_function(cx, arg)]
    if own and name in _CALL_OFTEN:
        codes |= _as_arrays(cx, own[0], node, codes)
    if own and name in _PASS_ARRAYS:
        _note_array_parameter(cx, own[0])

    def spelt(key: str) -> str:
        is_column = name in ("c", "cbind", "rbind", "data_frame", "expand_grid", "table")
        if is_column and key not in found.named:
            return key
        return (
            own_keyword(key)
            if own and _is_parameter(cx, key) and key not in found.named
            else python_name(key)
        )

    defaults = {p.name: p.default for p in inspect.signature(function).parameters.values()}
    args, keywords = arranged(node, parameters_of_python(function), found, codes, spelt, defaults)
    code = call(name, args, [*keywords, *more], whole=name in _GIVE_INTEGERS)
    if is_entrywise and not (name[0] == "r" and name != "round_"):
        return code.but(ndim=most_axes(*codes.values()))
    if name in _GIVE_ARRAYS and 1 in node.kind.lengths and node.kind.ndim < 2:
        code = code.but(ndim=1)
    return code.but(result=node.kind.list and name not in _GIVE_PLAIN_LISTS)


def _argument(cx: Translator, function: str, arg: Node, is_entrywise: bool, node: Node) -> Code:
    if is_entrywise and not arg.kind.frame:
        if arg.kind.single and arg.kind.ndim == 2:
            return scalar(cx, arg)
        if arg.kind.thin and sum(not other.kind.single for other in node.args) > 1:
            return unthinned(cx, arg)
        return loose(cx, arg) if function == "is_na" else cx.value(arg)
    takes_vector_as_column = function in ("t", "NROW", "NCOL", "crossprod", "cor", "as_matrix")
    if (
        function in _READ_AXES
        and arg.kind.thin
        and not (takes_vector_as_column and arg.kind.column)
    ):
        return shaped(cx, arg)
    if arg.kind.single and arg.keyword and not arg.kind.named and arg.kind.ndim == 0:
        return scalar(cx, arg)
    # A column goes as an array where its name, its row numbers or its type would be passed on.
    keeps_pandas = function in _GIVE_ARRAYS | _READ_AXES or any(a.kind.function for a in node.args)
    is_read_only = function in (
        "c",
        "table",
        "tapply",
        "factor",
        "as_factor",
        "levels",
        "var",
        "cor",
    )
    return loose(cx, arg) if is_read_only or not keeps_pandas else cx.value(arg)


def _is_own_function(cx: Translator, arg: Node) -> bool:
    is_named = arg.is_name() and arg.kind.function and cx.scope.function_home(arg.name) is not None
    return is_named or arg.calls("function")


def _is_parameter(cx: Translator, name: str) -> bool:
    return any(name in scope.parameters for scope in cx.scopes.values())


def _as_arrays(
    cx: Translator, function: Node, node: Node, codes: Mapping[Node, Code]
) -> dict[Node, Code]:
    """A log posterior is quicker with a matrix or a dict, if one will do, than a data frame."""
    frames = [arg for arg in node.args if arg.kind.frame]
    home = cx.scope.function_home(function.name) if function.is_name() else None
    definitions = home.values_of(function.name) if home else [function]
    if len(frames) != 1 or len(definitions) != 1 or not definitions[0].calls("function"):
        return {}
    scope = cx.scopes[definitions[0].id]
    if len(scope.parameters) != 2 or scope.bindings.get(scope.parameters[1]):
        return {}
    if scope.parameters[1] in scope.matrices:
        return {frames[0]: py("as_matrix({})", codes[frames[0]])}
    reads = scope.reads[scope.parameters[1]]
    by_name = [
        n for n in definitions[0].walk() if n.calls("$") and n.args[0] in reads and n.kind.numeric
    ]
    return {frames[0]: py("lapply({}, c)", codes[frames[0]])} if len(by_name) == len(reads) else {}


def _note_array_parameter(cx: Translator, function: Node) -> None:
    home = cx.scope.function_home(function.name) if function.is_name() else None
    for definition in home.values_of(function.name) if home else [function]:
        if definition.calls("function") and len(definition.args) > 1:
            cx.learn(("parameter", definition.id, definition.args[0].keyword), Form(ndim=1))


def arranged(
    node: Node,
    parameters: Parameters,
    found: Match,
    codes: Mapping[Node, Code],
    spelt: Callable[[str], str],
    defaults: Mapping[str, Any] | None = None,
) -> tuple[list[Part], list[tuple[str | None, Part]]]:
    """The arguments in an order that Python takes: those without names first."""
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
