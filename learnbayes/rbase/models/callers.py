"""The variables that a formula can see: those in scope where it is written."""

import inspect
import sys
from collections import ChainMap
from collections.abc import Mapping
from types import FrameType, FunctionType, ModuleType

#: Stands for a global variable that an enclosing function may be hiding with one of its own.
UNCERTAIN = object()


def callers_variables() -> Mapping[str, object]:
    """The variables of whoever called the function that calls this.

    Python gives a lambda, a comprehension or an inner function only those variables of the
    enclosing function that its code mentions. A formula is text, and mentions none, so they are
    read from the enclosing function's own frame.
    """
    frame = sys._getframe(2)
    scopes, global_ = [dict(frame.f_locals)], frame.f_globals
    while frame.f_code.co_flags & inspect.CO_NESTED:
        if (enclosing := _enclosing_frame(frame)) is None:
            global_ = {
                name: value if _is_code(value) or name.startswith("__") else UNCERTAIN
                for name, value in global_.items()
            }
            break
        frame = enclosing
        scopes.append(dict(frame.f_locals))
    return ChainMap(*scopes, global_)


def _enclosing_frame(inner: FrameType) -> FrameType | None:
    """The call in which the code of `inner` was defined, or None if that cannot be told."""
    code, frame = inner.f_code, inner.f_back
    while frame and not any(constant is code for constant in frame.f_code.co_consts):
        frame = frame.f_back
    if frame is None:  # the enclosing function has returned, or runs in another thread
        return None

    # This is a call of the right function, but the inner one might stem from an earlier call.
    # It does not if it is written in the expression being evaluated, or is a local function.
    first, last, *_ = list(frame.f_code.co_positions())[frame.f_lasti // 2]
    written_here = first and last and first <= code.co_firstlineno <= last
    parameters = inspect.getargs(frame.f_code).args
    held_as = [
        name
        for name, value in frame.f_locals.items()
        if isinstance(value, FunctionType) and value.__code__ is code
    ]
    if any(name in parameters for name in held_as):
        return None
    return frame if written_here or len(held_as) == 1 else None


def _is_code(value: object) -> bool:
    return callable(value) or isinstance(value, ModuleType)
