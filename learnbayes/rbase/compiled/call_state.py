"""What compiled code can reach from anywhere in a call: its stream, its inputs, and Python.

Numba freezes globals into the machine code. So we pass their values with each call, in a frame,
and keep the frame's address in one fixed place. Compiled code holds the interpreter's lock except
while it calls Python, so it need only put the address back after that.
"""

import ctypes
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic, overload, register_jitable

from learnbayes._core.numba_bridge import external, passed
from learnbayes._core.types import Array, Function
from learnbayes.rbase.compiled.decorator import Unusual as Unusual
from learnbayes.rbase.random.streams import as_stream

#: The places in a call's notes: the three addresses of an exception from a signal's handler, the
#: number and the arguments of the first function that gave NaN, and the flags of `unassigned`.
INTERRUPT, COMPLAINT, FLAGS, NOTES = 0, 3, 12, 256

#: A frame is a pair: this head, of the default stream and the notes, and then the inputs.
STREAM = numba.typeof(passed(as_stream(None), set()))
HEAD = types.Tuple([STREAM, types.float64[::1]])

# The address of the current frame, and a count of the passes through loops.
_SLOTS = np.zeros(2, np.intp)
_PASSES_BETWEEN_SIGNALS = 256


def inner(function: Function) -> Function:
    """Let compiled code call a function of ours."""
    marked: Function = register_jitable(error_model="numpy")(function)
    return marked


def written(source: str, **names: object) -> Function:
    """The function that a source text defines, given the names that it uses."""
    scope: dict[str, Any] = {"np": np, "inf": np.inf, "Unusual": Unusual, **names}
    exec(source, scope)
    function: Function = scope.popitem()[1]
    return function


def by_types(choose: Callable[..., Function | None], **options: bool) -> Function:
    """A function for compiled code, whose body `choose` gives for the types of its arguments."""

    def function(*args: object, **kwargs: object) -> None: ...

    overload(function, strict=False, jit_options=options)(choose)
    return function


def _slot(context: Any, builder: Any, i: int, kind: Any) -> Any:
    address = context.get_constant(types.intp, _SLOTS[i:].ctypes.data)
    return builder.inttoptr(address, kind.as_pointer())


@intrinsic  # type: ignore[untyped-decorator]
def enter(typing: Any, frame: Any) -> Any:
    """Make this the current frame, for as long as the calling function runs."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        with builder.goto_entry_block():
            place = builder.alloca(args[0].type)
        builder.store(args[0], place)
        builder.store(place, _slot(context, builder, 0, place.type))
        return context.get_dummy_value()

    return types.none(frame), emit


def reader(frame: Any, *path: int) -> Function:
    """A function that gives one part of the current frame, whose type begins as `frame` does."""
    part = frame
    for i in path:
        part = part[i]

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        place = builder.load(_slot(context, builder, 0, context.get_value_type(frame).as_pointer()))
        value = builder.extract_value(builder.load(place), list(path))
        context.nrt.incref(builder, part, value)
        return value

    read: Function = intrinsic(lambda typing: (part(), emit))
    return read


default_stream, notes = reader(HEAD, 0), reader(HEAD, 1)


@intrinsic  # type: ignore[untyped-decorator]
def _add_to_slot(typing: Any, i: Any, amount: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        place = builder.gep(_slot(context, builder, 0, args[1].type), [args[0]])
        builder.store(total := builder.add(builder.load(place), args[1]), place)
        return total

    return types.intp(types.intp, types.intp), emit


@inner
def frame_address() -> Any:
    """What `resume` needs after a call to Python, during which other frames may be entered."""
    return _add_to_slot(0, 0)


@inner
def resume(address: int) -> None:
    """Make a frame current again."""
    _add_to_slot(0, address - _add_to_slot(0, 0))


def _run_python() -> None:
    """On entering any function, Python handles signals and gives other threads their turn."""


def _from_python(name: str, signature: Any) -> Any:
    return external(
        name, ctypes.cast(ctypes.pythonapi[name], ctypes.c_void_p).value or 0, signature
    )


_RUN_PYTHON = id(_run_python)
_call = _from_python("PyObject_CallNoArgs", types.intp(types.intp))
_release = _from_python("Py_DecRef", types.void(types.intp))
_fetch_error = _from_python("PyErr_Fetch", types.void(types.intp, types.intp, types.intp))


@inner
def _attend_to_signals() -> None:
    """Numba's own way into Python, `objmode`, can lose an interrupt."""
    address = frame_address()
    result = _call(_RUN_PYTHON)
    resume(address)
    if not result:
        place = notes().ctypes.data + 8 * INTERRUPT
        _fetch_error(place, place + 8, place + 16)
        raise Unusual
    _release(result)


def raise_any_interrupt(noted: Array) -> None:
    """Raise what the handler of a signal raised during a call, such as KeyboardInterrupt."""
    error = noted[INTERRUPT : INTERRUPT + 3].view(np.intp).tolist()
    if error[0]:
        ctypes.pythonapi.PyErr_Restore(*map(ctypes.c_void_p, error))


@inner
def end_of_pass(_: object) -> None:
    """Called at the end of each pass through a loop, so that Ctrl-C can stop it."""
    if _add_to_slot(1, 1) % _PASSES_BETWEEN_SIGNALS == 0:
        _attend_to_signals()
