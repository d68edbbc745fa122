"""What the tests of `learnbayes.testing` share."""

import os
import shutil
from pathlib import Path

import pytest

from learnbayes.testing import compare
from oracle.records import REFERENCE_OUTPUTS

HERE = Path(__file__).parent
PAIRS = HERE / "pairs"
FROZEN_2 = HERE / "frozen/format_2.golden.json"
FROZEN = HERE / "frozen/format_1.golden.json"
needs_r = pytest.mark.skipif(
    not shutil.which(os.environ.get("RSCRIPT", "Rscript")), reason="R is not installed"
)


def write(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def by_name(comparison):
    return {finding.name: finding for finding in comparison.findings}


def failing_lines(comparison):
    return {finding.r_line: finding for finding in comparison.failures}


def with_slips(name, slips, folder):
    """Compare a port in `pairs`, with each (right, wrong) planted in it, with R's golden file."""
    source = (PAIRS / f"{name}.py").read_text(encoding="utf-8")
    for right, wrong in slips:
        assert source.count(right) == 1
        source = source.replace(right, wrong)
    return compare(golden_of(name), write(folder / "slip.py", source), cwd=PAIRS)


def golden_of(name):
    return REFERENCE_OUTPUTS / f"pairs/{name}.golden.json"


def line_of(text, path):
    """The number of the one line of a file that has this text."""
    lines = path.read_text(encoding="utf-8").splitlines()
    (number,) = [n for n, line in enumerate(lines, start=1) if text in line]
    return number


def check_slips(name, slips, folder):
    """Each (R's code, right, wrong, words) fails at R's line, naming Python's. No more do."""
    failures = failing_lines(with_slips(name, [slip[1:3] for slip in slips], folder))
    assert set(failures) == {line_of(slip[0], PAIRS / f"{name}.R") for slip in slips}, failures
    for r_code, right, _, words in slips:
        finding = failures[line_of(r_code, PAIRS / f"{name}.R")]
        first = line_of(right, PAIRS / f"{name}.py")
        assert finding.python_line in (f"line {first}", f"line {first + 1}"), finding  # or its body
        assert words in str(finding), finding
