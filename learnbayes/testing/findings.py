"""The verdict on one of R's results, and the results that need no verdict."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from learnbayes.testing.golden import Site
from learnbayes.testing.values import Opaque, Value, common_spelling

Status = Literal["same", "differs", "not checked", "only in Python", "skipped", "ignored"]

# Only these of R's values need no partner in Python. A key is a class of R's, or a reason from
# record_r/syntax.R, and its text goes into the report.
_NOT_RESULTS = {
    "function": "a function",
    **dict.fromkeys(("formula", "terms", "call", "name", "expression"), "a formula"),
    **dict.fromkeys(("clock", "POSIXct", "POSIXlt", "difftime", "proc_time"), "a clock time"),
    "plot": "the value of a plotting call",
    "prompt": "the answer to a prompt",
    "session": "about R's session",
    "solver": "a note on how optim searched",
    "error": "an error that was caught",
}


@dataclass(frozen=True)
class Finding:
    """The verdict on a variable, on a line that prints or plots, or on the random stream."""

    name: str  # a variable's, or "print()", "plot()" or "the random stream"
    status: Status
    detail: str = ""
    cause: str | None = None
    r_line: int | None = None
    python_line: str | None = None  # such as "line 3" or "cell 2, line 1"
    origins: frozenset[str] = frozenset()  # as in `Variable` and `Site`

    @property
    def fails(self) -> bool:
        """Whether this keeps the port from passing."""
        return self.status in ("differs", "not checked")

    def __str__(self) -> str:
        places = [f"R's line {self.r_line}"] if self.r_line else []
        places += [f"Python's {self.python_line}"] if self.python_line else []
        place = f" ({', '.join(places)})" if places else ""
        detail = f": {self.detail}" if self.detail else ""
        cause = f". Likely cause: {self.cause}" if self.cause else ""
        return printable(f"{self.name.removesuffix('()')} {self.status}{place}{detail}{cause}")


class Ignored:
    """The names and the lines of R that `ignore` leaves out."""

    def __init__(self, ignore: Iterable[str | int] = ()) -> None:
        texts = [str(item) for item in ignore]
        self.lines = {int(text) for text in texts if text.isdecimal()}
        self.names = {common_spelling(text) for text in texts}

    def has_name(self, name: str) -> bool:
        """Whether the user named this variable or part, in either language's spelling."""
        return bool(self.names) and common_spelling(name) in self.names

    def has_site(self, site: Site) -> bool:
        """Whether the user named a line of this call, or the first of its top-level statement."""
        return site.statement in self.lines or not self.lines.isdisjoint(site.lines)


def print_finding(site: Site, status: Status, detail: str = "") -> Finding:
    """A finding for a place where R prints."""
    return Finding("print()", status, detail, r_line=site.lines.start, origins=site.origins)


def reason_to_skip(r: Value) -> str | None:
    """Why one of R's values needs no partner, or None if it needs one."""
    return _NOT_RESULTS.get(r.kind) if isinstance(r, Opaque) else None


def printable(text: str) -> str:
    """Text with its control characters spelled out, so that a name cannot forge a line."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
