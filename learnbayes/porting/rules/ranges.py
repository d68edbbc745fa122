"""``a:b`` and ``seq``, as numbers or as a ``range``."""

from dataclasses import dataclass

from learnbayes.porting.argument_matching import Parameters, match
from learnbayes.porting.python_code import Code, Untranslatable, call, plus, py
from learnbayes.porting.r_tree import Node, call_of
from learnbayes.porting.rules.our_functions import ours
from learnbayes.porting.shapes import integer, scalar, size, vector
from learnbayes.porting.translator import Translator, rule

_SEQ = Parameters(("from", "to", "by", "length.out", "along.with"))
_ONE = py("1", whole=True, ndim=0)


@dataclass(frozen=True)
class Run:
    """Whole numbers in equal steps, with both ends included."""

    first: Code
    last: Code
    step: int = 1

    def shifted(self, amount: int) -> "Run":
        """Each number plus `amount`."""
        return Run(plus(self.first, amount), plus(self.last, amount), self.step)

    @property
    def stop(self) -> Code:
        """The end as Python gives it: the first number that is left out."""
        return plus(self.last, 1 if self.step > 0 else -1)

    def range(self) -> Code:
        """``range(...)``."""
        args: list[Code | int] = [self.first, self.stop, self.step]
        if self.step == 1:
            args = [self.stop] if self.first.constant == 0 else args[:2]
        return call("range", args, whole=True, ndim=1)


def run_of(cx: Translator, node: Node) -> Run | None:
    """The node as a run of whole numbers, if it is one and always goes the same way."""
    if node.form != "call" or cx.is_own_function(node) or (node.kind and not node.kind.whole):
        return None
    if node.calls("c", "rev") and len(node.args) == 1:
        inner = node.args[0]
        if node.calls("c"):
            return run_of(cx, inner)
        run = run_of(cx, inner) if inner.calls(":", "seq_len", "seq_along") else None
        return run and Run(run.last, run.first, -run.step)
    if node.calls("seq_len", "seq_along") and len(node.args) == 1:
        return Run(_ONE, (integer if node.name == "seq_len" else size)(cx, node.args[0]))
    if not node.calls(":", "seq", "seq.int") or any(arg.kind.factor for arg in node.args):
        return None
    given = match(node, _SEQ).named
    if set(given) in ({"from"}, {"along.with"}) and node.kind and not node.kind.falls:
        is_count = "from" in given and node.args[0].kind.single
        return Run(_ONE, (integer if is_count else size)(cx, node.args[0]))
    if set(given) - {"by"} != {"from", "to"} or not (step := _step(node, given)):
        return None
    if any(arg.kind and not arg.kind.single for arg in given.values()):
        return None
    if not given["to"].kind.whole and given["to"].ran and (step < 0 or given["to"].kind.low < 0):
        return None  # int() would round the end the wrong way
    return Run(integer(cx, given["from"]), integer(cx, given["to"]), step)


def _step(node: Node, given: dict[str, Node]) -> int | None:
    if "by" in given:
        step = given["by"].number
        return int(step) if step and step.is_integer() and node.kind else None
    directions = {sample.falls for sample in node.kind.samples if sample.length > 1}
    if len(directions) == 2:
        return None
    counts_down = given["from"].number is None and given["to"].number in (0, 1)
    return (
        -1
        if (True in directions if directions and node.ran else counts_down or node.kind.falls)
        else 1
    )


@rule(":")
def colon(cx: Translator, node: Node, from_: Node, to: Node) -> Code:
    """As numbers, ``a:b`` is ``seq(a, b)``."""
    if from_.kind.factor:
        raise Untranslatable("the crossing of two factors has no counterpart here")
    # Of a longer vector, R takes the first entry.
    ends = [
        scalar(cx, end) if end.kind.single or not end.kind else py("{}[0]", vector(cx, end))
        for end in (from_, to)
    ]
    return py("seq({}, {})", *ends, ndim=1)


@rule("seq.int")
def seq_int(cx: Translator, node: Node) -> Code:
    """``seq.int`` is ``seq``."""
    return ours(cx, call_of("seq", *node.args, like=node))
