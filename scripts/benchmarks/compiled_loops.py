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
from typing import NamedTuple

from benchmarks.measuring import header, row
from learnbayes.testing.r_script import find_rscript
from oracle.records import Record, reference_file

SCRIPTS = Path(__file__).resolve().parents[1]
SHORT, LONG = 20_000, 1_000_000

# Each prints a summary of the draws, the next uniform, the time of the job, and the best time of
# any further short runs.
R = """
library(LearnBayes)
source("{scripts}/topics/loops.R")
run <- function(m) {{ set.seed(1); do.call("{job}", c(INPUTS[["{job}"]], m)) }}
first <- sum(system.time(draws <- run({m}))[1:2])
u <- runif(1)
again <- vapply(seq_len({again}), function(i) sum(system.time(run({short}))[1:2]), 0)
cat(sprintf("[%.17g, %.17g, %g, %g]", mean(draws), u, first, min(again, 1e9)))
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
draws, first = run({m})
found = float(np.mean(draws)), lb.runif(1), first
print([*found, min([run({short})[1] for _ in range({again})], default=1e9)])
"""


class Times(NamedTuple):
    """CPU seconds: of a whole process, of its job alone, and of the best of its further runs."""

    process: float
    job: float
    again: float
    results: list[float]


def in_process(command, **options):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    *results, job, again = json.loads(subprocess.check_output(command, **options))
    return Times(
        sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, job, again, results
    )


def measure(job, inputs, folder):
    """The ratios of times for the goals, and some of the times."""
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
    plain, decorated = python(job, SHORT, "plain"), python(fast, SHORT, "short")
    in_r, first, second = r(LONG), python(fast, LONG, "long"), python(fast, LONG, "long")
    if any(abs(a - b) > 1e-9 * abs(b) for a, b in zip(first.results, in_r.results, strict=True)):
        raise AssertionError(f"{job} gives {first.results}, but R gives {in_r.results}")
    warm = r(SHORT, again=3).again / python(fast, LONG // 5, "long", again=5).again
    pairs = (plain, decorated), (in_r, first), (in_r, second)
    ratios = [x for a, b in pairs for x in (a.job / b.job, a.process / b.process)]
    return [*ratios, warm], (plain.job, in_r.job, first.job, second.job)


def report(only="."):
    yield "## Loops with `compiled`\n"
    yield (
        "Each figure is the other's CPU time over ours. The first of a pair is for the job, with "
        "Numba's start and the compile; the second is for the whole process, with the imports.\n"
    )
    goals = "20,000 steps, undecorated", "A million, empty cache, R", "A million, run again, R"
    seconds = (f"{what} (s)" for what in ("Undecorated", "R", "Empty cache", "Run again"))
    pairs = (name for goal in goals for name in (goal, "whole"))
    yield header("Job", *pairs, "20,000, once compiled, R", *seconds)
    every = []
    with tempfile.TemporaryDirectory() as folder:
        for case in reference_file("loops")["cases"]:
            if re.search(only, case["fn"]):
                *inputs, _ = Record("loops", case).arguments()[0]
                ratios, times = measure(case["fn"], pickle.dumps(inputs), Path(folder))
                every.append(ratios)
                yield row(f"`{case['fn']}`", *ratios, *times)
    yield row("Geometric mean", *map(geometric_mean, zip(*every, strict=True)), *[""] * 4)
