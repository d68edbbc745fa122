"""Every numeric function beside R, after checking that both give the same answer."""

import os
import sys
from statistics import geometric_mean, median
from typing import NamedTuple

import learnbayes as lb
from benchmarks.measuring import figure, header, row, seconds_per_call
from oracle.live import run_section
from oracle.records import Record

# Each way of running: whether to compile, and whether to draw from R's stream.
MODES = {"Plain": ("never", False), "Plain, R's stream": ("never", True), "Fast": ("always", True)}


class Timing(NamedTuple):
    function: str
    label: str
    r_seconds: float
    ratios: list[float]


def time_record(record):
    case, function, (args, kwargs) = record.fields, record.function, record.arguments()
    ratios = []
    for compiling, r_stream in MODES.values():
        if compiling == "never" and r_stream and "seed" not in case:  # it draws nothing
            ratios.append(ratios[0])
            continue
        os.environ["LEARNBAYES_COMPILE"] = compiling
        record.check((args, kwargs))
        lb.set_seed(1 if r_stream else None)
        ratios.append(case["seconds"] / seconds_per_call(lambda: function(*args, **kwargs)))
    del os.environ["LEARNBAYES_COMPILE"]
    return Timing(case["fn"], case["label"].partition(": ")[2], case["seconds"], ratios)


def summary(timings):
    """Rows that hold each way of running against the goals."""
    for group, floors in (("over", (0.5, 0.5, 2)), ("under", (1 / 3,) * 3)):
        chosen = [t for t in timings if (t.r_seconds > 1e-3) == (group == "over")]
        if not chosen:
            continue
        columns = list(zip(*(t.ratios for t in chosen), strict=True))
        name = f"{len(chosen)} calls that take R {group} 1 ms"
        if group == "over":
            means = (geometric_mean(min(x, 50) for x in column) for column in columns)
            yield row(f"{name}: geometric mean, each capped at 50", *(f"{x:.1f}" for x in means))
        else:
            yield row(f"{name}: median", *map(median, columns))
        yield row("The slowest of them", *map(min, columns))
        short = zip(columns, floors, strict=True)
        cells = (
            f"{sum(x < floor for x in column)} below {figure(floor)}" for column, floor in short
        )
        yield row("How many miss the goal", *cells)


def report(topics, functions):
    """The summary and the full table."""
    timings = []
    for topic in topics:
        print(f"Timing {topic}", file=sys.stderr)
        cases = run_section(topic, "benchmark", functions=functions)["cases"]
        timings += [time_record(Record(topic, case)) for case in cases]
    overview = ["## Summary\n", header("R's time over ours", *MODES), *summary(timings), ""]
    table = ["## Every call\n", header("Function", "Input", "R (ms)", *MODES)]
    table += [row(f"`{t.function}`", t.label, t.r_seconds * 1e3, *t.ratios) for t in timings]
    return "\n".join(overview), "\n".join(table)
