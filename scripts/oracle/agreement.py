"""Unpack the tags of a record, and hold each array in it to the comparison that users get."""

import numpy as np
import pandas as pd

from learnbayes import NamedArray
from learnbayes.testing.closeness import mismatch

NON_FINITE = {"NaN": np.nan, "Inf": np.inf, "-Inf": -np.inf}


def spell_out(value):
    """Nested lists with the numbers that JSON cannot hold put back."""
    if isinstance(value, list):
        return [spell_out(item) for item in value]
    return NON_FINITE.get(value, value) if isinstance(value, str) else value


def assert_agrees(got, want, rtol=1e-9, atol=0.0, where="result"):
    """Axes of length one are ignored, as R drops them freely. Labels count where we keep them."""

    def part(got, want, name):
        assert_agrees(got, want, rtol, atol, f"{where}{name}")

    match want:
        case None:
            assert got is None, f"{where}: expected None, got {got}"
        case {"$size": size}:
            flat = np.asarray(got, dtype=float).ravel()
            assert flat.size == size, f"{where}: {flat.size} values, expected {size}"
            part(flat[:6], want["$first"], " (start)")
            part(flat[-6:], want["$last"], " (end)")
            finite = np.where(np.isfinite(flat), np.abs(flat), 0)
            checksum = np.mean(finite * (np.arange(1, size + 1) / size))
            part(checksum, want["$checksum"], " (checksum)")
        case {"$series": values} | {"$frame": values}:
            part(got, values, "")
            # R's blinreg puts an X before the name of each column of beta.
            if isinstance(got, NamedArray) and any(got.dimnames) and where != "result$beta":
                got = got.to_pandas()
            if isinstance(got, pd.Series | pd.DataFrame) and "$index" in want:
                part(got.index, want["$index"], " (labels)")
            if isinstance(got, pd.DataFrame) and "$columns" in want:
                part(got.columns, want["$columns"], " (columns)")
        case {"$list": items}:
            assert len(got) == len(items), f"{where}: {len(got)} items, expected {len(items)}"
            for i, item in enumerate(items):
                part(got[i], item, f"[{i}]")
        case dict():
            for key, item in want.items():
                assert key in got, f"{where}: no field {key}"
                part(got[key], item, f"${key}")
        case _:
            want = np.array(spell_out(want))
            kind = str if want.dtype.kind == "U" else float
            problem = mismatch(np.asarray(got, dtype=kind), want.astype(kind), rtol, atol)
            assert problem is None, f"{where}: {problem}"
