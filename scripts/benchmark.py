"""Time learnbayes beside R in one run, and print Markdown."""

import argparse

from benchmarks import beside_r, compiled_loops, peers, scaling, starting, whole_scripts
from oracle.live import TOPICS

OTHERS = {
    "peers": peers,
    "starting": starting,
    "growth": scaling,
    "compiled": compiled_loops,
    "scripts": whole_scripts,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=", ".join([*TOPICS, *OTHERS]))
    parser.add_argument(
        "--only", default=".", help="a regular expression for the names of the jobs"
    )
    options = parser.parse_args()

    for name in OTHERS.keys() & options.topics:
        for line in OTHERS[name].report(*[options.only] * (name in ("compiled", "scripts"))):
            print(line, flush=True)
    if topics := [topic for topic in options.topics or TOPICS if topic not in OTHERS]:
        summary, every_job = beside_r.report(topics, options.only)
        print(every_job, summary, sep="\n\n")


if __name__ == "__main__":
    main()
