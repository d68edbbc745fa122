"""The Python twins of the helpers in files.R."""

import pandas as pd


def layout_of(d):
    def r_class(column):
        kinds = {"string": "character", "floating": "numeric", "boolean": "logical"}
        kind = pd.api.types.infer_dtype(column)
        return (kinds | {"categorical": "factor"}).get(kind, kind)

    numbered = d.index.equals(pd.RangeIndex(len(d)))
    return {
        "rows": [str(i + 1) for i in d.index] if numbered else list(d.index),
        "columns": list(d.columns),
        "classes": [r_class(column) for _, column in d.items()],
        "missing": d.isna().sum().tolist(),
        "values": {name: column.dropna().tolist() for name, column in d.items()},
    }
