"""Everything that knows of Numba. It holds no statistics, and a student can skip it.

Built-in loops are Python that Numba can compile as it stands. `registry` has their marks,
`starting` decides when to compile, `machine_code` has Numba do so (one thread at a time:
`locking`) and links SciPy's and NumPy's C functions in (`linking`), and `cache` keeps the result.

A *pass* is one iteration of a loop, and a *kernel* is the function that we write for Numba to
compile. A kernel *hands back* a pass that it cannot run, and Python runs that pass instead.

A user's function could be anything, and Numba often differs from Python in silence. So we translate
only what is known to agree, into a kernel that Numba cannot mistake, and leave the rest to Python:

1. `decorator` and `lifting` rewrite the function so that its loops can give passes away, and
   `liveness` finds the variables that a pass leaves for later.
2. `running`, or `log_densities` for a log posterior, times the first passes, and `deciding` says
   whether the rest are worth compiling.
3. `kernels` has the `translator` write the kernel. That works through `statements` and
   `expressions`, knowing the type of everything (`values`, `tags`, `dimnames`), and noting the
   `inputs` that the loop reads. `numbers`, `arrays`, `indexing` and `containers` write the code for
   each operation, through the one `Writer` of `writing`. The code for a call comes from `rules`,
   from `distributions`, or from an overload (see `overloading`).
4. `batches` runs the kernel, and undoes a pass that it cannot make.
"""
