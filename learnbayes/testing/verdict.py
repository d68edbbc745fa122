"""Compare a Python script, or a single value, with what R gave."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from learnbayes.testing.check_plots import check_plots
from learnbayes.testing.check_printed import check_printed
from learnbayes.testing.check_stream import NAME as STREAM
from learnbayes.testing.check_stream import Divergence, check_stream, find_divergence
from learnbayes.testing.check_variables import check_variables, pair_variables
from learnbayes.testing.closeness import Tolerance
from learnbayes.testing.files import PYTHON_SUFFIXES, R_SUFFIXES, PathLike, existing_file
from learnbayes.testing.findings import Finding, Ignored, printable
from learnbayes.testing.golden import Golden, Variable, from_document, read_golden
from learnbayes.testing.known_differences import with_known_causes
from learnbayes.testing.matching import Matcher
from learnbayes.testing.pairing import pair_names
from learnbayes.testing.python_script import run_python
from learnbayes.testing.python_source import Source, read_source
from learnbayes.testing.python_values import from_python
from learnbayes.testing.r_script import checksum, run_r
from learnbayes.testing.values import Parts, arrays_in, common_spelling, is_table, short_list


@dataclass(frozen=True, repr=False)
class Comparison:
    """The result of `compare`. It is true if the port is proved, and prints as a report.

    Attributes
    ----------
    findings : list
        For each variable, each line that prints or plots, and the random stream: its `name`,
        `status`, `detail`, likely `cause`, `r_line` and `python_line`.
    stream : str or None
        What is wrong with the random stream, if anything.
    notes : list of str
        What else a reader of the verdict should know.
    """

    findings: list[Finding]
    stream: str | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def failures(self) -> list[Finding]:
        """The findings that differ or could not be checked, in the order of R's lines."""
        return sorted((f for f in self.findings if f.fails), key=lambda f: f.r_line or 0)

    @property
    def status(self) -> int:
        """0 if the port is proved, 1 if it is not, and 2 if R had nothing to compare."""
        return 1 if self.failures else 0 if self._with_status("same") else 2

    @property
    def summary(self) -> str:
        """The verdict in a sentence or two."""
        failures, same = self.failures, self._with_status("same")
        if failures:
            count = f"{len(failures)} of {len(failures) + len(same)}"
            first = _title(failures[0])
            return f"Not proved: {count} differ or were not checked. The first is {first}."
        if not same:
            return "Nothing was compared: the R script shows and leaves no result."
        names = [finding.name for finding in same]
        prints, plots, streams = (names.count(name) for name in ("print()", "plot()", STREAM))
        counts = {"variable": len(same) - prints - plots - streams, "print": prints, "plot": plots}
        parts = [f"{n} {noun}{'s' * (n > 1)}" for noun, n in counts.items() if n]
        exception = ", but for what was ignored" * bool(self._with_status("ignored"))
        return f"Proved{exception}. The same as in R: {', '.join(parts + [STREAM] * streams)}."

    def __bool__(self) -> bool:
        return self.status == 0

    def __repr__(self) -> str:
        lines = [str(finding) for finding in self.failures]
        reasons: dict[str, list[str]] = {}
        for finding in self._with_status("skipped"):
            reasons.setdefault(finding.detail, []).append(_title(finding))
        lines += [f"Skipped, as {reason}: {', '.join(names)}." for reason, names in reasons.items()]
        if ignored := self._with_status("ignored"):
            lines.append(f"Ignored: {', '.join(map(_title, ignored))}.")
        if self.failures and (spare := self._with_status("only in Python")):
            lines.append(f"Only in Python: {short_list([finding.name for finding in spare], 20)}.")
        lines += [f"Note: {note}." for note in self.notes]
        if any(finding.status == "not checked" for finding in self.failures):
            lines.append("To leave something out, give its name or R's line to --ignore.")
        return "\n".join(map(printable, [*lines, self.summary]))

    def _with_status(self, status: str) -> list[Finding]:
        return [finding for finding in self.findings if finding.status == status]


def _title(finding: Finding) -> str:
    """How the report names a finding."""
    is_call = finding.name in ("print()", "plot()")
    return f"the {finding.name[:-2]} at R's line {finding.r_line}" if is_call else finding.name


def compare(
    golden: PathLike,
    script: PathLike,
    *,
    rtol: float | None = None,
    atol: float | None = None,
    ignore: str | int | Iterable[str | int] = (),
    cwd: PathLike | None = None,
) -> Comparison:
    """Run a Python script, and check that it prints, plots and leaves all that an R script does.

    R: none. On the command line: ``learnbayes compare``.

    Parameters
    ----------
    golden : path
        A golden file; or an R script, ``.Rmd`` or ``.qmd`` document to run now.
    script : path
        The Python script or notebook.
    rtol, atol : float, optional
        Numbers agree within ``atol + rtol * abs(R's)``. The defaults ask for about six digits,
        and let the noise that cancellation leaves pass.
    ignore : str, int or a list of them
        What to leave out: variables, parts such as ``"fit$var"``, lines of the R script, or
        ``".Random.seed"`` for the random stream.
    cwd : path, optional
        The folder to run in. By default, the current one.

    Returns
    -------
    Comparison
        In a test, write ``assert compare(golden, script)``.
    """
    tolerance = Tolerance(rtol, atol)
    source, script = existing_file(golden), existing_file(script)
    if source.suffix.lower() in PYTHON_SUFFIXES or script.suffix.lower() in (*R_SUFFIXES, ".json"):
        raise ValueError(
            "give the golden file or R script first and the Python script second, "
            f"but got {source} and {script}"
        )
    if source.suffix.lower() in R_SUFFIXES:
        r = from_document(run_r(source, cwd))
    else:
        r = read_golden(source)
        maker = source.parent / Path(r.script).name
        if maker.is_file() and checksum(maker) != r.checksum:
            detail = f"it has changed since {source.name} was made; run: learnbayes capture {maker}"
            return Comparison([Finding(maker.name, "differs", detail)])
    ignored = Ignored([ignore] if isinstance(ignore, str | int) else ignore)
    return _run_and_check(r, read_source(script), _matcher(r, tolerance, ignored), cwd)


def _run_and_check(r: Golden, source: Source, matcher: Matcher, cwd: PathLike | None) -> Comparison:
    """Run the Python script, and make the four checks."""
    run = run_python(source, cwd, r)

    paired = pair_variables(r, run, source, matcher)
    variables = check_variables(r, run, source, matcher, paired)
    wrong = {finding.name for finding in variables if finding.status == "differs"}
    divergence = find_divergence(r, run, source, paired, wrong)
    findings = [
        *(_with_stream_as_cause(variables, divergence) if divergence else variables),
        *check_printed(r, run, source, matcher),
        *check_plots(r, run, source, matcher),
        *check_stream(r, run, divergence, matcher.ignored),
    ]

    notes = []
    if r.unseeded:
        notes.append("the R script draws with no seed, so both scripts were run from set.seed(1)")
    if r.format == 1:
        notes.append(
            "this golden file has format 1, which holds only variables and the random stream; "
            "capture the R script again to check what it prints and plots too"
        )
    findings = with_known_causes(findings, r, run, source, paired, is_in_step=not divergence)
    return Comparison(findings, divergence.text if divergence else None, notes)


def _with_stream_as_cause(findings: list[Finding], divergence: Divergence) -> list[Finding]:
    """The findings, with the stream as the cause for what was drawn out of step."""
    spoiled = divergence.variables

    def blamed(finding: Finding) -> Finding:
        # Too many or too few draws may be the effect of a slip that shows in the values.
        return replace(finding, cause="; ".join(filter(None, [divergence.text, finding.cause])))

    return [blamed(f) if f.status == "differs" and f.name in spoiled else f for f in findings]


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
    r = read_golden(existing_file(golden))
    variable = replace(_look_up(r, name, golden), counter=False)
    matcher = _matcher(r, Tolerance(rtol, atol), Ignored())
    finding = matcher.variable(name, from_python(value), variable)
    if finding.status != "same":
        raise AssertionError(printable(f"{finding} (golden file {golden})"))


def _matcher(r: Golden, tolerance: Tolerance, ignored: Ignored) -> Matcher:
    """The rules for comparing values with those in this golden file."""
    arrays = (arrays_in(variable.value, name) for name, variable in r.variables.items())
    known = {name: array for inside in arrays for name, array in inside}
    tables = (
        v.value for v in r.variables.values() if isinstance(v.value, Parts) and is_table(v.value)
    )
    columns = frozenset(common_spelling(name) for table in tables for name in table.names or ())
    return Matcher(tolerance, known, ignored, columns)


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
