import io
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import learnbayes as lb
from learnbayes._core import compiling, pacing

CHAIN = """
import learnbayes as lb
lb.set_seed(1)
proposal = {"var": [[1, 0], [0, 1]], "scale": 1}
def run(m):
    return lb.rwmetrop(lb.cauchyerrorpost, proposal, [0, 0], m, range(1500))
print(repr(float(run(200).par.sum())), flush=True)
"""


def python(script, folder, mode, **environment):
    environment = os.environ | {"LEARNBAYES_COMPILE": mode, "PYTHONPATH": str(folder)} | environment
    return subprocess.Popen(
        [sys.executable, "-c", script],
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def test_compiling_starts_when_it_would_have_paid(monkeypatch):
    monkeypatch.delenv("LEARNBAYES_COMPILE", raising=False)
    monkeypatch.setattr(compiling, "_compiled", {})

    def double(x):
        return 2 * x

    assert [compiling.compiled(double, seconds=0.11) is None for _ in range(3)] == [
        True,
        True,
        False,
    ]


def test_an_install_that_cannot_be_written_to_caches_elsewhere_or_not_at_all(tmp_path):
    package = tmp_path / "learnbayes"
    shutil.copytree(Path(lb.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    # Files in the place of folders stop even the superuser.
    (package / "_core" / "__pycache__").touch()
    (tmp_path / "blocked").touch()
    expected = float(python(CHAIN, tmp_path, "never").communicate()[0])
    for home in ("blocked", "home"):
        places = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(tmp_path / home))
        output = python(CHAIN, tmp_path, "always", NUMBA_CACHE_DIR="", **places).communicate()[0]
        assert float(output) == pytest.approx(expected, rel=1e-12)
    again = python(CHAIN, tmp_path, "always", NUMBA_CACHE_DIR="", NUMBA_DEBUG_CACHE="1", **places)
    assert "data loaded from" in again.communicate()[0] or sys.platform == "win32"


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_a_compiled_run_that_would_take_minutes():
    script = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n" + CHAIN
    with python(script + "run(10**8)", Path(lb.__file__).parents[1], "always") as child:
        try:
            child.stdout.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                child.wait(0.5)
            child.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in child.communicate(timeout=20)[0]
        finally:
            child.kill()


@pytest.mark.parametrize(
    ("terminal", "progress", "long", "shown"),
    [
        (True, None, True, True),
        (True, None, False, False),
        (False, None, True, False),
        (True, False, True, False),
        (False, True, False, True),
    ],
)
def test_when_the_progress_bar_shows(monkeypatch, terminal, progress, long, shown):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    monkeypatch.setattr(pacing, "_QUIET_SECONDS", 0 if long else 1e9)
    lb.gibbs(lambda x: -x @ x, [0], 300, 1, progress=progress)
    assert ("/300" in screen.getvalue()) == shown
