import os
import subprocess
import sys
from pathlib import Path

import pytest

import learnbayes as lb
from learnbayes.cli import main
from learnbayes.course.demos.runner import NAMES


def test_all_demos_run_without_a_screen_a_warning_or_numba(tmp_path):
    environment = os.environ | {
        "LEARNBAYES_COMPILE": "",
        "PYTHONPATH": str(Path(lb.__file__).parents[1]),
        "MPLBACKEND": "TkAgg",
    }
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "learnbayes", "demo"],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
        check=True,
    )
    assert "learnbayes-figures" in done.stdout.splitlines()[-1]
    assert {path.name for path in tmp_path.glob("*/*-1.png")} == {f"{n}-1.png" for n in NAMES}
    assert {"numpy", "numba"}.intersection(done.stderr.split()) == {"numpy"}
    assert "Warning" not in done.stderr


def test_list(capsys):
    assert main(["demo", "--list"]) == 0
    assert tuple(line.split()[0] for line in capsys.readouterr().out.splitlines()) == NAMES


def test_a_seed_repeats_the_named_demos_and_another_does_not(tmp_path, capsys):
    def run(seed):
        main(["demo", "cauchy", "--out", str(tmp_path), "--seed", seed, "fire-calls"])
        return capsys.readouterr().out.splitlines()[:-1]

    assert run("1") == run("1") != run("2")
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["demo", "nope"], ", ".join(NAMES)),
        (["demo", "--out", __file__], "test_cli.py"),
        ([], "usage"),
    ],
)
def test_a_mistake_gets_a_message_and_status_2(arguments, message, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert message in capsys.readouterr().err


def test_the_demos_load_neither_the_translator_nor_the_comparison():
    script = """
import sys
from learnbayes.cli import main
main(["demo", "--list"])
print([name for name in sys.modules if name.startswith(("learnbayes.port", "learnbayes.test"))])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("\n[]\n")


def test_the_course_asks_only_for_what_it_uses(tmp_path, capsys):
    assert main(["course", str(tmp_path)]) == 0
    assert capsys.readouterr().out.endswith("pip install jupyterlab ipywidgets\n")
