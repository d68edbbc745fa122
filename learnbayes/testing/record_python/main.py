"""Run the script, and write down what it showed and left."""

import ast
import builtins
import copy
import itertools
import linecache
import os
import pickle
import sys
import traceback
import types
from pathlib import Path
from typing import Any

import numpy as np

from learnbayes.methods.approximation import normal_approximation
from learnbayes.rbase.random.r_stream import RStream
from learnbayes.rbase.random.streams import as_stream, set_seed
from learnbayes.rbase.random.univariate import runif
from learnbayes.testing.golden import Position
from learnbayes.testing.python_source import Source
from learnbayes.testing.record_python import plotting
from learnbayes.testing.record_python.instrumenting import instrumented
from learnbayes.testing.record_python.printing import Console
from learnbayes.testing.record_python.wrapping import calls_in, readable
from learnbayes.testing.run import Run, Statement


def main() -> None:
    """Do the job in the file that the first argument names, and write the run to the second."""
    job, out = map(Path, sys.argv[1:])
    source, script, needs_seed, records_plots = pickle.loads(job.read_bytes())
    sys.argv[:] = [script]
    sys.path.insert(0, os.path.dirname(script))
    if needs_seed:
        set_seed(1)
    run = Run()
    if records_plots:
        plotting.install(script, run.drawings)
    _record(source, script, run)
    out.write_bytes(pickle.dumps(run))


def _record(source: Source, script: str, run: Run) -> None:
    """Run the script as ``__main__``, with its hooks, and fill in `run`."""
    locals_of_main: dict[str, Any] = {}

    def after_statement(line: int, names: list[str]) -> None:
        default = as_stream(None)
        stream = copy.deepcopy(default) if isinstance(default, RStream) else None
        position = _position(stream) if stream else None
        if run.statements and position == run.statements[-1].position:
            stream = run.statements[-1].stream  # one copy will do
        run.statements.append(Statement(line, set(names), stream, position))

    console = Console(script, run.outputs)
    console.install()
    _watch_laplace(script, run.laplace_went_on)
    hooks = {
        "__after_statement__": after_statement,
        "__keep_locals__": locals_of_main.update,
        **console.hooks(),
    }
    if source.cells:
        vars(builtins).update(display=console.display)
        # As IPython does, let tracebacks and inspect find the code, which is not the file's text.
        linecache.cache[script] = (
            len(source.text),
            None,
            source.text.splitlines(keepends=True),
            script,
        )

    module = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(module).update(hooks, __file__=script, __locals__=locals)
    after_statement(0, [])
    try:
        exec(
            compile(instrumented(ast.parse(source.text, script), source), script, "exec"),
            vars(module),
        )
    except BaseException as error:
        if not (isinstance(error, SystemExit) and error.code in (None, 0)):
            run.error = _described(error, source, script)
            return
    after_statement(0, [])

    assigned = set().union(*(statement.variables for statement in run.statements))
    things = {
        name: thing
        for name, thing in (vars(module) | locals_of_main).items()
        if not name.startswith("__")
        and not isinstance(thing, types.ModuleType)
        and (name in assigned or not callable(thing))
    }
    run.variables = {name: readable(thing) for name, thing in things.items()}
    run.own_positions = [
        _position(thing) for thing in things.values() if isinstance(thing, RStream)
    ]
    run.aliases = _aliases(things)


def _position(stream: RStream) -> Position:
    return tuple(np.asarray(runif(2, rng=copy.deepcopy(stream))).tolist())


def _aliases(things: dict[str, Any]) -> dict[str, str]:
    """The variables that are another under a second name, or a view into it."""
    holders: dict[int, list[str]] = {}
    for name, thing in things.items():
        while isinstance(thing, np.ndarray) and isinstance(thing.base, np.ndarray):
            thing = thing.base
        if isinstance(thing, list | dict) or (hasattr(thing, "__array__") and np.ndim(thing)):
            holders.setdefault(id(thing), []).append(name)
    pairs = (pair for names in holders.values() for pair in itertools.pairwise(names))
    return {name: other for a, b in pairs for name, other in ((a, b), (b, a))}


def _watch_laplace(script: str, lines: list[int]) -> None:
    """Note each call in which laplace finds that R's search has stopped short of the mode."""
    is_close = normal_approximation._is_close

    def watched(*args: Any) -> bool:
        if not (close := is_close(*args)):
            lines.extend(place.line for place in calls_in(script)[-1:])
        return close

    normal_approximation._is_close = watched  # type: ignore[assignment]


def _described(error: BaseException, source: Source, script: str) -> str:
    """The script's line and the message, then the traceback from the script down."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [i for i, frame in enumerate(frames) if frame.filename == script]
    line = (frames[own[-1]].lineno if own else getattr(error, "lineno", None)) or 1
    here = os.path.dirname(__file__)
    shown = [f for f in frames[own[0] :] if os.path.dirname(f.filename) != here] if own else []
    calls = "".join(traceback.format_list(shown))
    return f"{script}, {source.place(line)}: {type(error).__name__}: {error}\n{calls}".rstrip()
