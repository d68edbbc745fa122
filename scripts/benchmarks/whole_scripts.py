"""Whole course scripts as `learnbayes port` writes them, each from a fresh process, beside R.

The scripts in course/set_aside were not looked at while the package was tuned.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean, median

from benchmarks.measuring import figure, header, row
from learnbayes.testing.r_script import find_rscript

COURSE = Path(__file__).with_name("course")
RUNS = 5
COMMAND = [sys.executable, "-m", "learnbayes"]
# Rscript writes its plots to a PDF, whereas plt.show() with no screen paints nothing.
SAVING_FIGURES = """
import runpy, sys
runpy.run_path(sys.argv[1])
if plt := sys.modules.get("matplotlib.pyplot"):
    from matplotlib.backends.backend_pdf import PdfPages
    with PdfPages("figures.pdf") as pdf:
        for number in plt.get_fignums():
            pdf.savefig(number)
"""


def seconds(command, folder):
    """The wall time of a command, with default settings and an empty cache of machine code."""
    settings = ("LEARNBAYES_COMPILE", "PYTHONDONTWRITEBYTECODE")  # an install has its bytecode
    environment = {key: value for key, value in os.environ.items() if key not in settings}
    with tempfile.TemporaryDirectory() as cache:
        environment |= {"NUMBA_CACHE_DIR": cache, "MPLBACKEND": "Agg"}
        start = time.perf_counter()
        subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
        return time.perf_counter() - start


def time_script(script, folder):
    """The median times of R, of the port, and of the port when it also saves its figures."""
    shutil.copy(script, folder)
    seconds([*COMMAND, "port", script.name], folder)  # this fails unless the port is proved
    port = f"{script.stem}.py"
    commands = [
        [find_rscript(), script.name],
        [sys.executable, port],
        [sys.executable, "-c", SAVING_FIGURES, port],
    ]
    runs = [[seconds(command, folder) for command in commands] for _ in range(RUNS)]
    return [median(times) for times in zip(*runs, strict=True)]


def summary_row(name, timings):
    r, *ours = zip(*timings, strict=True)
    ratios = ([a / b for a, b in zip(r, times, strict=True)] for times in ours)
    cells = (f"{geometric_mean(x):.2f} ({min(x):.2f})" for x in ratios)
    return row(name, str(len(timings)), f"{geometric_mean(r):.2f}", *cells)


def report(only):
    """The table of every script, the summary, and the times of the two commands."""
    scripts = [script for script in sorted(COURSE.rglob("*.R")) if re.search(only, str(script))]
    with tempfile.TemporaryDirectory() as folder:
        timings = {script: time_script(script, folder) for script in scripts}
    loading = [script for script in scripts if "library(LearnBayes)" in script.read_text("utf-8")]
    groups = {
        "All": scripts,
        "Those that load LearnBayes": loading,
        "Those in base R alone": [script for script in scripts if script not in loading],
        "Those set aside while tuning": [script for script in scripts if script.parent != COURSE],
    }
    columns = ("As ported", "Also saving the figures")
    summary = [header("Scripts", "Number", "R (s)", *columns)]
    summary += [
        summary_row(name, [timings[script] for script in group])
        for name, group in groups.items()
        if group
    ]
    table = [header("Script", "R (s)", *columns)]
    table += [row(s.stem, r, *(r / ours for ours in times)) for s, (r, *times) in timings.items()]
    yield from [*table, "", *summary, ""]
    yield from _commands()


def _commands():
    """How long `port` and `compare` take, on a short script and on a long one."""
    short = (COURSE / "sleep_survey.R").read_text(encoding="utf-8")
    step = "x{0} <- rbeta(20, {0}, 3)\nm{0} <- mean(x{0})\nquantile(x{0}, c(.1, .9)) - m{0}\n"
    long = "set.seed(1)\n" + "".join(step.format(i) for i in range(1, 1001))
    lines = [header("Lines of R", "Rscript (s)", "`port`, with its proof (s)", "`compare` (s)")]
    with tempfile.TemporaryDirectory() as folder:
        for text in (short, long):
            Path(folder, "script.R").write_text(text, encoding="utf-8")
            commands = [
                [find_rscript(), "script.R"],
                [*COMMAND, "port", "script.R", "--force"],
                [*COMMAND, "compare", "script.R", "script.py"],
            ]
            times = (median(seconds(command, folder) for _ in range(3)) for command in commands)
            lines.append(row(figure(text.count("\n")), *times))
    return lines
