"""Named values, and results that hold them. Run as a script, this pickles them to a file.

named-values-0.2.0.pickle was written so by that release (commit 270ed92), with NumPy 2.0.0 and
pandas 2.2.2. It must never be written again.
"""

import pickle
import sys
from pathlib import Path

import pandas as pd

import learnbayes as lb


def named_values():
    lb.set_seed(1)
    students, deaths = lb.data("studentdata"), lb.data("cancermortality")
    start, y = {"logit_eta": -7, "log_k": 6}, [4.0, 6, 5, 9, 7]
    fit = lb.laplace(lb.betabinexch, start, deaths)
    X = lb.cbind(one=1, x=[1, 3, 2, 5, 4])
    inexact = pd.Series([0.5, 0.5], [0.1 + 0.2, 0.7])
    stream = lb.RStream(7, sample_kind="Rounding")
    lb.rnorm(700, rng=stream)
    return {
        "vector": lb.c(mu=70, sigma=3),
        "text": lb.c(first="a", second="b"),
        "quantiles": lb.quantile(y, [0.1, 0.9]),
        "prior": lb.setNames([0.25, 0.75], [0.1, 0.1 + 0.2]),
        "counts": lb.table([3, 1, 3]),
        "two-way": lb.table(students["Gender"], students["Drink"]),
        "means": lb.tapply(y, [1, 2, 1, 2, 2], sum),
        "columns": X,
        "rows": lb.rbind(low=[1, 2], high=[3, 4.5]),
        "titled": lb.dimnames([[1, 2], [3, 4]], value={"r": ["a", "b"], "s": [0.1, 0.2]}),
        "mode": fit.mode,
        "draws": lb.gibbs(lb.betabinexch, start, 5, [0.6, 2.5], deaths).par,
        "summary": lb.summary(students["Haircut"]),
        "summaries": lb.summary(students[["Height", "Gender"]]),
        "fit": fit,
        "regression": lb.blinreg(y, X, 5),
        "one parameter": lb.rwmetrop(lambda x: -x @ x, {"var": 1, "scale": 1}, 0, 5),
        "inexact": lb.discrete_bayes(lb.dbinom, inexact, 1, size=1),
        "as text": lb.discrete_bayes(lb.dbinom, {"0.3": 1, "0.7": 1}, 1, size=1),
        "grid": lb.discrete_bayes_2(lb.dnorm, lb.prior_two_parameters([5, 6], [1.5, 2.5]), y),
        "test": lb.chisq_test(students["Gender"], students["Drink"]),
        "optimum": lb.optim(start, lambda x: x @ x),
        "minimum": lb.optimize(abs, [-1, 2]),
        "integral": lb.integrate(lb.dnorm, 0, 1),
        "stream": stream,
    }


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(pickle.dumps(named_values()))
