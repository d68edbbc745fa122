"""Time learnbayes beside R in one run, and print Markdown."""

import argparse
from pathlib import Path

from benchmarks import beside_r, compiled_loops, peers, scaling, starting
from oracle.live import TOPICS

PAGE = Path(__file__).resolve().parents[1] / "docs" / "performance.md"
BEGIN, END = "<!-- scripts/benchmark.py writes this table -->\n", "<!-- end -->\n"
OTHERS = {"peers": peers, "starting": starting, "growth": scaling, "compiled": compiled_loops}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=", ".join([*TOPICS, *OTHERS]))
    parser.add_argument("--only", default=".", help="a regular expression for R's function names")
    parser.add_argument("--write", action="store_true", help="put a whole run into the docs")
    options = parser.parse_args()
    if options.write and (options.topics or options.only != "."):
        parser.error("--write needs a whole run")

    for name in OTHERS.keys() & options.topics:
        for line in OTHERS[name].report(*[options.only] * (name == "compiled")):
            print(line, flush=True)
    if topics := [topic for topic in options.topics or TOPICS if topic not in OTHERS]:
        summary, every_job = beside_r.report(topics, options.only)
        print(every_job, summary, sep="\n\n")
    if options.write:
        text = PAGE.read_text(encoding="utf-8")
        before, after = text.partition(BEGIN)[0], text.partition(END)[2]
        PAGE.write_text(f"{before}{BEGIN}\n{summary}\n\n{END}{after}", encoding="utf-8")


if __name__ == "__main__":
    main()
