"""Threads, worker processes, Ctrl-C, and installs without a working Numba."""

import inspect
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import learnbayes as lb

SCRIPT = """
import learnbayes as lb

@lb.compiled
def total(m):
    s = 0.0
    for _ in range(m):
        s += lb.runif(1)
    return s

def seeded(m):
    lb.set_seed(1)
    return round(total(m), 6)
"""


@pytest.fixture(autouse=True)
def _may_compile(monkeypatch):
    monkeypatch.delenv("LEARNBAYES_COMPILE", raising=False)


def output_of(script, folder, **environment):
    (file := folder / "script.py").write_text(script)
    environment = os.environ | {"PYTHONPATH": str(Path(lb.__file__).parents[1])} | environment
    run = [sys.executable, "-W", "error::UserWarning", file]
    return subprocess.check_output(run, env=environment, text=True, timeout=300).split()


@lb.compiled
def uniforms(m: int, scale: float = 1.0):
    """Some uniforms."""
    out = np.empty(m)
    for i in range(m):
        out[i] = scale * lb.runif(1)
    return out


def test_it_looks_and_pickles_like_the_function():
    assert (uniforms.__name__, uniforms.__doc__) == ("uniforms", "Some uniforms.")
    assert str(inspect.signature(uniforms)) == "(m: int, scale: float = 1.0)"
    assert pickle.loads(pickle.dumps(uniforms))(2, scale=0.0).tolist() == [0, 0]
    with pytest.raises(TypeError, match="uniforms"):
        uniforms()
    with pytest.raises(TypeError, match="function"):
        lb.compiled(3)


def test_threads_share_out_one_sequence_and_keep_their_own_inputs():
    lb.set_seed(1)
    with ThreadPoolExecutor(4) as pool:
        parts = list(pool.map(lambda k: uniforms(200_000, 2.0**k) / 2.0**k, range(4)))
    assert np.array_equal(np.sort(parts, None), np.sort(lb.runif(800_000, rng=lb.RStream(1))))


@pytest.mark.skipif(sys.platform == "win32", reason="forks, and sets a POSIX timer")
def test_workers_and_ctrl_c(tmp_path):
    main = """
if __name__ == "__main__":
    import multiprocessing, signal
    print(seeded(3))
    for method in ("fork", "spawn"):
        with multiprocessing.get_context(method).Pool(1) as pool:
            print(*pool.map(seeded, [3]), *pool.map(total, [0]))
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    try:
        total(10**14)
    except KeyboardInterrupt:
        print(seeded(3))
"""
    assert output_of(SCRIPT + main, tmp_path) == ["1.210486", *["1.210486", "0.0"] * 2, "1.210486"]


@pytest.mark.parametrize("how", ["missing", "broken", "NUMBA_DISABLE_JIT", "LEARNBAYES_COMPILE"])
def test_without_numba_it_does_nothing(how, tmp_path):
    if how == "broken":
        (tmp_path / "numba.py").write_text("raise OSError")
    start = "import sys; sys.modules['numba'] = None" if how == "missing" else ""
    settings = {how: "never" if how == "LEARNBAYES_COMPILE" else "1"}
    assert output_of(start + SCRIPT + "print(seeded(3))", tmp_path, **settings) == ["1.210486"]
