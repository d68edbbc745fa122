"""Check that Python leaves the variables that R leaves."""

import re
from dataclasses import replace

from learnbayes.testing.closeness import are_counts
from learnbayes.testing.findings import Finding, reason_to_skip
from learnbayes.testing.golden import Golden, Variable
from learnbayes.testing.matching import Matcher
from learnbayes.testing.pairing import pair_names, pair_renamed
from learnbayes.testing.python_source import Source
from learnbayes.testing.run import Run
from learnbayes.testing.values import Atoms, Opaque, Value, entries_in, python_name


def pair_variables(r: Golden, run: Run, source: Source, matcher: Matcher) -> dict[str, str]:
    """Our name for each of R's variables that has a partner."""
    r_names, our_names = list(r.variables), list(run.variables)
    variables, values = list(r.variables.values()), list(run.variables.values())
    without_causes = replace(matcher, known=None)
    r_sizes, our_sizes = [entries_in(v.value) for v in variables], [*map(entries_in, values)]

    def agree(i: int, j: int) -> bool:
        if isinstance(variables[i].value, Atoms) and r_sizes[i] != our_sizes[j]:
            return False
        # A loop leaves its counter at a common value, which is no result.
        if our_names[j] in source.counters and not variables[i].index and _is_count(values[j]):
            return False
        return without_causes.variable(r_names[i], values[j], variables[i]).status == "same"

    pairs = pair_names(r_names, our_names)
    free = {name: j for j, name in enumerate(our_names)}
    for j in pairs.values():
        del free[our_names[j]]
    for i in pairs:  # if Python has both t and t_, the one that agrees is R's t
        j = free.get(f"{python_name(r_names[i])}_", -1)
        if j >= 0 and agree(i, j):
            pairs[i] = free.pop(our_names[j])
    unpaired = {
        i: (name, variable.value)
        for i, (name, variable) in enumerate(r.variables.items())
        if i not in pairs and not variable.counter and not _is_ignored(name, variable, matcher)
    }
    pairs |= pair_renamed(unpaired, {j: name for name, j in free.items()}, agree)
    return {r_names[i]: our_names[j] for i, j in pairs.items()}


def check_variables(
    r: Golden, run: Run, source: Source, matcher: Matcher, paired: dict[str, str]
) -> list[Finding]:
    """A finding for each of R's variables, and then for each that only Python has."""
    first_line = {name: s.line for s in reversed(run.statements) for name in s.variables}
    last_line = {name: s.line for s in run.statements for name in s.variables}
    findings = []
    for name, variable in r.variables.items():
        own = paired.get(name, "")
        ours = run.variables.get(own)
        # Format 1 does not mark the value of a plotting call.
        if r.format == 1 and isinstance(ours, Opaque) and ours.kind == "Axes":
            variable = replace(variable, value=Opaque("plot"))
        finding = _finding(name, variable, own, ours, matcher)
        if finding.status == "differs":
            cause = _missing_copy(own, run, source, first_line) or finding.cause
            if not cause and own in last_line:
                cause = _scale_for_rate(source, last_line[own])
            finding = replace(finding, cause=cause)
        line = source.place(last_line[own]) if own in last_line else None
        findings.append(
            replace(finding, r_line=variable.line, python_line=line, origins=variable.origins)
        )

    taken = set(paired.values())
    for name, value in run.variables.items():
        if name not in taken and not isinstance(value, Opaque) and not name.startswith("_"):
            findings.append(Finding(name, "only in Python"))
    return findings


def _is_ignored(name: str, variable: Variable, matcher: Matcher) -> bool:
    return matcher.ignored.has_name(name) or variable.line in matcher.ignored.lines


def _is_count(value: Value) -> bool:
    return isinstance(value, Atoms) and value.values.dtype == float and are_counts(value.values)


def _finding(name: str, r: Variable, own: str, ours: Value, matcher: Matcher) -> Finding:
    """The finding for R's variable `name`. Python calls it `own`, which is blank if it has none."""
    if _is_ignored(name, r, matcher) or (own and matcher.ignored.has_name(own)):
        return Finding(name, "ignored")
    if reason := reason_to_skip(r.value):
        return Finding(name, "skipped", reason)
    if r.value is None and (not own or isinstance(ours, Opaque)):
        return Finding(name, "skipped", "NULL")
    if not own:
        if r.counter:
            return Finding(name, "skipped", "a loop counter")
        return Finding(name, "not checked", "Python has no variable of that name or value")
    finding = matcher.variable(name, ours, r)
    if python_name(name).removesuffix("_") == python_name(own).removesuffix("_"):
        return finding
    return replace(finding, detail=f"as {own}" + (f": {finding.detail}" if finding.detail else ""))


def _missing_copy(name: str, run: Run, source: Source, first_line: dict[str, int]) -> str | None:
    """The cause, if two variables are one array, and the script has changed it since."""
    if (other := run.aliases.get(name)) is None:
        return None
    first, second = sorted((name, other), key=lambda one: first_line.get(one, 0))
    later = "\n".join(source.text.split("\n")[first_line.get(second, 1) - 1 :])
    changes = rf"\b({first}|{second})((\.i?loc)?\[.*\]\s*[-+*/]?=[^=]|\s*[-+*/]=|\.(append|sort)\()"
    if not re.search(changes, later):
        return None
    return (
        f"{second} was made from {first} with no copy, so a change to one changes both; "
        "R copies, and Python needs .copy()"
    )


def _scale_for_rate(source: Source, line: int) -> str | None:
    if not re.search(r"(gamma|expon|[dpqr]exp)\b.*\bscale ?=", source.code_at(line), re.DOTALL):
        return None
    return f"rate for scale: Python's {source.place(line)} passes scale=, and R's default is a rate"
