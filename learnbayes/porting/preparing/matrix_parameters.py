"""Find the parameters that are given a data frame, but use it only as a matrix."""

import math
from dataclasses import replace

from learnbayes.porting.kinds import Kind, SeenValue
from learnbayes.porting.scopes import Scope


def read_frames_as_matrices(scope: Scope) -> None:
    """Treat a parameter as a matrix if it gets tables of numbers, and reads them as ``d[i, j]``.

    Then it takes a matrix too, as in R, and a log posterior does not wait for pandas at each call.
    """
    body = scope.function.walk() if scope.function else ()
    cells = {n.args[0] for n in body if n.calls("[") and len(n.args) == 3 and n.kind.numeric}
    for name in scope.parameters:
        reads = scope.reads.get(name, [])
        types = {type for read in reads for s in read.kind.seen for type in s.column_types}
        if (
            types
            and types <= {"double", "integer"}
            and cells.issuperset(reads)
            and not scope.bindings.get(name)
        ):
            scope.matrices.add(name)
            for read in reads:
                read.kind = Kind(tuple(_as_matrix(one) for one in read.kind.seen))


def _as_matrix(frame: SeenValue) -> SeenValue:
    return replace(frame, type="double", length=math.prod(frame.dim), classes=(), column_types=())
