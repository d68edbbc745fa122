"""`compiled`, which runs a user's own function as machine code.

This package holds no statistics, and a student can skip it.

Numba does the compiling. What is here makes the result the same as Python's:

- `decorator` is the door, and the only file that is imported before Numba is needed.
- `reading_code` finds the globals that a function reads, and `describing_inputs` their values.
- `translating` makes the copy of the function that Numba compiles. `bytecode` puts into it the
  hooks of `call_state`, `python_arithmetic` and `unassigned`.
- `inner_densities`, `inner_draws` and `inner_vocabulary` are our functions as that copy sees them,
  and `labelled_types` are its Series, tables and named vectors.
- `machine_code` runs it. At anything unusual it undoes the call, and Python runs it instead.
"""

from learnbayes.rbase.compiled.decorator import compiled

__all__ = ["compiled"]
