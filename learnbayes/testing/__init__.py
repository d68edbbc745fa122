"""Prove that a Python script gives the results of the R script that it came from.

`capture` records what an R script prints, plots and leaves in a golden file. `compare` holds a
Python script against that file, and `assert_matches_r` a single value.
`learnbayes.testing.strategies` makes valid inputs for property tests.

For a maintainer, the parts are:

- running and recording: `r_script` with ``record_r/``, and `python_script` with `record_python`;
- the records: `golden` for R and `run` for Python, both in terms of `values`;
- the four checks, which `verdict` calls: `check_variables`, `check_printed`, `check_plots` and
  `check_stream`;
- two values side by side: `matching`, `closeness`, `causes` and `known_differences`;
- printed output: `words` splits text, `expected` and `observed` list what each side shows,
  `aligning` finds one in the other, `coincidences` and `wording` catch what would slip through
  that, and `explaining` says what Python shows instead.
"""

from learnbayes.testing.r_script import ScriptError, capture
from learnbayes.testing.verdict import Comparison, assert_matches_r, compare

__all__ = ["Comparison", "ScriptError", "assert_matches_r", "capture", "compare"]
