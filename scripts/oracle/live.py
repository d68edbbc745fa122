"""Run R. The environment variable RSCRIPT names its Rscript when that is not on the PATH."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOPICS = sorted(path.stem for path in (HERE.parent / "topics").glob("*.R"))


def rscript(script, *args):
    program = shutil.which(os.environ.get("RSCRIPT", "Rscript"))
    if program is None:
        sys.exit(
            "R was not found. Install it with\n"
            "  micromamba create -y -p DIR -c conda-forge r-base=4.5 r-learnbayes=2.15.2\n"
            "and set RSCRIPT=DIR/bin/Rscript."
        )
    # The locale decides how R sorts and prints text.
    environment = os.environ | {"LC_ALL": "C.UTF-8", "TZ": "UTC"}
    subprocess.run([program, "--vanilla", script, *map(str, args)], check=True, env=environment)


def run_section(topic, section, seed=1, rounds=1, functions="."):
    """R's records for one section of a topic, for the functions that match a pattern."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "records.json")
        source = HERE.parent / "topics" / f"{topic}.R"
        rscript(HERE / "harness.R", source, section, out, seed, rounds, functions)
        return json.loads(out.read_text(encoding="utf-8"))
