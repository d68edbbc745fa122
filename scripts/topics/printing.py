"""The Python twin of the function in printing.R."""

import numpy as np
import pandas as pd

from learnbayes._core.printing import r_text


def as_printed(x):
    # JSON does not tell 1 from 1.0.
    if isinstance(x, pd.Series):
        return r_text(pd.Series(x.to_numpy(float), x.index.astype(float))).splitlines()
    return r_text(np.asarray(x, dtype=float)).splitlines()
