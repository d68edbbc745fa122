"""Name the cause of a difference that is no slip: learnbayes differs from R there on purpose."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from learnbayes.testing.findings import Finding
from learnbayes.testing.golden import Golden
from learnbayes.testing.likely_slips import LATE_DIGIT
from learnbayes.testing.python_source import Source
from learnbayes.testing.run import Run
from learnbayes.testing.values import Atoms, Value, arrays_in

_MANUAL = 'see "Differences from R" in the manual'
_OTHER_SIGNS = (
    "the eigenvectors in mvrnorm have other signs than in this R, which leaves the "
    "distribution the same but not the draws"
)
# The causes to give for a small difference in what is computed from these functions.
_SMALL_DIFFERENCES = {
    "bayes.model.selection": "bayes_model_selection differs from R on purpose: it has in closed "
    "form what R searches for, so log.m may differ a little, and prob with it",
    "bayes.probit": "bayes_probit gives another log.marg on purpose where R's is far off",
}


def with_known_causes(
    findings: list[Finding],
    r: Golden,
    run: Run,
    source: Source,
    paired: Mapping[str, str],
    is_in_step: bool,
) -> list[Finding]:
    """The findings, in which a known cause replaces the guess at a slip."""

    def values_from(function: str) -> list[tuple[Value, Value]]:
        """Python's value and R's, for each variable that is computed from one of R's functions."""
        return [
            (run.variables[paired[name]], variable.value)
            for name, variable in r.variables.items()
            if function in variable.origins and name in paired
        ]

    causes = {}  # by R's function, if this run shows its known difference
    if run.laplace_went_on:
        causes["laplace"] = (
            "R's laplace stopped short of the mode, and ours went on to it on purpose "
            f"(Python's {source.place(run.laplace_went_on[0])}); {_MANUAL}"
        )
    if any(_is_unrounded(*pair) for pair in values_from("beta.select")[:1]):
        causes["beta.select"] = (
            "R's beta.select misses the quantiles here, so ours gives the exact shapes on purpose; "
            + _MANUAL
        )
    normal_draws = values_from("mvrnorm")
    if any(_is_reflection(*pair) for pair in normal_draws):
        causes["mvrnorm"] = _OTHER_SIGNS
    if not is_in_step and any(_diverge_midway(*pair) for pair in values_from("rwmetrop")):
        causes["rwmetrop"] = (
            "R's log posterior was NaN at a far proposal, so R's rwmetrop drew no uniform there. "
            f"Ours has a value there on purpose, and the chains part; {_MANUAL}"
        )

    def cause_of(finding: Finding) -> str | None:
        if known := [causes[name] for name in causes if name in finding.origins]:
            return known[0]
        if finding.cause and not finding.cause.startswith(LATE_DIGIT):
            return finding.cause
        if "mvrnorm" in finding.origins and not normal_draws:  # none are left to look at
            return f"perhaps {_OTHER_SIGNS}"
        for name, text in _SMALL_DIFFERENCES.items():
            if name in finding.origins and _fits_known_difference(name, finding):
                return f"{text}; {_MANUAL}"
        return finding.cause

    return [replace(f, cause=cause_of(f)) if f.status == "differs" else f for f in findings]


def _fits_known_difference(function: str, finding: Finding) -> bool:
    """Whether a finding is of the sort that this function's known difference makes."""
    if function == "bayes.probit":
        return finding.detail.startswith("$log.marg") and "also" not in finding.detail
    return "R has" not in finding.detail


def _is_reflection(ours: Value, r: Value) -> bool:
    """Whether two samples differ, but have each point at the same distance from their mean."""
    if not (isinstance(ours, Atoms) and isinstance(r, Atoms) and r.values.ndim == 2):
        return False
    a, b = ours.values, r.values
    if a.shape != b.shape or not (a.dtype == b.dtype == float) or np.allclose(a, b):
        return False
    our_distances, r_distances = (np.linalg.norm(x - x.mean(axis=0), axis=1) for x in (a, b))
    return bool(np.allclose(our_distances, r_distances, rtol=1e-5))


def _is_unrounded(ours: Value, r: Value) -> bool:
    """Whether R has two shapes with two decimals, and we have two with more."""

    def is_rounded(value: Value) -> bool | None:
        if not (
            isinstance(value, Atoms) and value.values.dtype == float and value.values.size == 2
        ):
            return None
        return bool(np.allclose(value.values, value.values.round(2), rtol=1e-12, atol=0))

    return (is_rounded(ours), is_rounded(r)) == (False, True)


def _diverge_midway(ours: Value, r: Value) -> bool:
    """Whether two chains of one length make the same first moves, and then differ."""
    a, b = (next((x for _, x in arrays_in(value, "")), np.empty(0)) for value in (ours, r))
    if a.shape != b.shape or a.ndim != 2:
        return False
    first = int(np.isclose(a, b, rtol=1e-4).all(axis=1).argmin())
    return len(np.unique(b[:first], axis=0)) > 2
