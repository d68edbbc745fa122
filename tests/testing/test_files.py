"""Documents, notebooks, folders and golden files, as people have them."""

import json
import shutil

import pytest

from learnbayes.cli import main
from learnbayes.testing import ScriptError, capture, compare
from learnbayes.testing.documents import r_code
from tests.testing.script_tools import FROZEN, FROZEN_2, by_name, failing_lines, needs_r, write

# A port of frozen/every_record.R.
PORT = """import numpy as np
import learnbayes as lb
third = 1 / 3
x = np.array([1.1, 2.3, 4.7])
noise = 0.0
burn = range(2)
print(np.delete(x, burn))
for i in range(2): print(f"{i + 1}: {x[i] / 3:.3f}")
print("low" if third < 0.5 else "high")
print(third * 7)
u = lb.runif(2)
lb.barplot(u)
peak = 2
"""
DOCUMENT = """---
title: "A lab"
---

```{r setup, include=FALSE}
library(knitr)
knitr::opts_chunk$set(echo = TRUE)
print(0.125)
```

The value is `r 2 / 7`.

1. In a list:

    ```{r}
    x <- 1.25
    knitr::kable(data.frame(y = x * 3))
    ```

```{r, eval=FALSE}
stop("never run")
```

```{r}
#| eval: false
stop("nor this")
```

```{python}
not R
```

```{r error=TRUE}
stop("on purpose")
x * 5
```
"""


def notebook(path, *cells):
    code = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [{"cell_type": "markdown", "metadata": {}, "source": "Text"}] + [
        code | {"source": cell} for cell in cells
    ]
    document = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return write(path, json.dumps(document))


def test_the_frozen_file_of_format_2_proves_its_port(tmp_path):
    comparison = compare(FROZEN_2, write(tmp_path / "port.py", PORT))
    assert "both scripts were run from set.seed(1)" in str(comparison)
    assert comparison.summary == (
        "Proved. The same as in R: 6 variables, 4 prints, 1 plot, the random stream."
    )


def test_what_fails_can_be_ignored_by_name_or_by_line(tmp_path):
    wrong = PORT.replace("* 7", "* 8").replace("peak = 2", "lb.runif(1)").replace("(u)", "(-u)")
    port = write(tmp_path / "port.py", wrong.replace("noise = 0.0", ""))
    failures = compare(FROZEN_2, port).failures
    assert [(finding.name, finding.status, finding.r_line) for finding in failures] == [
        ("noise", "not checked", 4),
        ("print()", "differs", 9),
        ("the random stream", "differs", 10),
        ("plot()", "differs", 11),
        ("peak", "not checked", 12),
    ]
    comparison = compare(FROZEN_2, port, ignore=["noise", 9, "11", 12, ".Random.seed"])
    assert comparison.summary.startswith("Proved, but for what was ignored.")


def test_format_1_is_judged_on_what_it_holds_and_says_so(tmp_path):
    names = [name for name in json.loads(FROZEN.read_bytes())["variables"] if name != "third"]
    port = write(tmp_path / "port.py", "third = 1 / 3")
    assert by_name(compare(FROZEN, port))["big"].status == "not checked"
    comparison = compare(FROZEN, port, ignore=[*names, ".Random.seed"])
    assert comparison
    assert "format 1, which holds only variables and the random stream" in str(comparison)


def test_a_golden_file_fails_once_its_script_has_changed(tmp_path):
    golden = shutil.copy(FROZEN_2, tmp_path)
    text = FROZEN_2.with_name("every_record.R").read_text(encoding="utf-8")
    port = write(tmp_path / "port.py", PORT)
    (tmp_path / "every_record.R").write_bytes(text.replace("\n", "\r\n").encode())
    assert compare(golden, port)
    write(tmp_path / "every_record.R", text.replace("1 / 3", "1 / 4"))
    comparison = compare(golden, port)
    assert comparison.status == 1
    assert "has changed since format_2.golden.json was made" in str(comparison)


@pytest.mark.parametrize(("last", "status"), [("third * 7", 0), ("third * 7;", 1), ("third", 1)])
def test_a_cells_last_value_counts_as_printed(last, status, tmp_path):
    pytest.importorskip("jupytext")
    first, rest = PORT.split("print(third * 7)\n")
    cells = ["%matplotlib inline\n!echo hello", first, f"%time y = 1\n{last}", rest]
    comparison = compare(FROZEN_2, notebook(tmp_path / "port.ipynb", *cells))
    assert comparison.status == status
    if last == "third":
        assert comparison.failures[0].python_line == "cell 4, line 2"


def test_an_error_in_a_notebook_names_its_cell(tmp_path):
    pytest.importorskip("jupytext")
    with pytest.raises(ScriptError, match="cell 3, line 2: ZeroDivisionError"):
        compare(FROZEN_2, notebook(tmp_path / "port.ipynb", "a = 0", "b = 1\nb / a"))
    with pytest.raises(ValueError, match="cannot be read as a document"):
        compare(FROZEN_2, write(tmp_path / "port.ipynb", "{"))


@pytest.mark.parametrize("name", ["lab.Rmd", "lab.qmd"])
def test_a_documents_code_stays_on_its_lines(name, tmp_path):
    pytest.importorskip("jupytext")
    code = r_code(write(tmp_path / name, DOCUMENT))
    lines = {n: line for n, line in enumerate(code.text.split("\n"), start=1) if line}
    assert list(lines) == [6, 7, 8, 11, 16, 17, 34, 35]
    assert (lines[11], lines[16]) == ("2 / 7", "x <- 1.25")
    assert (code.silent, code.may_fail) == ({6, 7, 8}, {34, 35})


@needs_r
def test_a_document_is_held_to_what_it_shows(tmp_path):
    pytest.importorskip("jupytext")
    golden = capture(write(tmp_path / "lab.Rmd", DOCUMENT))
    inline = 'from IPython.display import Markdown\nMarkdown(f"It is {2 / 7:.3f}.")'
    assert compare(golden, notebook(tmp_path / "a.ipynb", inline, "x = 1.25\nx * 3", "x * 5"))
    wrong = notebook(tmp_path / "b.ipynb", "x = 1.25\nx * 3", "x * 6")
    assert list(failing_lines(compare(golden, wrong))) == [11, 35]


def test_a_folder_has_a_line_for_each_pair_and_one_status(tmp_path, capsys):
    (tmp_path / "week 2").mkdir()
    for name in ("lab.1", "week 2/lab"):
        shutil.copy(FROZEN_2, tmp_path / f"{name}.golden.json")
    write(tmp_path / "lab_1.py", PORT)
    write(tmp_path / "week 2/lab.py", PORT.replace("* 7", "* 8"))
    write(tmp_path / "helpers.R", "f <- function() 1")
    assert main(["compare", str(tmp_path)]) == 1
    lone, right, wrong, total = capsys.readouterr().out.splitlines()
    assert lone == "helpers.R: Not proved: there is no Python file of that name."
    assert right.startswith("lab.1.golden.json, lab_1.py: Proved.")
    assert "The first is the print at R's line 9." in wrong
    assert total == "1 of 3 pass."
    assert main(["compare", str(tmp_path), "--ignore", "helpers.R", "--ignore", "9"]) == 0


@needs_r
def test_a_script_from_windows_with_a_profile_is_captured(tmp_path, monkeypatch):
    profile = write(tmp_path / "profile.R", "n <- 5; unused <- 1")
    monkeypatch.setenv("R_PROFILE_USER", str(profile))
    script = tmp_path / "a.R"
    script.write_bytes('n <- 5\r\nView(n); win.graph()\r\nsaid <- "“a–b”"\r\n'.encode("cp1252"))
    variables = json.loads(capture(script).read_bytes())["variables"]
    assert {name: v["value"]["values"] for name, v in variables.items()} == {
        "n": [5],
        "said": ["“a–b”"],
    }


@pytest.mark.parametrize("language", ["Python", pytest.param("R", marks=needs_r)])
def test_a_path_that_fails_for_the_current_folder_says_so(language, tmp_path):
    write(tmp_path / "counts.csv", "y\n1")
    with pytest.raises(ScriptError, match=r"its file 'counts\.csv' is in .*from that folder"):
        if language == "R":
            capture(write(tmp_path / "a.R", 'read.csv("counts.csv")'))
        else:
            compare(FROZEN_2, write(tmp_path / "a.py", "open('counts.csv')"))
