"""Twins of the helpers in labs.R."""

import contextlib
import io
import re

import matplotlib.pyplot as plt

import learnbayes as lb
from learnbayes.course.demos.runner import script

SIMULATED = {
    "texting-posterior": r"= (\S+) simulated",
    "brute-force": r"draws: mean (\S+), 90% interval (\S+) to (\S+)",
    "fire-calls": r"mean (\S+), sd (\S+)\n.* mean (\S+), 90% interval (\S+) to (\S+)",
}


def prior_densities(priors, m):
    axes = lb.betabin(m=2, rng=0).plot_priors(priors, m)
    plt.close(axes[0].figure)
    return [(x[0], x[255], y.max()) for x, y in (ax.lines[0].get_data() for ax in axes)]


def demo_numbers(name):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        script(name).main()
    plt.close("all")
    return [float(text) for text in re.search(SIMULATED[name], printed.getvalue()).groups()]
