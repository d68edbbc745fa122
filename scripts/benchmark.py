"""Time learnbayes beside R and its Python peers in one run, and print Markdown."""

import argparse
from pathlib import Path

from benchmarks import beside_r, peers, scaling, starting
from oracle.live import TOPICS

PAGE = Path(__file__).resolve().parents[1] / "docs" / "performance.md"
MARK = "<!-- scripts/benchmark.py writes the rest -->\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=", ".join(TOPICS))
    parser.add_argument("--only", default=".", help="a regular expression for R's function names")
    parser.add_argument("--write", action="store_true", help="put a whole run into the docs")
    options = parser.parse_args()
    whole = not options.topics and options.only == "."
    if options.write and not whole:
        parser.error("--write needs a whole run")
    # The short parts go first, so that a missing peer is noticed at once.
    others = ["\n".join(part.report()) + "\n" for part in (peers, starting, scaling) if whole]
    summary, table = beside_r.report(options.topics or TOPICS, options.only)
    text = "\n".join([summary, *others, table])
    print(text)
    if options.write:
        introduction = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
        PAGE.write_text(f"{introduction}{MARK}\n{text}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
