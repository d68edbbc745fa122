"""Prove that a Python script gives the results of the R script that it came from.

`capture` records in a golden file what an R script prints, plots and leaves in its variables.
`compare` checks a Python script against that file, and `assert_matches_r` checks a single value.
`learnbayes.testing.strategies` makes valid inputs for property tests.

To read the code, start at `compare` in verdict.py. It takes three steps:

1. r_script.py runs R with the recorders in record_r/. The record is a `Golden` (golden.py).
2. python_script.py runs Python with those in record_python/. The record is a `Run` (run.py).
   Both records hold their values in one form (values.py).
3. check_variables.py, check_printed.py, check_plots.py and check_stream.py compare the two
   records, and each gives a list of `Finding` (findings.py).

The checks share the rules for two values: matching.py takes them apart, pairing.py says which part
goes with which, and closeness.py whether their numbers agree. Where they do not, likely_slips.py
and known_differences.py suggest a cause. Printed output needs the most work, and has printed/.

Throughout, `r` is what R gave, and `ours` is what the Python script gave.
"""

from learnbayes.testing.processes import ScriptError
from learnbayes.testing.r_script import capture
from learnbayes.testing.verdict import Comparison, assert_matches_r, compare

__all__ = ["Comparison", "ScriptError", "assert_matches_r", "capture", "compare"]
