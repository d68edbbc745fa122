"""The results of `port`: what became of each file."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Outcome = Literal["proved", "unfinished", "different", "failed"]


@dataclass(frozen=True)
class PortedFile:
    """What `port` made of one R file.

    Attributes
    ----------
    source, target : Path
        The R file, and the Python script or notebook.
    outcome : str
        "proved" if the two give the same. "unfinished" if lines are left to do, and "different" if
        the proof failed; the target is written in both cases. "failed" if nothing was written.
    details : tuple of str
        The lines left to do, the differences, or the cause of the failure.
    notes : tuple of str
        What the proof does not cover.
    statements, translated : int
        How many statements the R has, and how many of them the Python has.
    """

    source: Path
    target: Path
    outcome: Outcome
    details: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    statements: int = 0
    translated: int = 0

    def __bool__(self) -> bool:
        return self.outcome == "proved"

    def __str__(self) -> str:
        from learnbayes.testing.findings import printable  # a star import must not wait for it

        left = self.statements - self.translated
        to_do = f"with {left} of its {self.statements} statements left to do"
        headlines = {
            "proved": f"wrote {self.target}, and proved it",
            "unfinished": f"wrote {self.target}, {to_do if left else 'but could not prove it'}",
            "different": f"wrote {self.target}, which differs from R",
            "failed": "wrote nothing",
        }
        below = (line for text in (*self.details, *self.notes) for line in text.splitlines())
        lines = [f"{self.source}: {headlines[self.outcome]}", *(f"  {line}" for line in below)]
        return "\n".join(map(printable, lines))


@dataclass(frozen=True, repr=False)
class PortReport:
    """What `port` made of each file. It is true only if all were proved.

    Attributes
    ----------
    files : tuple of PortedFile
        In the order of their paths.
    """

    files: tuple[PortedFile, ...]

    def __bool__(self) -> bool:
        return all(self.files)

    @property
    def status(self) -> int:
        """The command's exit status: 0 if all are proved, 2 if any was not written, else 1."""
        return 2 if any(file.outcome == "failed" for file in self.files) else int(not self)

    @property
    def totals(self) -> str:
        """How many files had each outcome."""
        counts = Counter(file.outcome for file in self.files)
        others = [
            f"{counts[name]} {name}"
            for name in ("unfinished", "different", "failed")
            if counts[name]
        ]
        return ", ".join([f"{counts['proved']} of {len(self.files)} proved", *others]) + "."

    def __repr__(self) -> str:
        return "\n".join([*map(str, self.files), *[self.totals] * (len(self.files) > 1)])
