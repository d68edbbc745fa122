"""Run R. The environment variable RSCRIPT names its Rscript when that is not on the PATH."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from learnbayes.testing.r_script import find_rscript
from oracle.shorthand import shorten

HERE = Path(__file__).resolve().parent
TOPICS = sorted(path.stem for path in (HERE.parent / "topics").glob("*.R"))


def rscript(script, *args):
    # The locale decides how R sorts and prints text.
    environment = os.environ | {"LC_ALL": "C.UTF-8", "TZ": "UTC"}
    subprocess.run(
        [find_rscript(), "--vanilla", script, *map(str, args)], check=True, env=environment
    )


def run_section(topic, section, seed=1, rounds=1, functions="."):
    """R's records for one section of a topic, for the functions that match a pattern."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "records.json")
        source = HERE.parent / "topics" / f"{topic}.R"
        rscript(HERE / "harness.R", source, section, out, seed, rounds, functions)
        return json.loads(out.read_text(encoding="utf-8"), object_hook=shorten)
