"""Run a Python script in a process of its own, and record what it leaves."""

import ast
import copy
import os
import pickle
import re
import sys
import tempfile
import traceback
import types
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from learnbayes._core.types import Array
from learnbayes.rbase.random import RStream, runif
from learnbayes.rbase.random.streams import as_stream
from learnbayes.testing.golden import PathLike, Position
from learnbayes.testing.r_script import ScriptError, existing, run_quietly, stopped
from learnbayes.testing.values import Opaque, Value, from_python

_CHILD = "from learnbayes.testing.python_script import record; record()"


@dataclass(frozen=True)
class Statement:
    """What a statement assigned, and the default stream after it if that is R's."""

    line: int
    variables: set[str]
    stream: RStream | None
    position: Position | None
    passes_scale: bool  # to a gamma or an exponential distribution


@dataclass
class Run:
    """What a script left, and the statements that led there."""

    variables: dict[str, Value] = field(default_factory=dict)
    statements: list[Statement] = field(default_factory=list)
    error: str = ""


def run_python(script: PathLike, cwd: PathLike | None = None) -> Run:
    """Run a script as ``python script`` would, with its plots sent nowhere."""
    path = existing(script)
    ours = str(Path(__file__).parents[2])
    search = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), ours]))
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "run.pickle")
        command = [sys.executable, "-P", "-c", _CHILD, str(path.resolve()), str(out)]
        process = run_quietly(command, {"MPLBACKEND": "Agg", "PYTHONPATH": search}, cwd)
        if process.returncode or not out.exists():
            raise stopped(path, process)
        run: Run = pickle.loads(out.read_bytes())
    if run.error:
        raise ScriptError(run.error)
    return run


def record() -> None:
    """The child process: run the script that the first argument names, and write the second."""
    script, out = sys.argv[1:]
    sys.argv[:] = [script]
    sys.path.insert(0, os.path.dirname(script))
    run, locals_of_main = Run(), dict[str, Any]()

    def after_statement(line: int, names: list[str], passes_scale: bool) -> None:
        default = as_stream(None)
        stream = copy.deepcopy(default) if isinstance(default, RStream) else None
        position = tuple(uniforms_after(stream, 2).tolist()) if stream else None
        run.statements.append(Statement(line, set(names), stream, position, passes_scale))

    module = sys.modules["__main__"] = types.ModuleType("__main__")
    hooks = {"__file__": script, "__after__": after_statement, "__keep__": locals_of_main.update}
    vars(module).update(hooks)
    try:
        tree = ast.parse(Path(script).read_bytes(), script)
        tree.body = _watched(tree.body)
        exec(compile(ast.fix_missing_locations(tree), script, "exec"), vars(module))
    except BaseException as error:
        if not (isinstance(error, SystemExit) and error.code in (None, 0)):
            run.error = _described(error, script)
    after_statement(0, [], False)

    assigned = set().union(*(statement.variables for statement in run.statements))
    for name, thing in ({} if run.error else vars(module) | locals_of_main).items():
        is_code = (callable(thing) and name not in assigned) or isinstance(thing, types.ModuleType)
        if not name.startswith("__") and not is_code:
            try:
                run.variables[name] = from_python(thing)
            except Exception:  # another library's object may refuse to be read
                run.variables[name] = Opaque(type(thing).__name__)
    Path(out).write_bytes(pickle.dumps(run))


def uniforms_after(stream: RStream, count: int) -> Array:
    """The next uniforms of a stream, which stays where it is."""
    return np.asarray(runif(count, rng=copy.deepcopy(stream)))


def _watched(body: list[ast.stmt]) -> list[ast.stmt]:
    """The statements, each followed by a call that notes it. A loop counts as one, as in R."""
    watched: list[ast.stmt] = []
    for node in body:
        watched.append(node)
        if isinstance(node, ast.If | ast.Try | ast.With):
            node.body = _watched(node.body)
            if not isinstance(node, ast.With):
                node.orelse = _watched(node.orelse)
        elif isinstance(node, ast.FunctionDef) and node.name == "main" and not node.decorator_list:
            keep = ast.parse("__keep__(__import__('builtins').locals())").body
            node.body = [ast.Try(_watched(node.body), [], [], keep)]
        elif not _is_declaration(node):
            scale = re.search(r"(gamma|expon|[dpqr]exp)\b.*\bscale=", ast.unparse(node))
            arguments = (node.lineno, _assigned(node), bool(scale))
            watched += ast.parse(f"__after__{arguments!r}").body
    return watched


def _is_declaration(node: ast.stmt) -> bool:
    """Imports, definitions and docstrings, some of which must stay first."""
    is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_text or isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)


def _assigned(statement: ast.stmt) -> list[str]:
    """The names that a statement binds, stores into or appends to."""
    names = []
    for node in ast.walk(statement):
        grows = isinstance(node, ast.Attribute) and node.attr in ("append", "extend")
        if grows or isinstance(getattr(node, "ctx", None), ast.Store):
            while isinstance(node, ast.Attribute | ast.Subscript):
                node = node.value
            if isinstance(node, ast.Name):
                names.append(node.id)
    return names


def _described(error: BaseException, script: str) -> str:
    """The script's line and the message, then the traceback from the script down."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [i for i, frame in enumerate(frames) if frame.filename == script]
    line = frames[own[-1]].lineno if own else getattr(error, "lineno", None)
    calls = traceback.format_list(frames[own[0] :]) if own else []
    return f"{script}, line {line}: {type(error).__name__}: {error}\n{''.join(calls)}".rstrip()
