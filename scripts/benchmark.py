"""Time learnbayes beside R in one run, and print the ratios as Markdown."""

import argparse
import os
import timeit
import warnings

import learnbayes as lb
from oracle.live import TOPICS, run_section
from oracle.records import Record

# Each way of running: whether to compile, and whether to draw from R's stream.
MODES = {"plain": ("never", False), "plain, R's stream": ("never", True), "fast": ("always", True)}


def seconds_per_call(call):
    """The best of five batches, each of at least 20 ms, as on R's side."""
    timer, times = timeit.Timer(call), 1
    while (first := timer.timeit(times)) < 0.02:
        times *= 4
    return min(first, *timer.repeat(1 if first > 1 else 4, times)) / times


def time_record(record):
    """Our seconds in each mode, after checking that we give R's answer."""
    function, (args, kwargs) = record.function, record.arguments()
    seconds = {}
    for mode, (compiling, r_stream) in MODES.items():
        if mode == "plain, R's stream" and "seed" not in record.fields:
            seconds[mode] = seconds["plain"]
            continue
        os.environ["LEARNBAYES_COMPILE"] = compiling
        record.check((args, kwargs))
        lb.set_seed(1 if r_stream else None)
        seconds[mode] = seconds_per_call(lambda: function(*args, **kwargs))
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=", ".join(TOPICS))
    parser.add_argument("--only", default=".", help="a regular expression for R's function names")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    print("| Function | Input | R (ms) |", " | ".join(MODES), "|")
    for topic in options.topics or TOPICS:
        for case in run_section(topic, "benchmark", functions=options.only)["cases"]:
            ours = time_record(Record(topic, case))
            ratios = " | ".join(f"{case['seconds'] / s:.2f}" for s in ours.values())
            print(f"| {case['fn']} | {case['label']} | {case['seconds'] * 1e3:.3g} | {ratios} |")


if __name__ == "__main__":
    main()
