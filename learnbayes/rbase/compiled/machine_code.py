"""Compile a user's function and run it, or else let Python run it.

Compiled code changes nothing but arrays and streams. So whenever it raises, those are put back as
they were and Python makes the call instead. The error, or the odd result, is then Python's own.
"""

import contextlib
import inspect
import linecache
import os
import re
import threading
import warnings
from collections.abc import Callable, Hashable, Mapping, Sequence
from types import CodeType, FunctionType
from typing import Any

import numba
import numpy as np
from numba.extending import is_jitted, register_jitable

from learnbayes._core import numba_bridge
from learnbayes._core.compiling import COMPILABLE, ELEMENTWISE
from learnbayes._core.types import Function
from learnbayes.rbase.compiled import call_state
from learnbayes.rbase.compiled.call_state import COMPLAINT, NOTES, written
from learnbayes.rbase.compiled.describing_inputs import Inputs
from learnbayes.rbase.compiled.inner_densities import repeat_complaint
from learnbayes.rbase.compiled.labelled_types import NamedArray, maker
from learnbayes.rbase.compiled.reading_code import Unsupported
from learnbayes.rbase.compiled.through_python import holding
from learnbayes.rbase.compiled.translating import Translation, with_quick_stores
from learnbayes.rbase.random.single_draws import StandIn
from learnbayes.rbase.random.streams import as_stream

# The machine code for each description, or None where there can be none.
_entries: dict[Hashable, Function | None] = {}
_warned_of: set[CodeType] = set()
_IN_PYTHON = object()
_compiling = threading.RLock()  # as threads share the filters of warnings

_ENTRY = """
def entry(follows_r, rounding, generator, notes, inputs):
    frame = ((StandIn(follows_r, rounding, generator), notes), inputs)
    enter(frame)
    value = {call}
    enter(frame)  # Numba frees what is not used again
    return value
"""


def call(function: FunctionType, args: Sequence[object], kwargs: Mapping[str, object]) -> Any:
    """``function(*args, **kwargs)``, as machine code if it can be."""

    def describe(inputs: Inputs) -> tuple[Hashable, ...]:
        given = _by_position(function, args, kwargs)
        return inputs.function(function), *map(inputs.describe, given)

    value = _run(function, describe, _write_call)
    return function(*args, **kwargs) if value is _IN_PYTHON else value


def _write_call(translation: Translation, function: Hashable, *args: Hashable) -> str:
    return translation.call(function, map(translation.source, args))


def loop_over(
    function: Any,
    names: tuple[str, ...] | None,
    data: Sequence[object],
    named_data: Mapping[str, object],
    loop: Function,
    otherwise: Function,
) -> Function:
    """``loop(f, (), ...)``, where f(theta) calls `function` on copies of theta and the data."""
    plain = function.py_func if is_jitted(function) else function.__wrapped__
    if is_jitted(function):  # it is compiled already, even if the loop around it cannot be
        _warned_of.add(plain.__code__)

    def run(*args: object) -> Any:
        def describe(inputs: Inputs) -> tuple[Hashable, ...]:
            rest = _by_position(plain, [None, *data], named_data)[1:]
            groups = (tuple(map(inputs.describe, group)) for group in ([function, *rest], args))
            return loop, names, *groups

        value = _run(plain, describe, _write_loop)
        return otherwise(*args) if value is _IN_PYTHON else value

    return run


def _write_loop(translation: Translation, loop: Any, names: Any, called: Any, args: Any) -> str:
    theta = "theta.copy()"
    if names:
        theta = f"{translation.name_for(maker(NamedArray, names))}({theta})"
    data = (translation.source(part, fresh=True) for part in called[1:])
    source = f"def at(theta): return single({translation.call(called[0], [theta, *data])})"
    at = register_jitable(boundscheck=True, error_model="python")(
        written(source, single=_single_number, **translation.names)
    )
    rest = ", ".join(map(translation.source, args))
    return (
        f"{translation.name_for(with_quick_stores(loop))}({translation.name_for(at)}, (), {rest})"
    )


@call_state.by_types
def _single_number(value: Any) -> Function:
    if isinstance(value, numba.types.Array):
        return lambda value: np.float64(value.item())
    return lambda value: value + 0.0


def _by_position(
    function: FunctionType, args: Sequence[object], kwargs: Mapping[str, object]
) -> Sequence[object]:
    """All the arguments in the order of the parameters, with the defaults."""
    code = function.__code__
    if not (kwargs or code.co_kwonlyargcount) and len(args) >= code.co_argcount:
        return args
    bound = inspect.signature(function, follow_wrapped=False).bind(*args, **kwargs)
    bound.apply_defaults()
    return [*bound.args, *bound.kwargs.values()]


def _run(
    function: FunctionType,
    describe: Callable[[Inputs], tuple[Hashable, ...]],
    write: Callable[..., str],
) -> Any:
    """The value of the described call, or `_IN_PYTHON` with everything left as it was."""
    inputs = Inputs()
    try:
        description = describe(inputs)
    except Unsupported as error:
        _warn(function, inputs, str(error), error.place)
        return _IN_PYTHON
    except (TypeError, RecursionError):  # arguments that do not fit, or data that hold themselves
        return _IN_PYTHON
    if (entry := _entries.get(description, _compile)) is _compile:
        entry = _entries[description] = _compile(function, inputs, write, description)
    return _IN_PYTHON if entry is None else _attempt(entry, inputs)


def _attempt(entry: Function, inputs: Inputs) -> Any:
    default, notes = as_stream(None), np.zeros(NOTES)
    streams = [*inputs.streams, default] if inputs.draws else inputs.streams
    changeable: list[Any] = [
        x for x in inputs.values if type(x) is list or (type(x) is np.ndarray and x.flags.writeable)
    ]
    copies = [x.copy() for x in changeable]
    stand_in = numba_bridge.passed(default, set()) if inputs.draws else (False, False, (0, 0))
    held: Any = holding(streams) if streams else contextlib.nullcontext([])
    with held as undoers:
        try:
            value = entry(*stand_in, notes, tuple(inputs.values))
            if inputs.named_sizes and _may_have_names(value, inputs.named_sizes):
                raise call_state.Unusual
        except Exception as error:
            call_state.raise_any_interrupt(notes)
            if isinstance(error.__cause__, KeyboardInterrupt):  # Numba wraps one in `objmode`
                raise error.__cause__ from None
            for undo in undoers:
                undo()
            for x, copy in zip(changeable, copies, strict=True):
                x[slice(None) if type(x) is list else ...] = copy
            return _IN_PYTHON
    if notes[COMPLAINT]:
        repeat_complaint(notes)
    return value


def _may_have_names(value: object, sizes: set[int]) -> bool:
    """Whether Python's result could be a `NamedVector`, which compiled code does not make."""
    if isinstance(value, tuple | list):
        return any(_may_have_names(part, sizes) for part in value)
    return isinstance(value, np.ndarray) and value.ndim == 1 and value.size in sizes


def _compile(
    function: FunctionType, inputs: Inputs, write: Callable[..., str], description: Any
) -> Function | None:
    numba_bridge.teach(COMPILABLE, ELEMENTWISE)
    head, kinds = call_state.HEAD, numba.typeof(tuple(inputs.values))
    translation = Translation(numba.types.Tuple([head, kinds]))
    # In a user's code, 1/0 raises and indexes are checked. Our own loops need neither.
    options = {"boundscheck": True} if write is _write_call else {"error_model": "numpy"}
    try:
        source = _ENTRY.format(call=write(translation, *description))
        entry = written(source, StandIn=StandIn, enter=call_state.enter, **translation.names)
        with _compiling, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Numba's advice is about code that the user never sees
            signature = (*head[0], head[1], kinds)
            machine_code: Function = numba.njit([signature], **options)(entry)
    except Unsupported as error:
        _warn(function, inputs, str(error), error.place)
    except Exception as error:  # Numba's errors are of many kinds
        _warn(function, inputs, *_reason_and_place(str(error), translation.files))
    else:
        return machine_code
    return None


def _reason_and_place(message: str, files: set[str]) -> tuple[str, tuple[str, int] | None]:
    """The gist of Numba's long message, and the first place in the user's code that it names."""
    message = re.sub(r"\x1b\[\d*m", "", message)
    places = (
        (found.start(), file, int(found[1]))
        for file in files
        for found in re.finditer(
            re.escape(os.path.basename(file)) + r'(?:", line | \()(\d+)', message
        )
    )
    end, *place = min(places, default=(len(message),))
    starts = [found.end() for found in re.finditer(r"Failed in nopython.*\n", message[:end])]
    lines = [line.strip(" >") for line in message[max(starts, default=0) : end].splitlines()]
    first, second, *_ = [*filter(None, lines), "", ""]
    reason = f"it cannot take {second}" if first.startswith("No implementation") else first
    return f"Numba says: {reason[:200]}", (place[0], place[1]) if place else None  # type: ignore[return-value]


def _warn(
    function: FunctionType, inputs: Inputs, reason: str, place: tuple[str, int] | None
) -> None:
    """Say, once for each function, that it runs as Python."""
    code = function.__code__
    if code not in _warned_of:
        _warned_of.add(code)
        file, line = place or (code.co_filename, code.co_firstlineno)
        _warned_of.update(  # the helper with that line, which Python is about to call
            helper
            for helper in inputs.codes
            if helper.co_filename == file and any(line == x for *_, x in helper.co_lines())
        )
        text = linecache.getline(file, line).strip()
        where = f"line {line} ({text})" if text else f"line {line}"
        message = f"{code.co_name} runs as plain Python, because of {where}: {reason}"
        warnings.warn_explicit(message, UserWarning, file, line)
