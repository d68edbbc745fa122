"""``a:b`` and ``seq``, as numbers or as a ``range``."""

from dataclasses import dataclass

from learnbayes.porting.argument_matching import Parameters, match_arguments
from learnbayes.porting.python_code import Code, Untranslatable, call, plus, py
from learnbayes.porting.r_tree import Node, call_of
from learnbayes.porting.rules.learnbayes_calls import our_call
from learnbayes.porting.shapes import integer, length_of, scalar, vector
from learnbayes.porting.translator import Translator, rule

_SEQ = Parameters(("from", "to", "by", "length.out", "along.with"))
_ONE = py("1", whole=True, ndim=0)


@dataclass(frozen=True)
class IntegerRange:
    """Whole numbers in equal steps, with both ends included."""

    first: Code
    last: Code
    step: int = 1

    def shifted(self, amount: int) -> "IntegerRange":
        """Each number plus `amount`."""
        return IntegerRange(plus(self.first, amount), plus(self.last, amount), self.step)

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


def as_range(cx: Translator, node: Node) -> IntegerRange | None:
    """The node as whole numbers in equal steps, if it is that and always goes the same way."""
    if node.syntax != "call" or cx.is_own_function(node) or (node.kind and not node.kind.whole):
        return None
    if node.calls("c", "rev") and len(node.args) == 1:
        inner = node.args[0]
        if node.calls("c"):
            return as_range(cx, inner)
        run = as_range(cx, inner) if inner.calls(":", "seq_len", "seq_along") else None
        return run and IntegerRange(run.last, run.first, -run.step)
    if node.calls("seq_len", "seq_along") and len(node.args) == 1:
        return IntegerRange(
            _ONE, (integer if node.name == "seq_len" else length_of)(cx, node.args[0])
        )
    if not node.calls(":", "seq", "seq.int") or any(arg.kind.factor for arg in node.args):
        return None
    given = match_arguments(node, _SEQ).named
    if set(given) in ({"from"}, {"along.with"}) and node.kind and not node.kind.descends:
        is_count = "from" in given and node.args[0].kind.single
        return IntegerRange(_ONE, (integer if is_count else length_of)(cx, node.args[0]))
    if set(given) - {"by"} != {"from", "to"} or not (step := _step(node, given)):
        return None
    if any(arg.kind and not arg.kind.single for arg in given.values()):
        return None
    if not given["to"].kind.whole and given["to"].ran and (step < 0 or given["to"].kind.low < 0):
        return None  # int() would round the end the wrong way
    return IntegerRange(integer(cx, given["from"]), integer(cx, given["to"]), step)


def _step(node: Node, given: dict[str, Node]) -> int | None:
    """The step of ``a:b`` or ``seq``, or None unless it is always the same whole number."""
    if "by" in given:
        step = given["by"].number
        return int(step) if step and step.is_integer() and node.kind else None
    directions = {one.descends for one in node.kind.seen if one.length > 1}
    if len(directions) == 2:
        return None
    if directions and node.ran:
        return -1 if True in directions else 1
    counts_down = given["from"].number is None and given["to"].number in (0, 1)  # as in n:1
    return -1 if counts_down or node.kind.descends else 1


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
    return our_call(cx, call_of("seq", *node.args, like=node))
