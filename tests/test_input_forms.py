"""Every function gives the same result however its input is held, and leaves the input alone.

R's cases are replayed with their vectors, matrices, labels and lists in other forms.
"""

import copy
from collections.abc import Mapping

import numpy as np
import pandas as pd
import pytest

import learnbayes as lb
from oracle.live import TOPICS
from oracle.records import Record, python_name, reference_file


def read_only_and_strided(x):
    view = np.repeat(x.astype(float), 2, axis=-1)[..., ::2]
    view.flags.writeable = False
    return view


def narrowest(x):
    """The smallest type that holds the values exactly."""
    with np.errstate(all="ignore"):
        exact = (t for t in (np.uint8, np.int16, np.float32, float) if (x.astype(t) == x).all())
        return x.astype(next(exact, float))


def as_range(x):
    steps = set(np.diff(x).tolist()) if x.dtype.kind == "i" else ()
    return range(x[0], x[-1] + 1, *steps) if len(steps) == 1 and min(steps) > 0 else x


def oddly_indexed(x):
    index = np.random.default_rng(int(np.sum(np.isfinite(x) & (x > 0)))).permutation(len(x)) + 7
    return pd.Series(x, index) if x.ndim == 1 else pd.DataFrame(x, index)


def nullable(x):
    return oddly_indexed(x).astype("Int64" if x.dtype.kind == "i" else "Float64")


def vectors_only(change):
    return lambda x: change(x) if x.ndim == 1 else x


ARRAY_FORMS = {
    "list": lambda x: x.tolist(),
    "tuple": lambda x: tuple(map(tuple, x.tolist())) if x.ndim == 2 else tuple(x.tolist()),
    "range": vectors_only(as_range),
    "float": lambda x: x.astype(float, order="F"),
    "narrow": narrowest,
    "strided": read_only_and_strided,
    "pandas": oddly_indexed,
    "nullable": nullable,
    "column": vectors_only(lambda x: x[:, np.newaxis]),
    "row": vectors_only(lambda x: x[np.newaxis]),
}


def recast(value, form):
    if isinstance(value, lb.Mcmc):  # another form would lose its iterations
        return value
    if isinstance(value, np.ndarray) and value.dtype.kind in "if" and value.size:
        return ARRAY_FORMS.get(form, np.asarray)(value)
    if type(value) is dict:
        respell = python_name if form == "spelling" else str
        return {respell(key): recast(item, form) for key, item in value.items()}
    if isinstance(value, pd.Series | pd.DataFrame) and form == "nullable":
        return value.convert_dtypes()
    if isinstance(value, pd.Series) and form == "spelling":
        return value.set_axis(value.index.astype(str))
    if type(value) in (int, float) and form in ("narrow", "float"):
        return ARRAY_FORMS[form](np.array(value))[()] if abs(value) < 2**53 else value
    return value


def is_numeric_table(x):
    return isinstance(x, pd.DataFrame) and all(dtype.kind in "if" for dtype in x.dtypes)


def numbers_in(result):
    parts = result.values() if isinstance(result, Mapping) else [result]
    parts = [part.astype(float) if is_numeric_table(part) else part for part in parts]
    arrays = [np.asarray(part).ravel() for part in parts if part is not None]
    return np.concatenate([[], *(a.astype(float) for a in arrays if a.dtype.kind in "biuf")])


# These read a matrix as one vector, where a DataFrame would be several variables.
READ_AS_ONE_VECTOR = {"sample", "quantile", "sd", "length", "as.character", "seq_along"}
READ_AS_ONE_VECTOR |= {"rpois", "jitter", "rdirichlet", "discrete.bayes"}


def is_matrix(encoded):
    return isinstance(encoded, list) and any(isinstance(row, list) for row in encoded)


def is_suitable(case):
    """Our own function, not handing its input on to a user's."""
    arguments = [*case["args"], *case.get("kwargs", {}).values()]
    if case["fn"] in READ_AS_ONE_VECTOR and any(map(is_matrix, arguments)):
        return False
    return python_name(case["fn"]) in lb.__all__ and '"own' not in str(case).replace("'", '"')


def examples():
    """For each function, the first of its cases with the most arrays."""
    chosen = {}
    for topic in TOPICS:
        for case in filter(is_suitable, reference_file(topic)["cases"]):
            arrays = str([case["args"], case.get("kwargs")]).replace("], [", "").count("[")
            if arrays > chosen.get(case["fn"], (0,))[0] and "NaN" not in str(case["expect"]):
                chosen[case["fn"]] = arrays, Record(topic, case)
    return {name: record for name, (_, record) in chosen.items()}


EXAMPLES = examples()
# Here the shape of the input has a meaning of its own.
SHAPED = {"cbind", "var", "crossprod", "discrete.bayes.2"}


@pytest.mark.parametrize("form", [*ARRAY_FORMS, "spelling"])
@pytest.mark.parametrize("name", EXAMPLES)
def test_same_result_in_any_form(name, form):
    if name in SHAPED and form == "row":
        form = "column"
    record = EXAMPLES[name]
    args, kwargs = record.arguments()
    expected = numbers_in(record.replay())
    given = [recast(arg, form) for arg in args], {k: recast(v, form) for k, v in kwargs.items()}
    before = copy.deepcopy(given)
    np.testing.assert_allclose(numbers_in(record.replay(given)), expected, rtol=1e-9)
    with np.printoptions(threshold=10**6, precision=17):
        assert str(given) == str(before)
