"""The before and after of each rule, in cases/*.md, and what R saw of them, in observed/*.json.

After adding a case, or a change to the translator's R files, run

    python -m tests.porting.before_and_after

It needs R. It records what R sees, and writes each case's Python anew, to be read in the diff.
"""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

import pytest

from learnbayes.porting.observing import ChunkSource, observe, read_script
from learnbayes.porting.pipeline import translate

needs_r = pytest.mark.skipif(not os.environ.get("RSCRIPT"), reason="set RSCRIPT to run R")

HERE = Path(__file__).parent
FAMILIES = sorted((HERE / "cases").glob("*.md"))
_CASE = re.compile(r"## (.*)\n\n```r\n((?s:.*?))\n```\n(?:\n```python\n((?s:.*?))\n?```\n)?")
_IMPORTS = re.compile(r"\A(?:(?:import .*|from .* import (?:\([^)]*\)|.*))\n+)*")
# Each case starts afresh.
RESET = "rm(list = ls()); for (x in grep(':|^[.A]|^learn', search(), value = TRUE, invert = TRUE))"
RESET += " detach(x, character.only = TRUE); rm(x); library(LearnBayes); library(coda); set.seed(1)"


@dataclass(frozen=True)
class Case:
    family: Path
    place: int
    title: str
    before: str
    after: str

    def python(self):
        """The whole script that the translator writes now."""
        observed = json.loads(recording(self.family).read_text("utf-8"))
        observed["chunks"] = [observed["chunks"][2 * self.place + 1]]
        return translate(read_script([ChunkSource(self.before)], observed)).texts[0]

    def variables(self):
        """The variables that both sides assign at the top level."""
        in_r = re.findall(r"(?:^|; )([\w.]+)\S* (?:<-|=) (?!function)", self.before, re.MULTILINE)
        in_python = set(re.findall(r"^(\w+) = ", self.after, re.MULTILINE))
        return sorted(in_python.intersection(in_r) - set(re.findall(r"rm\((\w+)", self.before)))


def cases_in(family):
    found = _CASE.findall(family.read_text("utf-8"))
    return [Case(family, place, *parts) for place, parts in enumerate(found)]


def recording(family):
    return HERE / "observed" / f"{family.stem}.json"


def observed_now(family):
    sources = [ChunkSource(text) for case in cases_in(family) for text in (RESET, case.before)]
    observed = observe(sources, family)
    resets = range(0, len(sources), 2)
    starts = [chunk["statements"][0]["id"] for chunk in observed["chunks"]]
    dropped = {str(node) for i in resets for node in range(starts[i], starts[i + 1])}
    for i in resets:
        observed["chunks"][i] = None
    for table in ("kinds", "events"):
        observed[table] = {key: x for key, x in observed[table].items() if key not in dropped}
    return observed


def without_imports(script):
    return _IMPORTS.sub("", script).removesuffix("plt.show()").strip("\n")


def refresh(family):
    recording(family).write_text(json.dumps(observed_now(family), separators=(",", ":")) + "\n")
    cases = iter(cases_in(family))

    def written(_):
        case = next(cases)
        after = without_imports(case.python())
        return f"## {case.title}\n\n```r\n{case.before}\n```\n\n```python\n{after}\n```\n"

    family.write_text(_CASE.sub(written, family.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    for path in FAMILIES:
        refresh(path)
