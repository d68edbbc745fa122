"""Every numeric function beside R, after checking that both give the same answer."""

import os
import sys
from statistics import geometric_mean
from typing import NamedTuple

import learnbayes as lb
from benchmarks.measuring import figure, header, row, seconds_per_call
from oracle.live import run_section
from oracle.records import Record

# Each way of running: whether to compile, and whether to draw from R's stream.
MODES = {
    "Plain": ("never", False),
    "Plain, R's stream": ("never", True),
    "Compiled, R's stream": ("always", True),
}


# A shorter call has no goal of its own.
SHORTEST = 1e-3

# The rows of the summary, with their topics. Any other topic is one of LearnBayes' own.
GROUPS = {
    "d, p and q functions": {"distributions", "special"},
    "r functions and `sample`": {"generators", "sample"},
    "Vectors, summaries, fits and coda": {
        "base",
        "vectors",
        "summaries",
        "graphics",
        "optim",
        "models",
        "coda",
    },
}


class Timing(NamedTuple):
    topic: str
    function: str
    label: str
    r_seconds: float
    ratios: list[float | None]
    runs_own_python: bool


def time_record(record):
    case, function, (args, kwargs) = record.fields, record.function, record.arguments()
    ratios = []
    for compiling, r_stream in MODES.values():
        if record.topic == "loops" and case["fn"].endswith("_compiled") != (compiling == "always"):
            ratios.append(None)  # the decorator needs Numba, and the others gain nothing from it
            continue
        if compiling == "never" and r_stream and "seed" not in case:  # it draws nothing
            ratios.append(ratios[0])
            continue
        os.environ["LEARNBAYES_COMPILE"] = compiling
        record.check((args, kwargs))
        lb.set_seed(1 if r_stream else None)
        ratios.append(case["seconds"] / seconds_per_call(lambda: function(*args, **kwargs)))
    del os.environ["LEARNBAYES_COMPILE"]
    label = case["label"].partition(": ")[2]
    modules = (getattr(x, "__module__", "") for x in [*args, *kwargs.values()] if callable(x))
    own = "a loop" in label or any(module.startswith("topics") for module in modules)
    return Timing(record.topic, case["fn"], label, case["seconds"], ratios, own)


def group_of(timing):
    if timing.topic == "loops":
        decorated = timing.function.endswith("_compiled")
        return "Your own loops, with `compiled`" if decorated else "Your own loops, undecorated"
    if timing.runs_own_python:
        return "With a Python function of your own"
    return next(
        (name for name, topics in GROUPS.items() if timing.topic in topics), "LearnBayes' functions"
    )


def summary_row(name, timings):
    """The geometric mean and the worst case of each way of running."""
    columns = zip(*(timing.ratios for timing in timings), strict=True)
    cells = (
        f"{figure(geometric_mean(min(x, 50) for x in ratios))} ({figure(min(ratios))})"
        if all(ratios)
        else ""
        for ratios in columns
    )
    return row(name, str(len(timings)), *cells)


def report(topics, functions):
    """The summary, and the table of every job."""
    timings = []
    for topic in topics:
        print(f"Timing {topic}", file=sys.stderr)
        cases = run_section(topic, "benchmark", functions=functions)["cases"]
        timings += [time_record(Record(topic, c)) for c in cases if c["seconds"] > SHORTEST]
    groups = {"All built-in jobs": [timing for timing in timings if timing.topic != "loops"]}
    for timing in sorted(timings, key=lambda timing: (timing.topic == "loops", group_of(timing))):
        groups.setdefault(group_of(timing), []).append(timing)
    summary = [header("Work", "Jobs", *MODES)]
    summary += [summary_row(name, group) for name, group in groups.items() if group]
    table = [header("Function", "Input", "R (ms)", *MODES)]
    table += [row(f"`{t.function}`", t.label, t.r_seconds * 1e3, *t.ratios) for t in timings]
    return "\n".join(summary), "\n".join(table)
