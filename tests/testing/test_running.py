"""Scripts as people write them run unchanged, and failures are reported with their place."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import learnbayes as lb
from learnbayes.cli import main
from learnbayes.testing import ScriptError, assert_matches_r, capture, compare
from tests.testing.script_tools import FROZEN, by_name, needs_r, write

SEEDED = "from learnbayes import *\nset_seed(1)\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, with a name that a shell would choke on."""
    path = tmp_path / "Jo's $(touch x) `é`; dir"
    path.mkdir()
    monkeypatch.chdir(path)
    return path


def status_of(*arguments):
    try:
        return main([str(argument) for argument in arguments])
    except SystemExit as stop:
        return stop.code


def test_importing_the_package_loads_no_test_tools():
    code = """
import sys, learnbayes
assert not {"learnbayes.testing", "pytest", "hypothesis"} & set(sys.modules)
import learnbayes.testing
assert not {"pytest", "hypothesis"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(lb.__file__).parents[1])


def test_a_python_script_runs_as_it_would_alone(folder, capfd):
    write(folder / "sibling.py", "THREE = 3")
    write(folder / "one.txt", "1")
    script = """'''A docstring.'''
from __future__ import annotations
import os, sys
import matplotlib.pyplot as plt
from sibling import THREE
print("chatter")
input("Press Return")
plt.plot([1, 2]); plt.show()
if __name__ == "__main__" and len(sys.argv) == 1 and os.path.exists(__file__):
    third = int(open("one.txt").read()) / THREE
os.chdir("..")
sys.exit(0)
third = 0
"""
    found = by_name(compare(FROZEN, write(folder / "-a b.py", script)))
    assert [found[name].status for name in ("third", "THREE", "big", "f")] == [
        *("same", "only in Python", "not checked", "skipped")
    ]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("script", "options", "status", "words"),
    [
        ("third = 1 / 3", [], 0, "The same as in R: 1 variable."),
        ("third = 0.3333", [], 1, "1 of 1 differ or were not checked. The first is third."),
        ("third = 0.3333", ["--rtol", "1e-3"], 0, "Proved"),
        ("third = 0.3333", ["--atol", "1e-3"], 0, "Proved"),
        ("other = 1", [], 1, "third not checked"),
        ("other = 1", ["--ignore=third"], 2, "Nothing was compared"),
        ("third = 1 / 3", ["--rtol=-1"], 2, "rtol must be"),
        ("def f():\n    1 / 0\nf()", [], 2, "port.py, line 2: ZeroDivisionError"),
        ("third = 1 / 3\nx = (", [], 2, "port.py, line 2: SyntaxError"),
        ("third = 1 / 3\nraise SystemExit(3)", [], 2, "port.py, line 2: SystemExit: 3"),
        ("import os\nos._exit(0)", [], 2, "port.py stopped early"),
    ],
)
def test_the_commands_status(script, options, status, words, folder, capsys):
    document = json.loads(FROZEN.read_bytes())
    document["variables"] = {"third": document["variables"]["third"]}
    document["stream"]["steps"] = []
    golden = write(folder / "third.json", json.dumps(document))
    assert status_of("compare", golden, write(folder / "port.py", script), *options) == status
    assert words in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["compare", FROZEN, "absent.py"], "no file absent.py"),
        (["compare", "a.R"], "an R script and a Python script"),
        (["compare", "absent"], "no file or folder absent"),
        (["capture", "a.py"], "a.py is Python"),
        (["compare", "a.py", FROZEN], "R script first"),
        (["capture", "absent.R"], "no file absent.R"),
        (["capture", "a.R", "-o", "a.py"], "not a golden file"),
        (["capture", "a.R", "-o", "absent/a.json"], "no folder absent"),
        (["capture", "a.R"], "R was not found.*Install R"),
        (["compare", "a.R", "a.py"], "R was not found.*Install R"),
    ],
)
def test_a_mistake_gets_status_2(arguments, words, folder, capsys, monkeypatch):
    monkeypatch.setenv("RSCRIPT", str(folder / "Rscript"))
    files = {write(folder / name, "x = 1") for name in ("a.R", "a.py")}
    assert status_of(*arguments) == 2
    message = capsys.readouterr().err
    assert all(part in message for part in words.split(".*"))
    assert set(folder.iterdir()) == files


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (SEEDED + "u = runif(3)[2]\nz = rnorm(2) * 2", None),
        (SEEDED + "u, z = runif(3)[2] * 2, rnorm(2)", None),
        (
            SEEDED + "u = runif(3)[2]\nrunif(1)\nz = rnorm(2)",
            "from z on (R's line 21); by its line 5",
        ),
        (SEEDED + "u = runif(4)[2]\nz = rnorm(2)", "from z on"),
        (SEEDED + "u = runif(2)[1]\nz = rnorm(2)", "from u on"),
        (SEEDED + "u = runif(2)[1]\nz = rnorm(2)", "drawn 1 fewer"),
        (SEEDED + "u = runif(3)[2]\nother = rnorm(3)\ntop = other[2]", "from z on"),
        (SEEDED + "u = runif(3)[2]\nz = rnorm(2)\nrunif(1)", "ends out of step"),
        ("from learnbayes import *\nz = rnorm(2)", "never calls set_seed"),
    ],
)
def test_where_the_stream_parts(script, words, folder):
    stream = compare(FROZEN, write(folder / "port.py", script)).stream
    assert words in stream if words else stream is None


@needs_r
def test_a_fresh_capture_has_the_frozen_files_values_and_repeats(folder):
    source = FROZEN.with_name("every_kind.R")
    first, second = (capture(source, name).read_bytes() for name in ("a.json", "b.json"))
    assert first == second
    fresh, frozen = json.loads(first), json.loads(FROZEN.read_bytes())
    assert fresh["stream"]["steps"] == frozen["stream"]["steps"]
    for kept in (fresh, frozen):  # a normal draw's last digit is the processor's
        del kept["variables"]["z"], kept["variables"]["top"]
    for variable in fresh["variables"].values():
        del variable["line"]
    assert list(fresh["variables"].items()) == list(frozen["variables"].items())


@needs_r
def test_an_r_script_runs_as_it_would_alone(folder, capfd, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    write(folder / "one.txt", "1")
    script = """\ufeffgone <- 1
rm(list = ls(all.names = TRUE))
options(OutDec = ",", digits = 3, warn = 2)
zed <- scan("one.txt") / 3
paste <- lapply <- sprintf <- function(...) stop("mine")
for (pass in 1:2) { yes <- pass; able <- "é" }
if (sys.nframe() == 0 && length(commandArgs(TRUE)) == 0) top <- TRUE
try(stop("caught"), silent = TRUE)
plot(1); x11(); plot(2); png("figure.png"); plot(3); dev.off()
print("chatter")
`a\\nb"; system("touch x")` <- 1
turn <- 1
while (turn <= 3) turn <- turn + 1
setwd("..")
{ late <- runif(1); quit() }
never <- 1
"""
    source = write(folder / "-a b.R", script)
    assert main(["capture", str(source)]) == 0
    golden = folder / "-a b.golden.json"
    assert set(folder.iterdir()) == {source, golden, folder / "one.txt"}
    names = list(json.loads(golden.read_bytes())["variables"])
    assert names[:8] == ["zed", "paste", "lapply", "sprintf", "pass", "yes", "able", "top"]
    assert names[8:] == ['a\nb"; system("touch x")', "turn", "late"]
    assert_matches_r(1 / 3, golden, "zed", rtol=0, atol=0)
    assert_matches_r("é", golden, "able")
    assert_matches_r(3, golden, "turn")
    printed = "".join(capfd.readouterr())
    assert "Not recorded, as they are not data: paste (function)" in printed
    assert "it was run from set.seed(1)" in printed
    assert "chatter" not in printed

    report = str(compare(golden, write(folder / "port.py", "late = 2")))
    assert '\na\\nb"; system("touch x") not checked' in report


@needs_r
@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("x <- 1\nlibrary(absent)", r"a\.R, line 2: there is no package"),
        ("f <- function() {\n  1\n  stop('né')\n}\nf()", r"a\.R, line 3: né"),
        ("for (i in 1:3) {\n  x <- i\n  log(-1:absent)\n}", r"a\.R, line 3: object 'absent'"),
        ("x <- 1\nx y", r"a\.R, line 2: unexpected symbol"),
        ("x <- 1\nquit(status = 3)", r"a\.R stopped early, with status 3"),
    ],
)
def test_a_failed_capture_names_the_line_and_keeps_the_earlier_file(script, message, folder):
    earlier = write(folder / "a.golden.json", "earlier")
    with pytest.raises(ScriptError, match=message):
        capture(write(folder / "a.R", script))
    assert earlier.read_text() == "earlier"


@needs_r
def test_every_data_set_is_the_same_and_both_steps_leave_no_file(folder):
    names = list(lb.data().index)
    r = write(folder / "a.R", "".join(f"data({n}, package = 'LearnBayes')\n" for n in names))
    lines = (f"{name.replace('.', '_')} = data({name!r})\n" for name in names)
    port = write(folder / "a.py", "from learnbayes import *\n" + "".join(lines))
    found = compare(r, port).findings
    assert [(f.name, f.status, f.detail) for f in found] == [(name, "same", "") for name in names]
    assert set(folder.iterdir()) == {r, port}


@needs_r
def test_each_variables_use_follows_its_last_assignment(folder):
    script = """peak <- function() optimize(cos, c(0, 6))$minimum
mode <- peak()
twice <- 2 * mode
mode <- 3
for (i in 1:2) for (k in 1:2) x <- c(5, 6)[k]
i <- 10
"""
    variables = json.loads(capture(write(folder / "a.R", script)).read_bytes())["variables"]
    assert {name: list(entry)[1:-1] for name, entry in variables.items()} == {
        "peak": ["origins"],
        "mode": [],
        "twice": ["origins"],
        "i": [],
        "k": ["counter", "index"],
        "x": [],
    }
    assert [entry["line"] for entry in variables.values()] == [1, 4, 3, 6, 5, 5]


@needs_r
def test_slips_that_look_like_noise_or_an_index_are_caught(folder):
    r = """a <- dbinom(0, 40, .5); b <- .5^40; both <- 2 * b; tail <- pnorm(-7); x <- c(1, 2, 4)
m <- mean(x); tries <- 0; while (tries < 5) tries <- tries + 1
noise <- .1 + .2 - .3; i <- 1; while (i < 5) i <- i + 1; s <- summary(data.frame(x))
out <- list(mode = 1, converge = TRUE)
"""
    python = """from learnbayes import *
a = dbinom(0, 39, .5); b = .5**39; both = 2 * b; tail = -pnorm(-7); x = c(1, 2, 4)
m = x.mean; tries = 4; noise = 0.0; i = 4; s = summary(data_frame(x=x))
"""
    golden = capture(write(folder / "a.R", r))
    found = by_name(compare(golden, write(folder / "a.py", python)))
    assert {found[name].status for name in ("a", "b", "both", "tail", "m", "tries")} == {"differs"}
    assert [found[name].status for name in ("noise", "i", "s")] == ["same"] * 3
    with pytest.raises(AssertionError, match=r"out not checked: \$mode"):
        assert_matches_r({"top": 2, "converge": True}, golden, "out")


@needs_r
def test_positions_count_from_zero_but_what_is_computed_from_them_does_not(folder):
    r = """x <- c(2, 9, 4); m <- rbind(x, -x)
i <- which.max(x); top = order(-x)[1:2]; rows <- apply(m, 1, which.min); copy <- i
found <- c(0, 0); for (k in 1:2) found[k] <- min(which(x > 3))
mode <- which.max(x) - 1; reused <- which.min(x); reused <- 5; early <- which.max(x); picked <- x[i]
"""
    python = """i = copy = 1; top = [1, 2]; rows = [0, 1]; found = [1, 1]
mode = 0; reused = 4; early = 0; picked = 8
"""
    found = by_name(compare(write(folder / "a.R", r), write(folder / "a.py", python)))
    assert {found[name].status for name in ("i", "top", "rows", "copy", "found")} == {"same"}
    assert {found[name].status for name in ("mode", "reused", "early", "picked")} == {"differs"}


@needs_r
def test_old_sampling_is_named(folder):
    r = write(folder / "a.R", 'set.seed(1, sample.kind = "Rounding"); x <- sample(20, 3)')
    found = by_name(compare(r, write(folder / "a.py", SEEDED + "x = sample(20, 3)")))
    assert 'sample_kind="Rounding"' in found["x"].cause


def test_capture_does_not_replace_other_json(folder):
    data = write(folder / "data.json", '{"my": "data"}')
    with pytest.raises(ValueError, match="not a golden file"):
        capture(write(folder / "a.R", "x <- 1"), data)
    assert data.read_text() == '{"my": "data"}'
