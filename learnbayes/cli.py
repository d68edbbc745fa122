"""The command ``learnbayes``."""

import argparse
from collections.abc import Sequence

from learnbayes.course.demos.runner import FOLDER, NAMES, demo, script


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    parser = argparse.ArgumentParser(
        "learnbayes",
        usage="%(prog)s demo [NAME ...] [--list] [--out DIR] [--seed N]",
        description="Jim Albert's R package LearnBayes, for Python.",
    )
    add = parser.add_argument
    add("command", choices=["demo"], help="print the worked examples and save their figures")
    add("names", nargs="*", default=[], metavar="NAME", help="the examples to run (default: all)")
    add("--list", action="store_true", help="list the examples, and run none")
    add("--out", default=FOLDER, metavar="DIR", help="where the figures go (default: %(default)s)")
    add("--seed", type=int, metavar="N", help="make the draws that R makes after set.seed(N)")
    options = parser.parse_intermixed_args(argv)

    if options.list:
        for name in NAMES:
            print(f"{name:19}{script(name).__doc__}")
        return 0

    import matplotlib

    matplotlib.use("Agg")  # needs no screen
    try:
        demo(*options.names, out=options.out, seed=options.seed)
    except (ValueError, OSError) as error:
        parser.error(str(error))
    return 0
