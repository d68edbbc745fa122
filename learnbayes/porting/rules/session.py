"""What concerns R's session: packages, options, the workspace, other files and the clock."""

from learnbayes.porting.python_code import Code, Comment, Untranslatable, py
from learnbayes.porting.r_tree import Node
from learnbayes.porting.translator import (
    NOTHING,
    NOWHERE,
    Sink,
    Translator,
    rule,
    statement_rule,
)

# The port's imports replace the first two. The others have no effect on any value.
_WITHOUT_EFFECT = {
    "library", "require", "rm", "remove", "detach", "options", "install.packages", "gc",
    "flush.console", "help", "?", "ls", "sessionInfo", "getwd", "search", "devAskNewPage", "close",
    "Sys.setlocale", "txtProgressBar", "setTxtProgressBar",
}  # fmt: skip


@statement_rule(*_WITHOUT_EFFECT)
def without_effect(cx: Translator, node: Node, sink: Sink) -> None:
    """These are left out. What a package or a variable is used for is translated where it is."""
    if sink.to == "variable" and node.calls("require"):
        cx.send(py("True"), sink)
    elif sink.to == "variable" and node.calls("options", "txtProgressBar", "gc"):
        cx.send(NOTHING, sink)
    elif sink.to == "variable" or node.argument("contrasts") or node.argument("na.action"):
        raise Untranslatable(f"this use of {node.name} has no counterpart here")


@rule("require", "requireNamespace")
def require(cx: Translator, node: Node) -> Code:
    """In a test, a package counts as there. Any function that we lack is reported by itself."""
    return py("True", ndim=0)


@rule("exists")
def exists(cx: Translator, node: Node, x: Node) -> Code:
    """A script starts with no variables, so the answer is the one that R got."""
    if node.kind.low != node.kind.high or cx.loops or cx.scope is not cx.top:
        raise Untranslatable("Python cannot ask whether a variable exists")
    return py("{}", node.kind.high == 1, ndim=0)


@rule("date")
def date(cx: Translator, node: Node) -> Code:
    """The date and time as text."""
    return py("asctime()", ndim=0)


@rule("interactive")
def interactive(cx: Translator, node: Node) -> Code:
    """Whether Python waits for commands."""
    return py('hasattr(sys, "ps1")', ndim=0)


@statement_rule("source")
def source(cx: Translator, node: Node, sink: Sink) -> None:
    """The code of another file is put in, since its functions share the script's variables."""
    if node.sourced is None:
        raise Untranslatable("only a file that is named at the top level can be taken in")
    cx.out.append(Comment(f"# From {node.args[0].word}"))
    with cx.temporarily(above=[], top_statement=node):
        cx.out += cx.chunk(node.sourced, NOWHERE)
    cx.out += [Comment(f"# End of {node.args[0].word}"), Comment()]


@rule("setwd")
def setwd(cx: Translator, node: Node, dir: Node) -> Code:
    """``setwd`` is ``os.chdir``."""
    return py("os.chdir({})", cx.value(dir))


@rule("file.exists")
def file_exists(cx: Translator, node: Node, file: Node) -> Code:
    """``file.exists`` is ``os.path.exists``."""
    return py("os.path.exists({})", cx.value(file), ndim=0)


@rule("Sys.time")
def clock(cx: Translator, node: Node) -> Code:
    """The time in seconds."""
    return py("perf_counter()", ndim=0)


@rule("proc.time")
def process_clock(cx: Translator, node: Node) -> Code:
    """The first three of R's times."""
    return py("c(user=os.times().user, system=os.times().system, elapsed=perf_counter())", ndim=1)


@rule("difftime")
def difftime(
    cx: Translator, node: Node, time1: Node, time2: Node, *, units: Node | None = None
) -> Code:
    """The seconds between two times."""
    if units and units.string not in ("secs", "sec", "s"):
        raise Untranslatable("only a time in seconds has a counterpart")
    return py("{} - {}", cx.value(time1), cx.value(time2), ndim=0)


@rule("system.time")
def system_time(cx: Translator, node: Node, expr: Node) -> Code:
    """The code runs between two looks at the clock."""
    start = cx.in_variable(process_clock(cx, node), "started")
    cx.write(expr, NOWHERE)
    return py("{} - {}", process_clock(cx, node), start, ndim=1)


@rule("Sys.sleep")
def sleep(cx: Translator, node: Node, time: Node) -> Code:
    """``Sys.sleep`` is ``sleep``."""
    return py("sleep({})", cx.value(time))


@rule("q", "quit")
def quit_(cx: Translator, node: Node) -> Code:
    """``quit()`` is ``sys.exit()``."""
    return py("sys.exit()")
