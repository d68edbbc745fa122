"""Hold draws against a known mean, with a wrong one as the control."""

import numpy as np
import pandas as pd

from learnbayes.diagnostics.summary import summary_table


def assert_means(draws, right, wrong=None):
    """The means are within 4.5 Monte Carlo errors of `right`, and not of `wrong`."""
    table = summary_table(pd.DataFrame(np.asarray(draws, float)), [])

    def distance(target):
        return np.abs((table["mean"] - target) / table["mcse"]).max()

    assert distance(right) < 4.5
    assert distance(right + 0.25 * table["sd"] if wrong is None else wrong) > 4.5
