"""Prove that a Python script gives the numbers of the R script that it came from.

`capture` records an R script's variables in a golden file. `compare` holds a Python script against
that file, and `assert_matches_r` a single value. `learnbayes.testing.strategies` makes valid inputs
for property tests.
"""

from learnbayes.testing.r_script import ScriptError, capture
from learnbayes.testing.verdict import Comparison, assert_matches_r, compare

__all__ = ["Comparison", "ScriptError", "assert_matches_r", "capture", "compare"]
