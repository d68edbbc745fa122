"""The variables that a formula can see: those in scope where it is written."""

import dis
import functools
import inspect
import sys
from collections import ChainMap
from collections.abc import Mapping
from types import CodeType, ModuleType

#: Takes the place of a variable whose value cannot be told for sure. Using it is an error.
UNCERTAIN = object()

# The functions of these packages call the function that they are given, and never one that they
# kept from an earlier call. So they may stand between an inner function and its enclosing one.
_TRUSTED = ("learnbayes", "numpy", "scipy", "pandas", "contextlib")
_MAKING_A_FUNCTION = ("MAKE_FUNCTION", "SET_FUNCTION_ATTRIBUTE")


def callers_variables() -> Mapping[str, object]:
    """The variables in scope where the user called `lm`, `subset` or whichever function calls this.

    Python gives a lambda, a comprehension or an inner function only those variables of the
    enclosing function that its code mentions. A formula is text, and mentions none, so they are
    read from the enclosing function's own frame.
    """
    frame = sys._getframe(2)
    scopes, global_, certain = [dict(frame.f_locals)], frame.f_globals, True
    while frame.f_code.co_flags & inspect.CO_NESTED:
        # Go up the stack to the function whose code holds this one's.
        code, outer = frame.f_code, frame.f_back
        while outer and not any(constant is code for constant in outer.f_code.co_consts):
            certain &= outer.f_globals.get("__name__", "").partition(".")[0] in _TRUSTED
            outer = outer.f_back
        if outer is None:  # the enclosing function has returned, and may have hidden any global
            hidden = [name for name, value in global_.items() if _is_data(name, value)]
            scopes.append(dict.fromkeys(hidden, UNCERTAIN))
            break
        frame, certain = outer, certain and _is_new(code, outer.f_code, outer.f_lasti)
        names = frame.f_code.co_varnames + frame.f_code.co_cellvars
        scopes.append(dict(frame.f_locals) if certain else dict.fromkeys(names, UNCERTAIN))
    return ChainMap(*scopes, global_)


def _is_data(name: str, value: object) -> bool:
    return not (callable(value) or isinstance(value, ModuleType) or name.startswith("__"))


@functools.lru_cache(maxsize=64)  # a simulation fits one formula many times
def _is_new(inner: CodeType, outer: CodeType, offset: int) -> bool:
    """Whether the inner function that `outer` is calling was surely made by this run of `outer`.

    One that was saved from an earlier run belongs with that run's variables, which are gone.
    Python does not say which it is. So we accept only a function that is written out or named
    directly in the call at `offset`, as in ``sapply(x, lambda k: ...)`` or ``g()``.
    """
    steps = list(dis.get_instructions(outer))
    call = next(step for step in reversed(steps) if step.offset <= offset)
    # `parts` are the stretches of source inside the call. The outermost of them are the function
    # that is called and its arguments, and the inner function must be one of those.
    parts = {step.positions for step in steps if _within(step.positions, call.positions)}
    parts.discard(call.positions)
    name = _name_of(inner, outer, steps)
    return "CALL" in call.opname and any(
        _within(step.positions, call.positions)
        and not any(_within(step.positions, part) for part in parts - {step.positions})
        for step in steps
        if step.argval is inner or name in _variables(step)
    )


def _name_of(inner: CodeType, outer: CodeType, steps: list[dis.Instruction]) -> str | None:
    """The variable that holds an inner function, if `outer` never gives it another value."""
    made = next((i for i, step in enumerate(steps) if step.argval is inner), 0)
    after = next(step for step in steps[made + 1 :] if step.opname not in _MAKING_A_FUNCTION)
    stores = [step for step in steps if step.opname.startswith("STORE")]
    if after not in stores or not (names := _variables(after)):
        return None
    is_parameter = names[0] in inspect.getargs(outer).args
    is_reused = sum(names[0] in _variables(step) for step in stores) > 1
    return None if is_parameter or is_reused else names[0]


def _variables(step: dis.Instruction) -> tuple[str, ...]:
    """The local variables that a bytecode instruction reads or writes."""
    if "FAST" not in step.opname and "DEREF" not in step.opname:
        return ()
    return step.argval if isinstance(step.argval, tuple) else (step.argval,)


def _within(a: dis.Positions | None, b: dis.Positions | None) -> bool:
    """Whether the stretch `a` of the source lies in the stretch `b`."""
    if not a or not b or None in (*a, *b):
        return False
    starts_later = (a.lineno, a.col_offset) >= (b.lineno, b.col_offset)
    return starts_later and (a.end_lineno, a.end_col_offset) <= (b.end_lineno, b.end_col_offset)
