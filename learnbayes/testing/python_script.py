"""Run a Python script in a process of its own, and fetch the record of what it did."""

import os
import pickle
import sys
import tempfile
from pathlib import Path

from learnbayes.testing.files import PathLike
from learnbayes.testing.golden import Golden
from learnbayes.testing.processes import ScriptError, folder_hint, run_quietly, stopped_early
from learnbayes.testing.python_source import Source
from learnbayes.testing.run import Run

_CHILD = "from learnbayes.testing.record_python.main import main; main()"


def run_python(source: Source, cwd: PathLike | None, r: Golden) -> Run:
    """Run a script as ``python script`` would. If R drew with no seed, start from set_seed(1)."""
    ours = str(Path(__file__).parents[2])
    search = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), ours]))
    with tempfile.TemporaryDirectory() as folder:
        job, out = Path(folder, "job.pickle"), Path(folder, "run.pickle")
        job.write_bytes(
            pickle.dumps((source, str(source.path.resolve()), r.unseeded, bool(r.plots)))
        )
        command = [sys.executable, "-P", "-c", _CHILD, str(job), str(out)]
        process = run_quietly(command, {"MPLBACKEND": "Agg", "PYTHONPATH": search}, cwd)
        if process.returncode or not out.exists():
            raise stopped_early(source.path, process)
        run: Run = pickle.loads(out.read_bytes())
    if run.error:
        raise ScriptError(run.error + folder_hint(source.path, source.text, cwd))
    return run
