"""Compare a Python script, or a single value, with what R gave."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass, replace

import pandas as pd

from learnbayes.testing.closeness import Tolerance
from learnbayes.testing.golden import Golden, PathLike, Variable, from_document, read_golden
from learnbayes.testing.matching import Finding, Matcher
from learnbayes.testing.python_script import Run, run_python
from learnbayes.testing.r_script import existing, run_r
from learnbayes.testing.stream_steps import find_parting
from learnbayes.testing.values import Opaque, Parts, arrays_in, from_python, pair_names


@dataclass(frozen=True, repr=False)
class Comparison:
    """The result of `compare`. It is true if the scripts agree, and prints as a report.

    Attributes
    ----------
    findings : list
        For each variable: its `name`, `status`, `detail` and likely `cause`.
    stream : str or None
        What is wrong with the random stream, if anything.
    """

    findings: list[Finding]
    stream: str | None = None

    @property
    def status(self) -> int:
        """0 if all paired variables agree, 1 if any differs, 2 if none was compared."""
        return 1 if self._named("differs") else 0 if self._named("same") else 2

    def __bool__(self) -> bool:
        return self.status == 0

    def __repr__(self) -> str:
        width = min(24, max((len(finding.name) for finding in self.findings), default=0))
        lines = [_line(finding, width) for finding in self.findings]
        if self.stream and not any(self.stream in line for line in lines):
            lines.append(f"Note: {self.stream}.")
        same, wrong = self._named("same"), self._named("differs")
        if wrong:
            lines.append(f"{len(wrong)} of {len(same + wrong)} differ. The first is {wrong[0]}.")
        elif same:
            lines.append(f"All that was compared agrees: {len(same)} of {len(self.findings)}.")
        else:
            lines.append("Nothing was compared: the scripts leave no data under the same name.")
            lines.append("Python's variables are its globals and the locals of main().")
        return "\n".join(map(printable, lines))

    def _named(self, status: str) -> list[str]:
        return [finding.name for finding in self.findings if finding.status == status]


def compare(
    golden: PathLike,
    script: PathLike,
    *,
    rtol: float | None = None,
    atol: float | None = None,
    ignore: str | Iterable[str] = (),
    cwd: PathLike | None = None,
) -> Comparison:
    """Run a Python script, and compare its variables with those of R that have the same names.

    R: none. On the command line: ``learnbayes compare``.

    Parameters
    ----------
    golden : path
        A golden file, or an R script to run now.
    script : path
        The Python script.
    rtol, atol : float, optional
        Numbers agree within ``atol + rtol * abs(R's)``. The defaults ask for about six digits,
        and let rounding noise about zero pass.
    ignore : str or list of str
        Variables, or parts such as ``"fit$var"``, to leave out.
    cwd : path, optional
        The folder to run in. By default, the current one.

    Returns
    -------
    Comparison
        In a test, write ``assert compare(golden, script)``.
    """
    tolerance = Tolerance(rtol, atol)
    source, script = existing(golden), existing(script)
    if source.suffix.lower() == ".py" or script.suffix.lower() in (".r", ".json"):
        raise ValueError(
            "give the golden file or R script first and the Python script second, "
            f"but got {source} and {script}"
        )
    is_script = source.suffix.lower() == ".r"
    r = from_document(run_r(source, cwd)) if is_script else read_golden(source)
    names = [ignore] if isinstance(ignore, str) else list(ignore)
    return _side_by_side(r, run_python(script, cwd), _matcher(r, tolerance, names))


def assert_matches_r(
    value: object,
    golden: PathLike,
    name: str,
    *,
    rtol: float | None = None,
    atol: float | None = None,
) -> None:
    """Raise AssertionError unless a value agrees with a variable in a golden file.

    R: none.

    Parameters
    ----------
    value : object
        A number, text, an array, a Series, a DataFrame, a result, or a list or dict of these.
    golden : path
        A file from `capture`.
    name : str
        The variable, in R's spelling or Python's, or a part of it such as ``"fit$mode"``.
    rtol, atol : float, optional
        As in `compare`.
    """
    __tracebackhide__ = True  # pytest shows the caller's line
    r = read_golden(existing(golden))
    variable = replace(_look_up(r, name, golden), counter=False)
    matcher, ours = _matcher(r, Tolerance(rtol, atol), []), from_python(value)
    finding = matcher.variable(name, ours, variable)
    if finding.status == "same" and isinstance(value, dict | pd.DataFrame):
        parts = matcher.parts(name, ours, variable.value)
        finding = next((part for part in parts if part.status == "only in R"), finding)
    if finding.status != "same":
        raise AssertionError(printable(f"{_line(finding, 0)} (golden file {golden})"))


def printable(text: str) -> str:
    """Text with its control characters spelled out, so that a name cannot forge a line."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def _matcher(r: Golden, tolerance: Tolerance, ignore: list[str]) -> Matcher:
    arrays = (arrays_in(variable.value, name) for name, variable in r.variables.items())
    return Matcher(tolerance, {name: array for inside in arrays for name, array in inside}, ignore)


def _side_by_side(r: Golden, run: Run, matcher: Matcher) -> Comparison:
    r_names, our_names = list(r.variables), list(run.variables)
    paired = {r_names[i]: our_names[j] for i, j in pair_names(r_names, our_names).items()}
    findings = []
    for name, variable in r.variables.items():
        if matcher.ignores(name):
            findings.append(Finding(name, "ignored"))
        elif name in paired or isinstance(variable.value, Opaque):
            findings.append(
                matcher.variable(name, run.variables.get(paired.get(name, "")), variable)
            )
        else:
            findings.append(Finding(name, "only in R"))
    for name in our_names:
        is_data = not isinstance(run.variables[name], Opaque) and not name.startswith("_")
        if is_data and name not in paired.values():
            findings.append(Finding(name, "ignored" if matcher.ignores(name) else "only in Python"))

    wrong = {finding.name for finding in findings if finding.status == "differs"}
    parting = find_parting(r, run.statements, paired, wrong)
    scaled = {name: s.line for s in run.statements if s.passes_scale for name in s.variables}

    def explained(finding: Finding) -> Finding:
        cause = finding.cause
        if parting and finding.name in parting.variables:
            # Too many or too few draws may be the effect of a slip that shows in the values.
            cause = f"{parting.text}; {cause}" if cause else parting.text
        elif not cause and (line := scaled.get(paired[finding.name])):
            cause = f"rate for scale: Python's line {line} passes scale=, and R's default is a rate"
        return replace(finding, cause=cause)

    findings = [explained(f) if f.status == "differs" else f for f in findings]
    return Comparison(findings, parting.text if parting else None)


def _look_up(r: Golden, path: str, file: PathLike) -> Variable:
    """The variable, or the part of one, that a name such as ``fit$mode`` stands for."""

    def position(name: str, names: list[str]) -> int:
        if not (pairs := pair_names([name], names)):
            nearest = ", ".join(difflib.get_close_matches(name, names, 5, 0)) or "none"
            raise ValueError(f"{file} has no {path!r}; the nearest names are: {nearest}")
        return pairs[0]

    first, *inner = [path] if path in r.variables else path.split("$")
    variable = list(r.variables.values())[position(first, list(r.variables))]
    for name in inner:
        parts = variable.value if isinstance(variable.value, Parts) else Parts([])
        variable = replace(variable, value=parts.values[position(name, parts.names or [])])
    return variable


def _line(finding: Finding, width: int) -> str:
    detail = f": {finding.detail}" if finding.detail else ""
    cause = f". Likely cause: {finding.cause}" if finding.cause else ""
    return f"{finding.name:{width}}  {finding.status}{detail}{cause}"
