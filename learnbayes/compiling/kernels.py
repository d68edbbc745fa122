"""Put a translated loop or log density into a kernel: a function for Numba to compile."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, cast

import numpy as np

from learnbayes.compiling import containers, inputs, numbers, runtime
from learnbayes.compiling.expressions import Frame
from learnbayes.compiling.inputs import Inputs
from learnbayes.compiling.merging import Variables, check_can_leave, codes, slot_for
from learnbayes.compiling.overloading import load_overloads
from learnbayes.compiling.registry import Function, unique_name
from learnbayes.compiling.statements import names_assigned
from learnbayes.compiling.translator import Translator
from learnbayes.compiling.values import (
    FLOAT,
    Array,
    Known,
    Lessons,
    Number,
    NumberList,
    Restart,
    Unsupported,
    Value,
    known,
)
from learnbayes.compiling.writing import Writer

#: A batch ends once its journal is this long. A single pass may go on to the journal's end.
FULL_JOURNAL = 2**17


@dataclass
class Kernel:
    """A source text, and how to find its arguments."""

    text: str
    writer: Writer
    inputs: Inputs
    #: The variables that a loop carries from pass to pass, which the kernel takes and gives back.
    state: Variables = field(default_factory=dict)
    #: The inputs that it takes without counting references to them. See `runtime.borrowed`.
    borrowed: frozenset[str] = frozenset()
    machine_code: Function | None = None

    def find_inputs(self, roots: Sequence[Any]) -> list[Any] | None:
        """The objects that it reads, if they and the loop's variables are of its kinds."""
        for name, slot in self.state.items():
            value = describe_state(roots[0], name, code := codes(slot, slot)[0])
            if isinstance(value, Array):
                value = replace(value, owners=frozenset())
            if slot_for(code, [slot, value]) != slot:
                return None
        return self.inputs.find(roots)


def _translate(roots: Sequence[object], is_loop: bool, write: Callable[..., Kernel]) -> Kernel:
    """Translate until there is no need to start again."""
    load_overloads()
    lessons = Lessons()
    while True:
        w, outside = Writer(is_loop, lessons), Inputs(roots, lessons.list_tags)
        try:
            kernel = write(Translator(w, outside, Frame(cast(Known, outside.values[0]), set(), {})))
        except Restart:
            continue
        if w.written & w.taken_as_constant:
            raise Unsupported("a covariance matrix is changed in the loop; draw with rmnorm")
        outside.forget_objects()
        return kernel


def _borrow(t: Translator, kept: frozenset[str]) -> tuple[list[str], frozenset[str], str]:
    """The kernel's inputs; the arrays among them that are not `kept`; and lines to borrow those."""
    given = t.inputs.parameters().values()
    lent = [x.code for x in given if isinstance(x, Array | NumberList) and x.code not in kept]
    own = ["status", "journal"] if t.w.is_loop else []
    lines = "".join(f"    {x} = {t.w.call(runtime.borrowed, x)}\n" for x in own + lent)
    return [x.code for x in given], frozenset(lent), lines


def _kinds(values: Sequence[Value]) -> str:
    """A comment that makes the text differ whenever the types of the arguments do."""
    return " ".join(f"{getattr(x, 'dtype', '')}/{getattr(x, 'ndim', '')}" for x in values)


def for_loop(node: ast.For, live: set[str], file: str, roots: Sequence[Any]) -> Kernel:
    """The kernel that makes passes k + 1, ..., stop − 1 of a loop. `batches` tells its arguments.

    The roots are a lambda that holds the loop's variables; `range`, `zip`, `enumerate` or None; and
    the arguments of that. Variables that are `live` are used beyond the pass that assigns them.
    """

    def write(t: Translator) -> Kernel:
        w, frame, assigned = t.w, t.frame, sorted(names_assigned([node]))
        w.place, frame.variables = (file, node.lineno), {}
        for i, name in enumerate(assigned):
            is_local = name in roots[0].__code__.co_freevars
            value = describe_state(roots[0], name, f"state{i}") if is_local else None
            if is_local and (name not in live or value):
                frame.own_names.add(name)
                frame.variables |= {name: value} if value and name in live else {}
            else:  # it cannot be assigned, and a change of its kind calls for a new kernel
                t.inputs.follow(frame.function, inputs.variable, name)
        start = frame.variables
        maker, *given = t.inputs.values[1 : len(roots)]
        iterable = given[0] if roots[1] is None else t.call(maker, given, {})
        steps = containers.steps_of(w, t.inputs, iterable)

        def one_pass() -> None:
            w.line("if warned & loud: status[3] = warned; return")
            w.line("k += 1; status[0] = k; work = 0")
            t.leave_if(f"k >= stop or journal[0] > {FULL_JOURNAL}")
            w.require(f"k < {steps.length}")
            t.assign(node.target, steps.item("k"))
            t.run(node.body)

        state = t.loop(node, one_pass, outermost=True)
        for name in start:
            try:
                check_can_leave(name, slot := state.get(name))
            except Unsupported:
                if name in w.lessons.strict:
                    raise
                w.lessons.strict[name] = start[name]  # to find the assignment that is to blame
                raise Restart from None
            if isinstance(slot, Array) and any(None in axis for axis in slot.names or ()):
                w.require(f"{slot.shape[-1]} != 1")  # or it could be a NamedArray or a plain one
        state_codes = "".join(f"{x}, " for slot in state.values() for x in codes(slot, slot))
        kept = frozenset().union(*(x.owners for x in state.values() if isinstance(x, Array)))
        names, lent, borrowing = _borrow(t, kept)
        text = (
            f"def kernel(status, journal, k, stop, loud, {state_codes}{', '.join(names)}):\n"
            f"    # {_kinds([*state.values(), *t.inputs.parameters().values()])}\n"
            f"    warned = work = np.int64(0)\n{borrowing}{w.text()}    return (k, {state_codes})\n"
        )
        return Kernel(text, w, t.inputs, state, lent)

    return _translate(roots, True, write)


def describe_state(variables: Any, name: str, code: str) -> Number | Array | None:
    """What one of the loop's variables holds now, if a kernel could take it and give it back."""
    try:
        value = inputs.describe(inputs.cells_of(variables)[name].cell_contents, code, [])
        check_can_leave(name, value)
    except (ValueError, Unsupported):  # the first if it has no value yet
        return None
    return value if isinstance(value, Number | Array) else None


def for_log_density(roots: Sequence[Any]) -> Kernel:
    """The kernel that runs one of the samplers' loops on a user's function.

    The roots are that function, the loop, the names of the keywords in one string, and the values
    of all the arguments, of which the point is the first. The function gets copies of those.
    """

    def write(t: Translator) -> Kernel:
        w, function, args = t.w, t.frame.function, t.inputs.values[3 : len(roots)]
        keywords = roots[2].split()
        args, named = args[: len(args) - len(keywords)], args[len(args) - len(keywords) :]
        kwargs = dict(zip(keywords, named, strict=True))
        if is_jitted := hasattr(roots[0], "nopython_signatures"):
            value = _call_jitted(w, roots[0], args, kwargs)
        else:
            w.place = roots[0].__code__.co_filename, roots[0].__code__.co_firstlineno
            result = t.call(known(np.ndarray.item), [t.call(function, args, kwargs)], {})
            value = numbers.cast(numbers.single(result), FLOAT)
        if w.written - _copied_by_python(t.inputs, len(roots)):
            raise Unsupported("it changes an array that is not one of its arguments")
        (_, *names), lent, borrowing = _borrow(t, frozenset({"in3"}))
        copying = "".join(f"    {x} = {x}.copy()\n" for x in sorted(w.written))
        data = "".join(f"{x}, " for x in names)
        w.globals["loop"] = roots[1]
        text = (
            f"def log_density(in3, {data}):\n    work = np.int64(0)\n"
            f"{borrowing}{copying}{w.text()}    return {value}\n"
            f"def kernel(args, {data}):\n"
            f"    # {unique_name(roots[1])} {_kinds([*t.inputs.parameters().values()])}\n"
            f"    return (loop(log_density, ({data}), *args),)\n"
        )
        return Kernel(text + f"# {id(roots[0])}" * is_jitted, w, t.inputs, borrowed=lent)

    return _translate(roots, False, write)


def _call_jitted(w: Writer, function: Function, args: list[Value], kwargs: Variables) -> str:
    """A function that the user has given to Numba keeps Numba's meaning, so it is just called."""

    def passed(x: Value) -> str:
        if isinstance(x, Array) and not x.index:
            return f"{x.code}.copy()"
        return numbers.single(x).code

    w.globals["jitted"] = function
    codes = [*map(passed, args), *(f"{name}={passed(x)}" for name, x in kwargs.items())]
    return f"jitted({', '.join(codes)}) + 0.0"


def _copied_by_python(outside: Inputs, roots: int) -> set[str]:
    """The arguments, and the arrays in those of them that are dicts."""
    copied = set(range(3, roots))
    for (source, _, _), i in outside.steps.items():
        if source in copied and type(outside.objects[source]) is dict:
            copied.add(i)
    return {f"in{i}" for i in copied if type(outside.values[i]) is Array}
