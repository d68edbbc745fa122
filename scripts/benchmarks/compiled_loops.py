"""Users' loops with `compiled`, beside R, each in new processes and with the compile counted."""

import json
import os
import pickle
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from benchmarks.measuring import header, row
from learnbayes.testing.r_script import find_rscript
from oracle.records import Record, reference_file

SCRIPTS = Path(__file__).resolve().parents[1]
SHORT, LONG = 20_000, 1_000_000

# Each prints a summary of the draws, the next uniform, and the best time of any further short runs.
R = """
library(LearnBayes)
source("{scripts}/topics/loops.R")
run <- function(m) {{ set.seed(1); do.call("{job}", c(INPUTS[["{job}"]], m)) }}
found <- c(mean(run({m})), runif(1))
again <- vapply(seq_len({again}), function(i) sum(system.time(run({short}))[1:2]), 0)
cat(sprintf("[%.17g, %.17g, %g]", found[1], found[2], min(again, 1e9)))
"""
PYTHON = """
import pickle, sys, time
import numpy as np
import learnbayes as lb
sys.path.insert(0, {scripts!r})
from topics.loops import {job} as job
inputs = pickle.load(sys.stdin.buffer)
def run(m):
    began = time.process_time()
    lb.set_seed(1)
    return job(*inputs, m), time.process_time() - began
found = float(np.mean(run({m})[0])), lb.runif(1)
print([*found, min([run({short})[1] for _ in range({again})], default=1e9)])
"""


def in_process(command, **options):
    """The CPU time of a whole process, the best time of its further runs, and its results."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    *found, best = json.loads(subprocess.check_output(command, **options))
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, best, found


def measure(job, inputs, folder):
    """The ratio of two times for each goal, and the times in seconds that they come from."""
    environment = {key: value for key, value in os.environ.items() if key != "LEARNBAYES_COMPILE"}

    def python(name, m, cache, again=0):
        script = PYTHON.format(scripts=str(SCRIPTS), job=name, m=m, again=again, short=SHORT)
        settings = environment | {"NUMBA_CACHE_DIR": str(folder / job / cache)}
        return in_process([sys.executable, "-c", script], input=inputs, env=settings)

    def r(m, again=0):
        (file := folder / "job.R").write_text(
            R.format(scripts=SCRIPTS, job=job, m=m, again=again, short=SHORT)
        )
        return in_process([find_rscript(), "--vanilla", file])

    fast = f"{job}_compiled"
    plain, decorated = python(job, SHORT, "plain")[0], python(fast, SHORT, "short")[0]
    (in_r, _, expected), warm_r = r(LONG), r(SHORT, again=3)[1]
    (first, _, found), second = python(fast, LONG, "long"), python(fast, LONG, "long")[0]
    if any(abs(a - b) > 1e-9 * abs(b) for a, b in zip(found, expected, strict=True)):
        raise AssertionError(f"{job} gives {found}, but R gives {expected}")
    warm = python(fast, LONG // 5, "long", again=5)[1]
    ratios = plain / decorated, in_r / first, in_r / second, warm_r / warm
    return ratios, (plain, decorated, in_r, first, second)


def report(only="."):
    yield "## Loops with `compiled`\n"
    yield header(
        "Job",
        "20,000 steps: plain over decorated",
        "A million, empty cache: R over ours",
        "A million, run again",
        "20,000, once compiled",
        *(f"{what} (s)" for what in ("Plain", "Decorated", "R", "Empty cache", "Run again")),
    )
    every = []
    with tempfile.TemporaryDirectory() as folder:
        for case in reference_file("loops")["cases"]:
            if re.search(only, case["fn"]):
                *inputs, _ = Record("loops", case).arguments()[0]
                ratios, seconds = measure(case["fn"], pickle.dumps(inputs), Path(folder))
                every.append(ratios)
                yield row(f"`{case['fn']}`", *ratios, *seconds)
    yield row("Geometric mean", *map(geometric_mean, zip(*every, strict=True)), *[""] * 5)
