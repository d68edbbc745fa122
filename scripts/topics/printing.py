"""The Python twins of the functions in printing.R."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import learnbayes as lb
from learnbayes._core.printing import r_text


def as_printed(x):
    # JSON does not tell 1 from 1.0.
    if isinstance(x, pd.Series):
        return r_text(pd.Series(x.to_numpy(float), x.index.astype(float))).splitlines()
    return r_text(np.asarray(x, dtype=float)).splitlines()


def printed_with_names(x, rows, columns, titles=None):
    names = [rows, columns] if titles is None else dict(zip(titles, [rows, columns], strict=True))
    return str(lb.dimnames(x, value=names)).splitlines()


def bird_regression():
    birdextinct = lb.data("birdextinct")
    fit = lb.lm("log(time) ~ nesting + size + status", data=birdextinct, x=True, y=True)
    draws = lb.blinreg(fit.y, fit.x, 5000)
    lb.windows()
    lb.par(mfrow=lb.c(2, 2))
    for j in range(1, 4):
        page = lb.hist(draws.beta[:, j], main=lb.paste("beta", j)).figure
    panels = [ax for ax in page.axes if ax.get_visible() and ax.axison]
    plt.close(page)
    new = lb.rbind(lb.c(1, 4, 0, 0), lb.c(1, 4, 1, 0))
    return {
        "quantiles": str(lb.apply(draws.beta, 2, lb.quantile, lb.c(0.05, 0.5, 0.95))).splitlines(),
        "summary": str(lb.summary(lb.blinregexpected(new, draws)[:, 0])).splitlines(),
        "titles": [ax.get_title() for ax in panels],
        "bars": [bar.get_height() for ax in panels for bar in ax.patches],
        "edges": [bar.get_x() for ax in panels for bar in ax.patches],
    }
