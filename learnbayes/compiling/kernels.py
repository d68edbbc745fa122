"""Put a translated loop or log density into a kernel: a function for Numba to compile."""

import ast
import contextlib
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from learnbayes.compiling import containers, inputs, numbers
from learnbayes.compiling.inputs import Inputs, Restart
from learnbayes.compiling.merging import Variables, check_can_leave, codes, slot_for
from learnbayes.compiling.overloading import Unsupported, load_overloads
from learnbayes.compiling.registry import Function, unique_name
from learnbayes.compiling.rules import RULES
from learnbayes.compiling.statements import names_assigned
from learnbayes.compiling.tags import FLOAT, Number
from learnbayes.compiling.translator import Translator
from learnbayes.compiling.values import Array, NumberList, Value
from learnbayes.compiling.writing import Writer

#: A batch ends once its journal is this long. A single pass may go on to the journal's end.
FULL_JOURNAL = 2**17


@dataclass
class Kernel:
    """A source text, and how to find its arguments."""

    text: str
    writer: Writer
    #: The variables that a loop carries from pass to pass, which the kernel takes and gives back.
    state: Mapping[str, Any] = field(default_factory=dict)
    machine_code: Function | None = None

    def find_inputs(self, roots: Sequence[Any]) -> list[Any] | None:
        """The objects that it reads, if they and the loop's variables are of its kinds."""
        for name, slot in self.state.items():
            value = _describe_state(roots[0], name, code := codes(slot, slot)[0])
            if isinstance(value, Array):
                value = replace(value, owners=frozenset())
            if slot_for(code, [slot, value]) != slot:
                return None
        return self.writer.inputs.find(roots)


def _translate(roots: Sequence[object], is_loop: bool, write: Callable[..., Kernel]) -> Kernel:
    """Translate until there is no need to start again."""
    load_overloads()
    list_tags: dict[str, frozenset[int]] = {}
    while True:
        with contextlib.suppress(Restart):
            w = Writer(Inputs(roots, list_tags), is_loop)
            kernel = write(Translator(w))
            if w.written & w.taken_as_constant:
                raise Unsupported("a covariance matrix is changed in the loop; draw with rmnorm")
            w.inputs.forget_objects()
            return kernel


def _borrowing(w: Writer, kept: Container[str]) -> str:
    """Lines that borrow the kernel's arrays, but for those that are `kept`. See `linking`."""
    names = [x.code for x in w.inputs.parameters().values() if isinstance(x, Array | NumberList)]
    names += ["status", "journal"] if w.is_loop else []
    return "".join(f"    {x} = borrowed({x})\n" for x in names if x not in kept)


def _listed(values: Iterable[Any]) -> str:
    return "".join(f"{x.code}, " for x in values)


def _kinds(values: Iterable[Value]) -> str:
    """A comment that makes the text differ whenever the types of the arguments do."""
    return str([getattr(x, name, "") for x in values for name in ("dtype", "ndim", "is_read_only")])


def for_loop(node: ast.For, live: set[str], file: str, roots: Sequence[Any]) -> Kernel:
    """The kernel that makes passes k + 1, ..., stop − 1 of a loop. `batches` tells its arguments.

    The roots are a lambda that holds the loop's variables; `range`, `zip`, `enumerate` or None; and
    the arguments of that. Variables that are `live` are used beyond the pass that assigns them.
    """

    def write(t: Translator) -> Kernel:
        w, frame, assigned = t.w, t.frame, sorted(names_assigned([node]))
        # The live variables that the loop assigns are its state. The rest start with no value.
        w.place, frame.variables = (file, node.lineno), {}
        for i, name in enumerate(assigned):
            is_local = name in roots[0].__code__.co_freevars
            value = _describe_state(roots[0], name, f"state{i}") if is_local else None
            if is_local and (name not in live or value):
                frame.own_names.add(name)
                frame.variables |= {name: value} if value and name in live else {}
            else:  # it cannot be assigned, and a change of its kind calls for a new kernel
                w.inputs.follow(frame.function, inputs.variable, name)
        carried = [*frame.variables]
        maker, *args = w.inputs.values[1 : len(roots)]
        iterable = args[0] if roots[1] is None else t.translation_of(maker)(*args)
        steps = containers.steps_of(w, iterable)

        def one_pass() -> None:
            w.line("if warned & unwarned: status[3] = warned; return")
            w.line("k += 1; status[0] = k; work = 0")
            t.leave_if(f"k >= stop or journal[0] > {FULL_JOURNAL}")
            w.require(f"k < {steps.length}")
            t.assign(node.target, steps.item("k"))
            t.run(node.body)

        state = t.loop(node, one_pass)
        for name in carried:
            check_can_leave(name, slot := state.get(name))
            if isinstance(slot, Array) and any(None in axis for axis in slot.names or ()):
                w.require(f"{slot.shape[-1]} != 1")  # or it could be a NamedArray or a plain one
        state_codes = "".join(f"{x}, " for slot in state.values() for x in codes(slot, slot))
        kept = frozenset().union(*(x.owners for x in state.values() if isinstance(x, Array)))
        given = w.inputs.parameters().values()
        text = (
            f"def kernel(status, journal, passes, {state_codes}{_listed(given)}):\n"
            f"    # {_kinds([*state.values(), *given])}\n{_borrowing(w, kept)}"
            f"    k, stop, unwarned = passes\n    warned = work = np.int64(0)\n"
            f"{w.text()}    return (k, {state_codes})\n"
        )
        return Kernel(text, w, state)

    return _translate(roots, True, write)


def _describe_state(variables: Any, name: str, code: str) -> Number | Array | None:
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
    of all the arguments, of which the point is the first. So the point is the input ``in3``.
    """

    def write(t: Translator) -> Kernel:
        w, function, args = t.w, t.frame.function, t.w.inputs.values[3 : len(roots)]
        keywords = roots[2].split()
        args, named = args[: len(args) - len(keywords)], args[len(args) - len(keywords) :]
        kwargs = dict(zip(keywords, named, strict=True))
        if is_jitted := hasattr(roots[0], "nopython_signatures"):
            value = _call_jitted(w, roots[0], args, kwargs)
        else:
            w.place = roots[0].__code__.co_filename, roots[0].__code__.co_firstlineno
            result = RULES[np.ndarray.item](w, t.translation_of(function)(*args, **kwargs))
            value = numbers.single(result).cast(FLOAT)
        if w.written - {"in3"}:
            raise Unsupported("it changes an array that is not its point; change a copy")
        given = [*w.inputs.parameters().values()]
        copying, data = "    in3 = in3.copy()\n" if w.written else "", _listed(given[1:])
        w.globals["loop"] = roots[1]
        text = (
            f"def log_density(in3, {data}):\n    work = np.int64(0)\n"
            f"{_borrowing(w, ['in3'])}{copying}{w.text()}    return {value}\n"
            f"def kernel(args, {data}):\n"
            f"    # {unique_name(roots[1])} {_kinds(given)}\n"
            f"    return (loop(log_density, ({data}), *args),)\n"
        )
        return Kernel(text + f"# {id(roots[0])}" * is_jitted, w)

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
