"""Record what the script prints: values as values, and text as text."""

import builtins
import contextlib
import functools
import io
import logging
import numbers
import re
import sys
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from learnbayes.rbase.vectors.pasting import cat
from learnbayes.testing.record_python.wrapping import calls_in, readable, replace_everywhere
from learnbayes.testing.run import Content, Output, Rounded
from learnbayes.testing.values import Atoms, Opaque

T = TypeVar("T")
# How many formatted values are remembered until something is printed.
_MEMORY = 100_000


class _Stream(io.TextIOWrapper):
    """Standard output or error, which hands on what is written to it."""

    def __init__(self, original: Any, record: Callable[[str], object]) -> None:
        super().__init__(original.buffer, encoding="utf-8")
        self.record = record

    def write(self, text: str) -> int:
        self.record(text)
        return len(text)


class _Hook(functools.partial[Any]):
    """A hook that does nothing in a worker process, to which joblib may send the script's code."""

    def __reduce__(self) -> Any:
        return functools.partial, (_unchanged,)


def _unchanged(value: T) -> T:
    return value


class Console:
    """Stands in for ``print``, `cat` and the standard streams, and keeps what they are given."""

    def __init__(self, script: str, outputs: list[Output]) -> None:
        self.script, self.outputs = script, outputs
        self.is_muted = False
        self.written: object = None  # text that is on its way to a file's write method
        # Since the last print: what was made into text, with that text if it is known,
        self.formatted: deque[tuple[Any, str | None]] = deque(maxlen=_MEMORY)
        # and by the id of each rounded value, that value and the one before rounding.
        self.rounded: dict[int, tuple[Any, Any]] = {}
        self.operands: list[Any] = []

    def install(self) -> None:
        """Take the place of everything that prints."""
        self.original_stdout = sys.stdout  # which would close its file if it were dropped
        sys.stdout = _Stream(sys.stdout, self._write)
        builtins.print = self._recording(print, is_cat=False)
        builtins.input = lambda prompt="": ""
        replace_everywhere({cat: self._recording(cat, is_cat=True)})
        make_record = logging.getLogRecordFactory()

        def log(*args: Any, **kwargs: Any) -> logging.LogRecord:
            record = make_record(*args, **kwargs)
            if record.pathname == self.script:
                self.formatted.append((record.args, None))
                self._record([record.getMessage()])
            return record

        logging.setLogRecordFactory(log)

    def hooks(self) -> dict[str, Callable[[Any], Any]]:
        """The functions that the instrumented script calls. Each returns its argument."""

        def formatting(value: T) -> T:
            """A value is about to be made into text, as in an f-string."""
            self.formatted.append((value, None))
            return value

        def operand(value: T) -> T:
            """A value is about to be rounded or rendered. The matching hook takes it off again."""
            self.operands.append(value)
            return value

        def rendered(text: T) -> T:
            """A method such as ``to_string`` has made this text of the last operand."""
            self.formatted.append((self.operands.pop(), text if isinstance(text, str) else None))
            return text

        def rounded(value: T) -> T:
            """The last operand has been rounded to this, inside a printing call."""
            if len(self.rounded) > _MEMORY:
                self.rounded.clear()
            self.rounded[id(value)] = value, self.operands.pop()
            return value

        def writing(value: T) -> T:
            """A value is about to be written to a file or a stream."""
            if not isinstance(value, bytes):
                self._record([value])
                self.written = value
            return value

        hooks = (formatting, operand, rendered, rounded, writing)
        return {f"__{hook.__name__}__": _Hook(hook) for hook in hooks} | {
            "__display__": self.display
        }

    def display(self, *things: object, **options: object) -> None:
        """Show values as a notebook does."""
        self._record([thing for thing in things if thing is not None])

    def _recording(self, original: Any, is_cat: bool) -> Any:
        """A replacement for ``print`` or `cat`, which records the values that it is given."""

        @functools.wraps(original)
        def wrapper(*values: object, **options: Any) -> None:
            was_muted = self.is_muted
            if not was_muted:
                self._record(values, by_columns=is_cat)
            # Nobody reads the console, but the script may read back a file or a buffer.
            if is_cat or not isinstance(options.get("file") or sys.stdout, _Stream):
                self.is_muted = True  # so that the same output is not recorded again as text
                try:
                    original(*values, **options)
                finally:
                    self.is_muted = was_muted

        return wrapper

    def _write(self, text: str) -> None:
        if text.strip() and not self.is_muted and text is not self.written:
            self._record([text])
        self.written = None

    def _record(self, things: Any, by_columns: bool = False) -> None:
        contents: list[Content] = []
        for thing in things:
            if type(thing).__module__.startswith("IPython"):  # Markdown and its kin hold text
                thing = getattr(thing, "data", thing)
            contents += (
                self._from_text(thing) if isinstance(thing, str) else self._from_value(thing)
            )
        if by_columns:
            contents = [_by_columns(content) for content in contents]
        has_text = any(isinstance(content, str) for content in contents)
        formatted = (
            [x for thing, _ in self.formatted for x in self._numbers_in(thing)] if has_text else []
        )
        self.outputs.append(Output(calls_in(self.script), contents, formatted))
        self.formatted.clear()
        self.rounded.clear()

    def _from_value(self, thing: object) -> list[Content]:
        if self.rounded and (unrounded := self._unrounded(thing)) is not thing:
            return [Rounded(readable(thing), readable(unrounded))]
        if isinstance(thing, bool | np.bool_):
            return [bool(thing)]
        if isinstance(thing, float | np.integer) or (isinstance(thing, int) and abs(thing) < 1e308):
            return [float(thing)]
        value = readable(thing)
        if (decimals := _decimals_shown(thing)) is not None:
            return [Rounded(readable(np.round(thing, decimals)), value)]  # type: ignore[call-overload]
        if not isinstance(value, Opaque) and type(thing).__module__ != "__main__":
            return [value]
        # All that is known of it is its text, or the script has said how it prints.
        text = str(thing)
        return [value] if text.startswith("<") else [*self._from_text(text), value]

    def _from_text(self, text: str) -> list[Content]:
        """Split a text where an array or table was formatted into it, and put that value there."""
        after: list[Content] = []
        for thing, rendered in reversed(self.formatted):
            if isinstance(thing, str | numbers.Number | np.generic) or not text:
                continue
            if not isinstance(value := readable(thing), Opaque | None):
                with contextlib.suppress(Exception):
                    start, found, end = text.rpartition(rendered or str(thing))
                    if found:
                        unrounded = self._unrounded(thing)
                        if rendered and (decimals := re.findall(r"\d\.(\d+)", rendered)):
                            # The table's text may be rounded, as by float_format.
                            shown = thing.round(max(map(len, decimals)))
                            content: Content = Rounded(readable(shown), readable(unrounded))
                        elif unrounded is not thing:
                            content = Rounded(value, readable(unrounded))
                        else:
                            content = value
                        text, after = start, [content, end, *after]
        return [str(text), *after]

    def _unrounded(self, thing: Any) -> Any:
        """The value before the script rounded it, or the same object if it did not."""
        if id(thing) in self.rounded:
            return self.rounded[id(thing)][1]
        if type(thing) in (list, tuple, dict):
            items = list(thing.values() if isinstance(thing, dict) else thing)
            before = [self.rounded.get(id(item), (item, item))[1] for item in items]
            if any(a is not b for a, b in zip(before, items, strict=True)):
                return dict(zip(thing, before, strict=True)) if isinstance(thing, dict) else before
        # It may be the last rounded value in another form, as in np.round(x, 2).tolist().
        last, operand = next(reversed(self.rounded.values()), (thing, thing))
        is_plain = isinstance(thing, float | list) and isinstance(last, np.ndarray | np.generic)
        return operand if is_plain and last.tolist() == thing else thing

    def _numbers_in(self, thing: Any) -> list[float]:
        """The numbers that a formatted value holds, before any rounding."""
        thing = self._unrounded(thing) if self.rounded else thing
        if isinstance(thing, float):
            return [float(thing)]
        if isinstance(thing, str):
            return []
        value = readable(thing)
        if isinstance(value, Atoms):
            is_numeric = value.values.dtype == float and value.kind != "logical"
            return value.values.ravel()[:_MEMORY].tolist() if is_numeric else []
        if not isinstance(thing, dict | tuple | list):
            return []
        items = thing.values() if isinstance(thing, dict) else thing
        return [x for item in items if item is not thing for x in self._numbers_in(item)]


def _decimals_shown(thing: object) -> int | None:
    """To how many decimals an array or table is printed, if the script has asked for fewer."""
    if isinstance(thing, np.ndarray) and thing.dtype == float:
        decimals, usual = np.get_printoptions()["precision"], 8
    elif isinstance(thing, pd.DataFrame) or (isinstance(thing, pd.Series) and thing.dtype == float):
        decimals, usual = pd.get_option("display.precision"), 6
    else:
        return None
    return decimals if decimals < usual else None


def _by_columns(content: Content) -> Content:
    """A matrix as the vector that `cat` makes of it."""
    if isinstance(content, Rounded):
        return Rounded(*map(_by_columns, content))  # type: ignore[arg-type]
    if isinstance(content, Atoms) and content.values.dtype != float:
        return " ".join(text or "NA" for text in content.values.ravel("F"))
    if isinstance(content, Atoms):
        return replace(content, values=content.values.ravel("F"), labels=())
    return content
