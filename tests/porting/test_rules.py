"""Each rule as a before and an after. Only the proofs need R."""

import json
import shutil
import subprocess

import pytest

from learnbayes import testing
from tests.porting.before_and_after import (
    FAMILIES,
    cases_in,
    needs_r,
    observed_now,
    recording,
    without_imports,
)

CASES = [case for family in FAMILIES for case in cases_in(family)]
each_family = pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.stem)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.title)
def test_the_python_is_as_shown(case):
    assert without_imports(case.python()) == case.after


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.title)
def test_only_the_gaps_have_lines_to_do(case):
    assert ("# TO DO" in case.after) == (case.family.stem == "gaps")


def test_the_imports_are_those_that_are_used():
    example = next(case for case in CASES if case.title == "The example in the manual").python()
    assert example.startswith(
        "import matplotlib.pyplot as plt\n"
        "from learnbayes import c, cat, cbind, data, hist, rep, round_, t, which_max\n\n# Deaths"
    )
    assert example.endswith("\n\nplt.show()")


@pytest.mark.skipif(not shutil.which("ruff"), reason="needs ruff")
def test_the_python_passes_ruffs_default_rules(tmp_path):
    for case in CASES:
        (tmp_path / f"{case.family.stem}_{case.place}.py").write_text(case.python() + "\n", "utf-8")
    command = ["ruff", "check", "--isolated", "--no-cache"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout


@needs_r
@each_family
def test_the_recording_is_what_r_sees(family):
    def shapes(observed):  # without the numbers, whose last digits may differ
        kinds = observed["kinds"].items()
        return {key: [{**kind, "range": None} for kind in seen] for key, seen in kinds}

    now, then = observed_now(family), json.loads(recording(family).read_text("utf-8"))
    assert (now["chunks"], now["events"], now["errors"]) == (then["chunks"], then["events"], {})
    assert shapes(now) == shapes(then)


@needs_r
@pytest.mark.parametrize("family", [f for f in FAMILIES if f.stem != "gaps"], ids=lambda f: f.stem)
def test_the_python_gives_what_the_r_gives(family, tmp_path):
    # The cases run in turn, and each prints the variables that it leaves.
    r, python = ["library(LearnBayes)"], []
    for case in cases_in(family):
        r += ["rm(list = ls()); set.seed(1)", case.before]
        python += ["import learnbayes; learnbayes.set_seed(1)", case.python()]
        for name in case.variables():
            r.append(f"print({name})")
            python.append(f"print({name})")
    (tmp_path / "a.R").write_text("\n".join(r), "utf-8")
    (tmp_path / "a.py").write_text("\n".join(python), "utf-8")
    comparison = testing.compare(tmp_path / "a.R", tmp_path / "a.py")
    assert comparison, str(comparison)
