"""What the tests of `learnbayes.testing` share."""

import os
import shutil
from pathlib import Path

import pytest

HERE = Path(__file__).parent
FROZEN = HERE / "frozen/format_1.golden.json"
needs_r = pytest.mark.skipif(
    not shutil.which(os.environ.get("RSCRIPT", "Rscript")), reason="R is not installed"
)


def write(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def by_name(comparison):
    return {finding.name: finding for finding in comparison.findings}
