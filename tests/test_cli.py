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
