"""The command ``learnbayes``.

Each command imports what it alone needs, so that the others, and ``--help``, start quickly.
"""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from learnbayes.course.demos.runner import FOLDER, NAMES, demo, script


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    parser = argparse.ArgumentParser(
        "learnbayes", description="Jim Albert's R package LearnBayes, for Python."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: object, purpose: str) -> Callable[..., object]:
        """Add a command, and return the function that adds its arguments."""
        subparser = commands.add_parser(name, help=purpose, description=purpose)
        subparser.set_defaults(run=run)
        return subparser.add_argument

    add = command("demo", _demo, "print the worked examples and save their figures")
    add("names", nargs="*", default=[], metavar="NAME", help="the examples to run (default: all)")
    add("--list", action="store_true", help="list the examples, and run none")
    add("--out", default=FOLDER, metavar="DIR", help="where the figures go (default: %(default)s)")
    add("--seed", type=int, metavar="N", help="make the draws that R makes after set.seed(N)")

    add = command("course", _course, "write the course's notebooks; overwrite nothing")
    add("folder", metavar="DIR", help="where they go; it is made if need be")

    add = command("port", _port, "translate R to Python, run both, and prove it")
    add("source", metavar="R", help="an .R script, an .Rmd or .qmd document, or a folder of them")
    add("-o", "--out", metavar="PATH", help="the file or folder to write (default: beside the R)")
    add("--force", action="store_true", help="replace files that exist")

    add = command("capture", _capture, "record what an R script shows and leaves")
    add("script", metavar="SCRIPT.R", help="an R script, or an .Rmd or .qmd document")
    add("-o", "--out", metavar="FILE", help="the golden file (default: SCRIPT.golden.json)")

    add = command("compare", _compare, "prove that a Python script gives R's results")
    add("golden", metavar="R", help="a golden file, an R script or document, or a folder of them")
    add("script", nargs="?", metavar="PYTHON", help="a script or notebook, or a folder of them")
    add("--rtol", type=float, help="the relative error allowed (default: about six digits)")
    add("--atol", type=float, help="the absolute error allowed (default: rounding noise)")
    add(
        "--ignore",
        action="append",
        default=[],
        metavar="NAME|LINE",
        help="leave out a variable or a line of R; may be repeated",
    )

    words = list(sys.argv[1:] if argv is None else argv)
    if not words or words[0] not in commands.choices:
        parser.parse_args(words)  # prints the help or the mistake, and exits
    # Only a command's own parser lets names and options come in any order.
    chosen = commands.choices[words[0]]
    options = chosen.parse_intermixed_args(words[1:])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has every letter
    try:
        return int(options.run(options))
    except Exception as error:
        from learnbayes.testing import ScriptError

        if not isinstance(error, ValueError | OSError | ScriptError):
            raise  # a fault of ours needs its traceback; a mistake of the user's needs a message
        chosen.exit(2, f"{chosen.prog}: error: {error}\n")


def _demo(options: argparse.Namespace) -> int:
    if options.list:
        for name in NAMES:
            print(f"{name:19}{script(name).__doc__}")
        return 0

    import matplotlib

    matplotlib.use("Agg")  # needs no screen
    demo(*options.names, out=options.out, seed=options.seed)
    return 0


def _course(options: argparse.Namespace) -> int:
    from learnbayes.course.notebooks import write_notebooks

    write_notebooks(options.folder)
    print("Open them in Jupyter. For all that they use:")
    print("  pip install jupyterlab ipywidgets")
    return 0


def _port(options: argparse.Namespace) -> int:
    from learnbayes.porting.files import port
    from learnbayes.porting.report import PortedFile

    def show(file: PortedFile, number: int, count: int) -> None:
        print(f"[{number}/{count}] {file}" if count > 1 else file, flush=True)

    report = port(options.source, options.out, force=options.force, progress=show)
    if len(report.files) > 1:
        print(report.totals)
    return report.status


def _capture(options: argparse.Namespace) -> int:
    from learnbayes.testing import capture
    from learnbayes.testing.findings import printable
    from learnbayes.testing.golden import read_golden
    from learnbayes.testing.values import Opaque

    path = capture(options.script, options.out)
    golden = read_golden(path)
    values = {name: variable.value for name, variable in golden.variables.items()}
    skipped = [f"{name} ({x.kind})" for name, x in values.items() if isinstance(x, Opaque)]
    print(
        f"Wrote {path}. Variables recorded: {len(values) - len(skipped)}. "
        f"Things printed: {len(golden.printed)}. Things plotted: {len(golden.plots)}."
    )
    if skipped:
        print(printable(f"Not recorded, as they are not data: {', '.join(skipped)}."))
    if golden.unseeded:
        print("The script draws before any set.seed, so it was run from set.seed(1).")
    return 0


def _compare(options: argparse.Namespace) -> int:
    from learnbayes.testing import compare
    from learnbayes.testing.folders import compare_folders

    settings = {"rtol": options.rtol, "atol": options.atol, "ignore": options.ignore}
    r = Path(options.golden).expanduser()
    python = Path(options.script or r).expanduser()  # one folder may hold both kinds of script
    if r.is_dir() and python.is_dir():
        statuses = []
        for outcome in compare_folders(r, python, **settings):
            print(outcome.line, flush=True)
            statuses.append(outcome.status)
        print(f"{statuses.count(0)} of {len(statuses)} pass.")
        return max(statuses)
    if options.script is None or r.is_dir() or python.is_dir():
        if not r.exists():
            raise FileNotFoundError(f"there is no file or folder {r}")
        raise ValueError("give an R script and a Python script, or else one folder or two")
    comparison = compare(r, python, **settings)
    print(comparison)
    return comparison.status
