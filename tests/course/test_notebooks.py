"""The notebooks run in a real kernel, their exercises can be solved, and their pages are true."""

import json
import os
import re
import shutil
from itertools import pairwise
from pathlib import Path

import pytest

import learnbayes as lb
from learnbayes import testing
from learnbayes.cli import main
from learnbayes.course.notebooks import LESSONS, notebook
from manual import tutorials
from tests.course.solutions import SOLUTIONS, exercises

NAMES = [f"{lesson.stem}.ipynb" for lesson in LESSONS]
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=tutorials.name_of)


def answered(cell, code):
    """An exercise's cell as a student leaves it, with this code in the place of None."""
    *steps, answer = code.splitlines()
    return cell.replace("answer = None", "\n".join([*steps, f"answer = {answer}"]))


def verdict(cell):
    (output,) = cell.outputs
    return output.text.partition(".")[0]


@each_lesson
def test_a_notebook_runs_and_its_page_is_current(lesson):
    attempts = [
        answered(cell, code)
        for name, cell in exercises(lesson).items()
        for code in (SOLUTIONS[name].wrong[0], SOLUTIONS[name].right[0])
    ]
    cells = tutorials.run(lesson, attempts)
    own, attempted = cells[: -len(attempts)], cells[-len(attempts) :]

    assert [verdict(cell) for cell in own if "check_answer" in cell.source] == ["Not attempted"] * 3
    assert [verdict(cell) for cell in attempted] == ["Not yet", "Right"] * 3
    for cell in (cell for cell in own if cell.cell_type == "code"):
        assert ";\n" not in f"{cell.source}\n"
        assert not re.search(r'"stderr"|<Axes|mfrow|https?:', json.dumps(cell.outputs))
        assert sum(map(bool, map(tutorials.picture, cell.outputs))) == ("alt" in cell.metadata)
        if "lb.animate(" in cell.source:
            (player,) = cell.outputs
            assert "Pause</button>" in player.data["text/html"]
    for path, content in tutorials.files(lesson, own).items():
        assert path.exists()
        if path.suffix == ".md":
            assert content.decode().split() == path.read_text("utf-8").split()


@pytest.mark.skipif(not shutil.which(os.environ.get("RSCRIPT", "Rscript")), reason="needs R")
@each_lesson
def test_the_r_lines_give_the_same_results(lesson, tmp_path):
    text, book = lesson.read_text("utf-8"), json.loads(notebook(lesson))
    imports = book["cells"][1]
    twins = [cell for before, cell in pairwise(book["cells"]) if "```r" in before["source"]]
    (tmp_path / "a.R").write_text("".join(re.findall(r"```r\n(.*?)```", text, re.DOTALL)), "utf-8")
    (tmp_path / "a.ipynb").write_text(json.dumps(book | {"cells": [imports, *twins]}), "utf-8")
    inexact = ["models"] if "bayes.model.selection" in text else []  # R's search stops short
    comparison = testing.compare(tmp_path / "a.R", tmp_path / "a.ipynb", ignore=inexact)
    assert comparison.status == 0, str(comparison)


def test_acf_shows_its_figure_alone_and_its_numbers_when_they_are_asked_for(tmp_path):
    lesson = tmp_path / "0-empty.md"
    lesson.write_text("```{code-cell}\nfrom learnbayes import acf\nx = [1, 2, 4, 3, 5]\n```")
    cells = tutorials.run(lesson, ["acf(x)", "kept = acf(x)", "kept", "acf(x, plot=False)"])
    shown = [output for cell in cells for output in cell.outputs]
    assert [bool(tutorials.picture(output)) for output in shown] == [True, True, False, False]
    assert all("Autocorrelations of" in output.data["text/plain"] for output in shown[2:])


def test_the_sliders_of_the_placenta_lab_give_the_tables_row_for_1000_births():
    (lesson,) = (lesson for lesson in LESSONS if "placenta" in lesson.name)
    (sliders,) = re.findall(r"firm = .*\n.*", lesson.read_text("utf-8"))
    first, last = sliders.splitlines()
    names = {"lb": lb, "y": 437, "n": 980}
    exec(first, names)
    caption = eval(last, names).children[1].value
    assert "mean 0.466" in caption
    assert "95% interval is 0.444 to 0.488" in caption


@each_lesson
def test_a_notebook_names_the_extras_that_it_needs_and_links_to_its_siblings(lesson):
    text = lesson.read_text("utf-8")
    assert ("%pip install ipywidgets" in text) == ("lb.explore(" in text)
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
