"""Run real R and write reference_outputs/ and the data sets, or check the committed ones."""

import argparse
import json
import math
import sys
import tempfile
from pathlib import Path

from learnbayes import testing
from learnbayes.testing.closeness import APPROXIMATE_RTOL
from oracle.live import HERE, TOPICS, rscript, run_section

ROOT = HERE.parents[1]
TABLES = Path("learnbayes/datasets/tables")
PAIRS = ROOT / "tests/testing/pairs"
EVERYTHING = [*TOPICS, "pairs"]


def layout(document):
    """R's JSON with one record a line, and each double in its shortest exact spelling."""

    def entry(value):
        if not (isinstance(value, list) and value):
            return json.dumps(value)
        return "[\n" + ",\n".join(f"  {json.dumps(record)}" for record in value) + "\n ]"

    return "{\n" + ",\n".join(f' "{k}": {entry(v)}' for k, v in document.items()) + "\n}\n"


def capture(root, topics):
    """Write the files under `root`, and return their relative paths."""
    written = []
    for topic in (topic for topic in topics if topic != "pairs"):
        document = run_section(topic, "reference")
        print(f"{topic}: {document['case_count']} cases, {len(document['faults'])} faults of R")
        path = Path("reference_outputs", f"{topic}.json")
        (root / path).parent.mkdir(exist_ok=True)
        (root / path).write_text(layout(document), encoding="utf-8")
        written.append(path)
    if "datasets" in topics:
        (root / TABLES).mkdir(parents=True, exist_ok=True)
        rscript(HERE / "export_tables.R", root / TABLES)
        written += [path.relative_to(root) for path in (root / TABLES).glob("*.csv")]
    if "pairs" in topics:
        (root / "reference_outputs/pairs").mkdir(parents=True, exist_ok=True)
        for script in sorted(PAIRS.glob("*.R")):
            path = Path("reference_outputs/pairs", f"{script.stem}.golden.json")
            testing.capture(script, root / path, cwd=PAIRS)
            written.append(path)
    return written


def same(kept, fresh, rtol=1e-9, atol=0.0):
    """Equal within each record's own tolerance: R's last digits vary with the processor."""
    if isinstance(kept, dict) and isinstance(fresh, dict):
        if "format" in fresh:  # a script may leave rounding noise about zero
            atol = 1e-12
        if fresh.get("approximate") is True:  # a golden file's variable that is built on laplace
            rtol = atol = APPROXIMATE_RTOL
        rtol, atol = max(rtol, fresh.get("rtol", 0)), fresh.get("atol", atol)
        return kept.keys() == fresh.keys() and all(
            kept[key] == fresh[key]
            if key in ("rtol", "atol")
            else same(kept[key], fresh[key], rtol, atol)
            for key in kept
        )
    if isinstance(kept, list) and isinstance(fresh, list):
        pairs = zip(kept, fresh, strict=False)
        return len(kept) == len(fresh) and all(same(a, b, rtol, atol) for a, b in pairs)
    if isinstance(kept, int | float) and isinstance(fresh, int | float):
        return math.isclose(kept, fresh, rel_tol=rtol, abs_tol=atol)
    return kept == fresh


def content(path):
    if not path.exists():
        return None
    text = path.read_text(encoding="utf-8")
    if path.suffix != ".json":
        return text
    document = json.loads(text)
    document["r_version"] = document["r_version"].rpartition(".")[0]  # any patch release will do
    # What R returns when it fails is rounding noise, so only the calls are held.
    for fault in document.get("faults", []):
        fault.pop("expect", None)
        fault.pop("error", None)
    return document


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=", ".join(EVERYTHING))
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    options = parser.parse_args()
    if not options.check:
        capture(ROOT, options.topics or EVERYTHING)
        return
    with tempfile.TemporaryDirectory() as folder:
        paths = set(capture(Path(folder), options.topics or EVERYTHING))
        if not options.topics:
            paths |= {path.relative_to(ROOT) for path in ROOT.glob("reference_outputs/**/*.*")}
        stale = [str(p) for p in paths if not same(content(ROOT / p), content(folder / p))]
    if stale:
        sys.exit(f"These differ from a fresh run of R: {', '.join(sorted(stale))}")
    print(f"All {len(paths)} files agree with a fresh run of R.")


if __name__ == "__main__":
    main()
