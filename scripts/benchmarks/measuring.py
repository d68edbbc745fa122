"""Clocks and tables."""

import json
import os
import subprocess
import sys
import timeit


def seconds_per_call(call):
    """The best of five batches, each of at least 20 ms, as on R's side."""
    timer, times = timeit.Timer(call), 1
    while (first := timer.timeit(times)) < 0.02:
        times *= 4
    repeats = 4 if first < 0.3 else 1 if first < 2 else 0
    return min([first, *timer.repeat(repeats, times)]) / times


def in_new_process(script, **environment):
    """The JSON that a script prints last."""
    base = {key: value for key, value in os.environ.items() if key != "LEARNBAYES_COMPILE"}
    run = [sys.executable, "-c", script]
    return json.loads(subprocess.check_output(run, env=base | environment).splitlines()[-1])


def figure(x):
    if x is None:
        return ""
    return f"{x:,.0f}" if x >= 10 else f"{x:.2g}"


def row(*cells):
    return f"| {' | '.join(cell if isinstance(cell, str) else figure(cell) for cell in cells)} |"


def header(*cells):
    return f"{row(*cells)}\n|{'---|' * len(cells)}"
