"""The notebooks run in a real kernel, their exercises can be solved, and their pages are true."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

import learnbayes as lb
from learnbayes import testing
from learnbayes.cli import main
from learnbayes.course.answer_key import KEY
from learnbayes.course.notebooks import LESSONS, notebook
from manual import tutorials
from tests.course.solutions import SOLUTIONS, checking

NAMES = [f"{lesson.stem}.ipynb" for lesson in LESSONS]
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=tutorials.name_of)


def exercises_of(text):
    return re.findall(r'check_answer\("([^"]*)", answer\)', text)


def verdict(cell):
    (output,) = cell.outputs
    return output.text.partition(".")[0]


@each_lesson
def test_a_notebook_runs_and_its_page_is_current(lesson):
    exercises = exercises_of(lesson.read_text("utf-8"))
    attempts = [checking(name, code) for name in exercises for code in SOLUTIONS[name]]
    cells = tutorials.run(lesson, attempts)
    own, attempted = cells[: -len(attempts)], cells[-len(attempts) :]

    assert [verdict(cell) for cell in own if exercises_of(cell.source)] == ["Not attempted"] * 3
    assert [verdict(cell) for cell in attempted] == ["Right", "Not yet"] * 3
    for cell in own:
        outputs = json.dumps(cell.get("outputs", []))
        assert '"stderr"' not in outputs
        assert "<Axes" not in outputs
        assert outputs.count("image/") == ("alt" in cell.metadata)
    for path, content in tutorials.files(lesson, own).items():
        assert path.exists()
        if path.suffix == ".md":
            assert content.decode().split() == path.read_text("utf-8").split()


@pytest.mark.skipif(not shutil.which(os.environ.get("RSCRIPT", "Rscript")), reason="needs R")
@each_lesson
def test_the_r_lines_give_the_same_variables(lesson, tmp_path):
    text = lesson.read_text("utf-8")
    cells = [cell for cell in json.loads(notebook(lesson))["cells"] if cell["cell_type"] == "code"]
    code = [cell["source"] for cell in cells if not re.search("explore|animate", cell["source"])]
    (tmp_path / "a.R").write_text("".join(re.findall(r"```r\n(.*?)```", text, re.DOTALL)), "utf-8")
    (tmp_path / "a.py").write_text("\n".join(code), "utf-8")
    inexact = ["models"] if "bayes.model.selection" in text else []  # R's search stops short
    comparison = testing.compare(tmp_path / "a.R", tmp_path / "a.py", ignore=inexact)
    assert comparison.status == 0, str(comparison)


def test_every_exercise_has_an_answer_and_a_solution():
    asked = [name for lesson in LESSONS for name in exercises_of(lesson.read_text("utf-8"))]
    assert asked == list(KEY) == list(SOLUTIONS)


@each_lesson
def test_a_notebook_names_the_extras_that_it_needs_and_links_to_its_siblings(lesson):
    text = lesson.read_text("utf-8")
    assert ("%pip install ipywidgets" in text) == ("lb.explore(" in text)
    assert ("%pip install formulaic statsmodels" in text) == ("lb.lm(" in text)
    assert set(re.findall(r"\w\]\((\S*)\)", text)) <= set(NAMES)


def test_the_command_writes_eight_notebooks(tmp_path, capsys):
    folder = tmp_path / "week 1" / "Bayes' é"
    assert main(["course", str(folder)]) == 0
    assert sorted(path.name for path in folder.iterdir()) == NAMES
    assert capsys.readouterr().out.count("Wrote ") == len(NAMES) == 8
    assert [(folder / name).read_text("utf-8") for name in NAMES] == [*map(notebook, LESSONS)]


def test_the_command_spares_files_links_and_folders(tmp_path, capsys):
    mine, nowhere = tmp_path / NAMES[0], tmp_path / "nowhere"
    mine.write_text("my work")
    (tmp_path / NAMES[1]).symlink_to(mine)
    (tmp_path / NAMES[2]).symlink_to(nowhere)
    (tmp_path / NAMES[3]).mkdir()
    assert main(["course", str(tmp_path)]) == 0
    said = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert said[:8] == ["Skipped"] * 4 + ["Wrote"] * 4
    assert mine.read_text() == "my work"
    assert not nowhere.exists()


def test_a_failed_write_leaves_no_part_of_a_notebook(tmp_path, monkeypatch):
    monkeypatch.setattr("learnbayes.course.notebooks.notebook", lambda _: "{\ud800")
    with pytest.raises(SystemExit, match="2"):
        main(["course", str(tmp_path)])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("folder", "message"), [(__file__, "is not a folder"), (Path(__file__, "inside"), "inside")]
)
def test_a_file_in_the_place_of_the_folder(folder, message, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["course", str(folder)])
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    "answer",
    ["half", len, [], [[1, 2], [3]], {"a": "b"}, float("nan"), float("inf"), 1j, 10**400, True],
    ids=lambda answer: type(answer).__name__,
)
def test_no_answer_raises(answer, capsys):
    lb.check_answer("proportion-2", answer)
    assert capsys.readouterr().out.startswith("Not yet.")


@pytest.mark.parametrize("exercise", KEY)
def test_three_digits_are_enough_and_every_number_counts(exercise, capsys):
    *first, last = [float(f"{x:.3g}") for x in lb.c(KEY[exercise].value)]
    for answer in [*first, last], [*first, 1.15 * last], [*first, 0.85 * last], ...:
        lb.check_answer(exercise, answer)
    said = [line.partition(".")[0] for line in capsys.readouterr().out.splitlines()]
    assert said == ["Right", "Not yet", "Not yet", "Not attempted"]


def test_an_unknown_exercise_lists_the_names():
    with pytest.raises(ValueError, match=r"no exercise 'proportion-9'.*proportion-1"):
        lb.check_answer("proportion-9", 1)
