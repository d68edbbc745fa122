"""Put fresh random inputs to live R and to learnbayes, and list every disagreement."""

import argparse
import json
import secrets
import sys
import warnings

from oracle.live import TOPICS, run_section
from oracle.records import Record


def disagreement(record):
    if "error" in record.fields:
        return f"R fails with: {record.fields['error']}"
    try:
        record.check()
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=", ".join(TOPICS))
    parser.add_argument("--rounds", type=int, default=50, help="inputs for each function")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--only", default=".", help="a regular expression for R's function names")
    options = parser.parse_args()
    warnings.simplefilter("error", RuntimeWarning)
    total, functions, failed = 0, set(), 0
    for topic in options.topics or TOPICS:
        cases = run_section(topic, "random", options.seed, options.rounds, options.only)["cases"]
        total += len(cases)
        functions |= {case["fn"] for case in cases}
        for case in cases:
            if problem := disagreement(Record(topic, case)):
                failed += 1
                call = {key: case[key] for key in ("args", "kwargs", "seed") if key in case}
                print(f"{case['fn']}: {problem[:300]}\n  {json.dumps(call)[:600]}")
    print(f"Seed {options.seed}: {failed} of {total} calls to {len(functions)} functions disagree.")
    sys.exit(1 if failed or not total else 0)


if __name__ == "__main__":
    main()
