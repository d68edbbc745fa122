"""Find the C functions behind scipy.special and scipy.linalg, which compiled code can call.

SciPy offers them to Cython, and the only list of them is Cython's ``__pyx_capi__``. An entry counts
only if its C signature reads exactly as expected. Code that needs any other stays in Python.
"""

import functools

import numpy as np
from scipy import special
from scipy.special import cython_special


@functools.cache
def special_functions() -> dict[np.ufunc, str]:
    """Each function of up to three real numbers, and the name of its entry in `cython_special`."""
    found = {}
    for entry, capsule in getattr(cython_special, "__pyx_capi__", {}).items():
        name = entry.removeprefix("__pyx_fuse_").lstrip("0123456789_")
        ufunc = getattr(special, name, None)
        if not isinstance(ufunc, np.ufunc) or ufunc.nin > 3 or hasattr(np, name):
            continue
        if '"double (' + "double, " * ufunc.nin + "int __pyx_skip" in repr(capsule):
            found[ufunc] = entry
    return found


def lapack_routine(name: str) -> int | None:
    """The number of pointers that a routine of SciPy's LAPACK takes, if its integers are C's."""
    from scipy.linalg import cython_lapack

    signature = repr(getattr(cython_lapack, "__pyx_capi__", {}).get(name))
    return signature.count("*") if signature.count(", int *)") == 1 else None
