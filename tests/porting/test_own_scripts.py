"""The R of our own lessons, labs and examples ports, and is proved."""

import re
import shutil
from pathlib import Path

import pytest

import learnbayes
from learnbayes.porting.files import port
from tests.porting.before_and_after import needs_r

ROOT = Path(learnbayes.__file__).parents[1]
PAIRS = Path(__file__).parents[1] / "testing" / "pairs"
PRINTING = PAIRS / "printing.R"
LESSONS = sorted((ROOT / "learnbayes" / "course" / "lessons").glob("*.md"))

pytestmark = needs_r


@pytest.mark.parametrize(
    "script", sorted(set(PAIRS.glob("*.R")) - {PRINTING}), ids=lambda path: path.stem
)
def test_a_whole_script(script, tmp_path):
    report = port(script, tmp_path)
    assert report, str(report)


def test_of_the_ways_of_printing_only_redirection_and_own_classes_are_left(tmp_path):
    (file,) = port(PRINTING, tmp_path).files
    left = {re.sub(r"line \d+: the \w+ (\S+) has no .*", r"\1", text) for text in file.details}
    assert left == {"sink", "tempfile", "capture.output", "class"}
    assert "All the rest gives what R gives." in file.notes


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_the_r_lines_of_a_lesson(lesson, tmp_path):
    code = "".join(re.findall(r"```r\n(.*?)```", lesson.read_text("utf-8"), re.DOTALL))
    (tmp_path / "a.R").write_text(code, "utf-8")
    (file,) = port(tmp_path / "a.R").files
    # R's bayes.model.selection stops its search short, and ours does not.
    causes = [text.partition("Likely cause: ")[2] for text in file.details]
    on_purpose = [cause for cause in causes if "differs from R on purpose" in cause]
    assert file.translated == file.statements
    assert [cause for cause in causes if cause != "as above"] == on_purpose, str(file)
    assert bool(on_purpose) <= ("bayes.model.selection" in code)


def test_the_examples_of_the_log_posteriors(tmp_path):
    script = Path(shutil.copy(Path(__file__).parents[2] / "scripts/oracle/examples.R", tmp_path))
    calls = "library(LearnBayes)\nfor (name in names(EXAMPLES)) print(EXAMPLES[[name]](12))\n"
    script.write_text(script.read_text("utf-8") + calls, "utf-8")
    report = port(script)
    assert report, str(report)
