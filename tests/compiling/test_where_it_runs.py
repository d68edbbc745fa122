"""Threads, worker processes, Ctrl-C, and installs without a working Numba."""

import gc
import inspect
import os
import pickle
import subprocess
import sys
import weakref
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
def _by_default(monkeypatch):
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


def test_threads_share_out_one_sequence_and_keep_their_own_inputs(monkeypatch):
    monkeypatch.setenv("LEARNBAYES_COMPILE", "always")
    lb.set_seed(1)
    with ThreadPoolExecutor(4) as pool:
        parts = list(pool.map(lambda k: uniforms(200_000, 2.0**k) / 2.0**k, range(4)))
    assert np.array_equal(np.sort(parts, None), np.sort(lb.runif(800_000, rng=lb.RStream(1))))


@pytest.mark.skipif(sys.platform == "win32", reason="forks, and sets a POSIX timer")
def test_workers_and_ctrl_c(tmp_path):
    main = """
if __name__ == "__main__":
    import multiprocessing, os, signal
    print(seeded(3))
    for method in ("fork", "spawn"):
        with multiprocessing.get_context(method).Pool(1) as pool:
            print(*pool.map(seeded, [3]), *pool.map(total, [0]))
    os.environ["LEARNBAYES_COMPILE"] = "always"
    total(9)
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    try:
        total(10**14)
    except KeyboardInterrupt:
        print(seeded(3))

    @lb.compiled
    def stuck(at):
        for i in range(5):
            while i == at:
                lb.runif(1)

    stuck(-1)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    try:
        stuck(2)
    except KeyboardInterrupt:
        print(seeded(3))
"""
    expected = ["1.210486", *["1.210486", "0.0"] * 2, "1.210486", "1.210486"]
    assert output_of(SCRIPT + main, tmp_path) == expected


@pytest.mark.parametrize("how", ["missing", "broken", "NUMBA_DISABLE_JIT", "LEARNBAYES_COMPILE"])
def test_without_numba_it_does_nothing(how, tmp_path):
    if how == "broken":
        (tmp_path / "numba.py").write_text("raise OSError")
    start = "import sys; sys.modules['numba'] = None" if how == "missing" else ""
    settings = {
        "LEARNBAYES_COMPILE": "always",
        how: "never" if how == "LEARNBAYES_COMPILE" else "1",
    }
    assert output_of(start + SCRIPT + "print(seeded(3))", tmp_path, **settings) == ["1.210486"]


def test_threads_that_fill_one_array_do_not_undo_each_others_stores(monkeypatch):
    @lb.compiled
    def fill(out, row):
        for i in range(out.shape[1]):
            out[row, i] += 1
            if i % 1000 == 0:
                str(i)  # which hands the pass back

    monkeypatch.setenv("LEARNBAYES_COMPILE", "always")
    out = np.zeros((4, 100_000))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(fill, [out] * 4, range(4)))
    assert (out == 1).all()


def test_a_pass_that_is_handed_back_keeps_no_array_alive(monkeypatch):
    @lb.compiled
    def fill(out):
        for i in range(9):
            out[i] = 1 / (i - 5)

    monkeypatch.setenv("LEARNBAYES_COMPILE", "always")
    alive = weakref.ref(out := np.zeros(9))
    with pytest.raises(ZeroDivisionError):
        fill(out)
    del out
    gc.collect()
    assert alive() is None


@pytest.mark.skipif(sys.platform == "win32", reason="forks")
@pytest.mark.parametrize(
    ("job", "wait"),
    [
        ("total(9)", 0),  # while Numba is imported
        ("total(9)", 0.3),  # while it compiles
        ("lb.rgamma(999, 2, rng=lb.RStream(1))", 0),  # which holds its stream's lock meanwhile
        ("lb.rgamma(999, 2, rng=lb.RStream(1))", 0.1),
    ],
)
def test_a_fork_during_a_compile(tmp_path, job, wait):
    main = f"""
import os, sys, threading, time
threading.Thread(target=lambda: {job}, daemon=True).start()
while "numba.core.lowering" not in sys.modules:
    time.sleep(0.01)
time.sleep({wait})
if os.fork() == 0:
    print(seeded(3), flush=True)
    os._exit(0)
os.wait()
"""
    settings = {"LEARNBAYES_COMPILE": "always", "NUMBA_CACHE_DIR": str(tmp_path)}
    assert output_of(SCRIPT + main, tmp_path, **settings) == ["1.210486"]


def test_a_short_loop_never_starts_numba_and_a_long_one_is_stored(tmp_path):
    # A clock by which each batch in Python takes the same time, on any machine.
    main = """
import itertools, sys, time
time.process_time = itertools.count(step=0.02).__next__
print(seeded(30), "numba" in sys.modules)
print(seeded(100_000), "numba" in sys.modules)
"""
    settings = {"NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_DEBUG_CACHE": "1"}
    first, second = (" ".join(output_of(SCRIPT + main, tmp_path, **settings)) for _ in range(2))
    totals = [round(sum(lb.runif(m, rng=lb.RStream(1)).tolist()), 6) for m in (30, 100_000)]
    for output in (first, second):
        assert output.startswith(f"{totals[0]} False")
        assert output.endswith(f"{totals[1]} True")
    assert ["data loaded from" in output for output in (first, second)] == [False, True]
