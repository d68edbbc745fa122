"""The function and the command: files, reports, documents and safety."""

import ast
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import learnbayes
from learnbayes.cli import main
from learnbayes.porting.files import port
from learnbayes.porting.observing import MAX_DEPTH, ChunkSource, observe, read_script
from learnbayes.porting.one_file import _described
from learnbayes.porting.pipeline import translate
from learnbayes.testing import ScriptError
from learnbayes.testing.findings import Finding
from tests.porting.before_and_after import needs_r

PACKAGE = Path(learnbayes.__file__).parent


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, "utf-8")
    return Path(name)


def ported(text, name="a.R"):
    (file,) = port(write(name, text)).files
    return file


def python_of(text):
    sources = [ChunkSource(text)]
    return translate(read_script(sources, observe(sources, Path("a.R").resolve()))).texts[0]


def test_importing_loads_no_rules():
    code = "import sys; from learnbayes import port\n"
    code += "print([m for m in sys.modules if 'porting.' in m])"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=PACKAGE.parent, text=True)
    assert sorted(ast.literal_eval(loaded)) == [
        f"learnbayes.porting.{m}" for m in ("files", "report")
    ]


@pytest.mark.parametrize(
    ("source", "out", "message"),
    [
        ("none.R", None, "there is no file or folder none.R"),
        ("notes.txt", None, "not an .R script"),
        ("empty", None, "holds no .R"),
        ("course/a.R", "a.ipynb", "is a .py file"),
        ("course/a.R", "course/a.R", "is a .py file"),
        ("course", "notes.txt", "need a folder"),
    ],
)
def test_wrong_paths_are_refused(source, out, message):
    write("notes.txt", "notes"), write("course/a.R", "1"), Path("empty").mkdir()
    with pytest.raises((ValueError, FileNotFoundError), match=message):
        port(source, out)
    assert Path("course/a.R").read_text() == "1"


def test_a_missing_r_is_named(monkeypatch):
    monkeypatch.setenv("RSCRIPT", "no-such-program")
    with pytest.raises(ScriptError, match="R was not found"):
        port(write("a.R", "1"))
    assert not Path("a.py").exists()


@needs_r
def test_the_command_proves_a_script_and_keeps_what_exists(capsys):
    write("a.R", "x <- rnorm(2)\nmean(x)\n")
    assert main(["port", "a.R"]) == 0
    assert capsys.readouterr().out.startswith("a.R: wrote a.py, and proved it\n")
    write("a.py", "mine")
    assert main(["port", "a.R"]) == 2
    assert "use --force" in capsys.readouterr().out
    assert Path("a.py").read_text() == "mine"
    assert main(["port", "--force", "a.R"]) == 0
    assert "np.mean(x)" in Path("a.py").read_text()
    assert sorted(path.name for path in Path().iterdir()) == ["a.R", "a.py"]


@needs_r
def test_a_folder_gets_a_line_for_each_file_and_goes_on_after_a_bad_one(capsys):
    write("course/1 bad.R", "x <- (")
    write("course/2.R", "x <- 1\nlog('a')")
    write("course/week é/3.R", 'source("tools.r")\nd <- read.csv("d.csv")\ntwice(d$y)')
    write("course/week é/tools.r", "twice <- function(x) 2 * x\n1")
    write("course/week é/d.csv", "y\n1\n2\n")
    write("course/.hidden/4.R", "1")
    assert main(["port", "course", "-o", "python"]) == 2
    out = capsys.readouterr().out
    assert re.search(r"\[1/4\] .*wrote nothing\n  R cannot read it: line 1: unexpected end", out)
    assert re.search(r"\[2/4\] .*wrote nothing\n  R cannot run it: line 2: non-numeric", out)
    assert out.endswith("2 of 4 proved, 2 failed.\n")
    assert sorted(path.name for path in Path("python").rglob("*.py")) == ["3.py", "tools.py"]
    assert "def twice(x):" in Path("python/week é/3.py").read_text("utf-8")


@needs_r
def test_lines_left_to_do_are_listed_and_the_rest_is_checked():
    file = ported("x <- c(1, 3, 2)\nlowess(x, x)\nsum(x)")
    assert (file.outcome, file.statements, file.translated, bool(file)) == (
        "unfinished",
        3,
        2,
        False,
    )
    assert file.details == ("line 2: the function lowess has no counterpart here",)
    assert file.notes == ("All the rest gives what R gives.",)


@needs_r
def test_a_script_that_lacks_a_package_gets_its_other_lines():
    file = ported("library(nosuchpackage)\nx <- 1:3\np <- fancy(x)\np\nsum(x)")
    assert file.outcome == "unfinished"
    assert [detail.split(":")[0] for detail in file.details] == ["line 3", "line 4"]
    assert "no package called" in file.notes[0]
    assert Path("a.py").read_text().endswith("print(np.sum(x))\n")


@needs_r
def test_a_port_that_differs_is_not_proved():
    # R evaluates b first, as it is needed first. Python evaluates the arguments in order.
    file = ported("f <- function(a, b) b - a\nx <- f(runif(1), runif(1))")
    assert file.outcome == "different"
    assert re.match(r"x differs \(R's line 2", file.details[0])


@needs_r
def test_code_that_r_never_ran_is_named():
    file = ported("x <- 1\nif (x > 1) {\n  print(x)\n}\nf <- function(a) a[1]")
    assert file
    assert file.notes == ("Not checked, as R never ran it: the code at lines 3, 5.",)


@needs_r
def test_text_stays_text():
    script = r"""# -*- coding: utf-7 -*-
        s <- "\"); open('made', 'w'); (\"\n\\ {0} \u2028"  # FEED open('made', 'w')
        `open('made', 'w')` <- 1; `__builtins__` <- 2; `class` <- 3; `ﬁ` <- 4; fi <- 5; np <- 6
        v <- c(`a=open('made', 'w'),b` = 1, `if` = 2)
        p <- list(`'); open('made', 'w'); ('` = 1)
        f <- function(`x):open('made', 'w')#`) 1
        f(`x):open('made', 'w')#` = 2) + sum(v)
        d <- data.frame(y = c(1, 3, 4), x = 1:3); `open('made', 'w')` <- c(1, 2, 4)
        b <- unname(coef(lm(y ~ `open('made', 'w')`, d)))
        plot(1, 1, subset = "open('made', 'w')", main = expression(`open('made', 'w')`))
    """
    file = ported(script.replace("FEED", "\f"), 'it\'s $(a) "name".R')
    assert file, str(file)
    assert not Path("made").exists()
    code = ast.parse(file.target.read_bytes())
    assert "open" not in {node.id for node in ast.walk(code) if isinstance(node, ast.Name)}


@needs_r
def test_nesting_has_a_limit():
    assert python_of("x <- " + " + ".join(["1"] * (MAX_DEPTH - 2))).count("+") == MAX_DEPTH - 3
    assert "sum" in python_of("x <- " + "sum(" * 45 + "1" + ")" * 45)
    file = ported("x <- " + " + ".join(["1"] * (MAX_DEPTH + 2)))
    assert file.details == (f"R cannot read it: the code is nested more than {MAX_DEPTH} deep",)
    assert not Path("a.py").exists()


ERROR = '# In R this gives an error: non-numeric argument to mathematical function\n# log("a")'
DOCUMENT = """---
title: "A lab"
output: html_document
---

```{r setup, include=FALSE}
knitr::opts_chunk$set(echo = TRUE)
```

The prior is $\\theta \\sim U(0, 1)$.

```{r}
x <- c(1, 2, 6)  # data
mean(x)
```

The mean is `r mean(x)`, of `r length(x)` values.

```{r, eval=FALSE}
stop("never")
plot(x)
```

```{r}
#| eval: false
not R at all (
```

```{r, error=TRUE}
log("a")
hist(x)
```
"""


@needs_r
@pytest.mark.parametrize("name", ["lab.Rmd", "lab.qmd"])
def test_a_document_becomes_a_notebook(name):
    pytest.importorskip("jupytext")
    file = ported(DOCUMENT, name)
    assert file, str(file)
    cells = json.loads(Path("lab.ipynb").read_text("utf-8"))["cells"]
    assert [(cell["cell_type"], "".join(cell["source"])) for cell in cells] == [
        ("markdown", "# A lab"),
        ("markdown", "The prior is $\\theta \\sim U(0, 1)$."),
        ("code", "import numpy as np\nfrom learnbayes import c, hist"),
        ("code", "x = c(1, 2, 6)  # data\nprint(np.mean(x))"),
        ("markdown", "The mean is 3, of 3 values."),
        ("code", "print(np.mean(x))\nprint(len(x))"),
        ("markdown", '```python\nraise ValueError("never")\nplot(x, ylab="x")\n```'),
        ("markdown", "```r\n#| eval: false\nnot R at all (\n```"),
        ("code", f'{ERROR}\nhist(x, main="Histogram of x", xlab="x")'),
    ]


@needs_r
def test_a_data_file_that_is_missing_is_named():
    file = ported('d <- read.csv("marks.csv")')
    assert file.outcome == "failed"
    assert "cannot open file 'marks.csv'" in str(file)


def test_a_cause_is_given_once():
    failures = [Finding(name, "differs", cause="a seed") for name in "ab"]
    assert list(_described(failures)) == [
        "a differs. Likely cause: a seed",
        "b differs. Likely cause: as above",
    ]
