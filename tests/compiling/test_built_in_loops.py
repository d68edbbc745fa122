import io
import itertools
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import learnbayes as lb
from learnbayes.compiling import cache, overloading, registry, starting

ROOT = Path(lb.__file__).parents[1]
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


def output_of(*args, **kwargs):
    return python(*args, **kwargs).communicate()[0]


@pytest.fixture
def new_loop(monkeypatch, tmp_path):
    """Makes a loop that this process has not met, under default settings with an empty cache."""
    pytest.importorskip("numba")
    monkeypatch.delenv("LEARNBAYES_COMPILE", raising=False)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    return lambda: lambda: None


def is_compiled(loop, steps):
    return starting.accelerate(loop, steps=steps) is not loop


def test_one_long_job_is_compiled_at_once(new_loop):
    assert [is_compiled(new_loop(), steps) for steps in (10**6, 10**7)] == [False, True]


def test_short_jobs_wait_until_compiling_adds_a_quarter_at_most(new_loop):
    one_job = next(steps for steps in itertools.count(0, 10**5) if is_compiled(new_loop(), steps))
    loop = new_loop()
    assert 400 <= next(k for k in itertools.count() if is_compiled(loop, one_job // 100)) <= 500


def test_cached_code_is_fetched_for_less(new_loop, monkeypatch):
    monkeypatch.setattr(cache, "holds", lambda text: True)
    assert [is_compiled(new_loop(), steps) for steps in (1000, 10**6)] == [False, True]


def test_functions_share_a_name_only_if_they_share_a_body():
    overloading.load_overloads()
    bodies = [*registry.COMPILABLE.items(), *registry.ELEMENTWISE.items()]
    named = {(registry.unique_name(function), body) for function, body in bodies}
    assert len(named) == len(dict(named)) > 150


@pytest.fixture(scope="module")
def expected():
    return pytest.approx(float(output_of(CHAIN, ROOT, "never")), rel=1e-12)


@pytest.mark.parametrize("error", ["ImportError", "OSError", "AttributeError"])
def test_a_numba_that_cannot_be_imported_is_left_alone(tmp_path, expected, error):
    (tmp_path / "numba.py").write_text(f"raise {error}('broken')")
    script = f"import sys; sys.path.insert(0, {str(tmp_path)!r})" + CHAIN
    assert float(output_of(script, ROOT, "always")) == expected


def test_a_numba_that_is_switched_off_is_left_alone(expected):
    assert float(output_of(CHAIN, ROOT, "always", NUMBA_DISABLE_JIT="1")) == expected


def test_a_damaged_cache_is_replaced(tmp_path, expected):
    def run():
        *log, value = output_of(CHAIN, ROOT, "always", **settings).splitlines()
        assert float(value) == expected
        return "data loaded from" in str(log)

    settings = {"NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_DEBUG_CACHE": "1"}
    assert [run(), run()] == [False, True]
    # Still a valid pickle, so only the checksum can tell.
    (code,) = tmp_path.rglob("*.nbc")
    code.write_bytes(code.read_bytes()[:2000] + bytes(2000) + code.read_bytes()[4000:])
    assert not run()
    for file in tmp_path.rglob("*.nb[ic]"):
        file.write_bytes(file.read_bytes()[:20])
    assert [run(), run()] == [False, True]


def test_a_cache_that_cannot_be_written_to_is_done_without(tmp_path, expected):
    (tmp_path / "blocked").touch()  # a file in the place of a folder stops even the superuser
    output = output_of(CHAIN, ROOT, "always", NUMBA_CACHE_DIR=str(tmp_path / "blocked"))
    assert float(output) == expected


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_a_compiled_run_that_would_take_minutes():
    script = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n" + CHAIN
    with python(script + "run(10**8)", ROOT, "always") as child:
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
    monkeypatch.setattr(time, "perf_counter", itertools.count(step=1 if long else 0).__next__)
    lb.gibbs(lambda x: -x @ x, [0], 300, 1, progress=progress)
    assert ("/300" in screen.getvalue()) == shown


def test_a_kernel_is_stale_under_another_scipy(tmp_path):
    script = "from learnbayes.compiling import cache; print(cache.name_of('text'), end='')"
    assert output_of(script, ROOT, "never") == cache.name_of("text")
    (package := tmp_path / "scipy-0.dist-info").mkdir()
    (package / "METADATA").write_text("Name: scipy\nVersion: 0\n")
    other = output_of(script, ROOT, "never", PYTHONPATH=str(tmp_path))
    assert other.startswith("kernel_")
    assert other != cache.name_of("text")


@pytest.mark.parametrize(
    ("system", "place"), [("linux", ".cache"), ("darwin", "Library/Caches"), ("win32", "Local")]
)
def test_the_cache_is_where_each_system_keeps_one(system, place, monkeypatch):
    for name in ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LOCALAPPDATA", str(Path.home() / "Local"))
    expected = Path.home() / place / "learnbayes"
    monkeypatch.setattr(sys, "platform", system)
    assert cache.folder() == expected


def test_the_cache_drops_what_was_used_longest_ago(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "MOST_KERNELS", 2)
    for age, text in enumerate("abac"):
        cache.source_file(name := cache.name_of(text), text)
        (tmp_path / f"{name}.1.nbc").write_text(text)
        cache.record(name, tmp_path)
        os.utime(cache.folder() / f"{name}.checksum", (age, age))
    assert [*map(cache.holds, "abc")] == [True, False, True]
    assert len([*tmp_path.rglob("kernel_*")]) == 2 * 3
