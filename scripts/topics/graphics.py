"""Twins of the helpers in graphics.R."""

import numpy as np
from matplotlib.figure import Figure

import learnbayes as lb


def boxes(*args, **kwargs):
    found = lb.boxplot(*args, **kwargs, plot=False)
    return {name: found[name] for name in ("stats", "n", "conf", "out", "group")}


def boxes_by(y, g):
    return lb.boxplot("y ~ g", {"y": y, "g": g}, plot=False)


def cells(x, **kwargs):
    return lb.hist(x, **kwargs, plot=False)


def middles(*args, **kwargs):
    return lb.barplot(*args, **kwargs, plot=False)


def frame_of(kind, *args, **kwargs):
    ax = getattr(lb, kind)(*args, **kwargs, ax=Figure((9, 7)).add_subplot())
    lb.points(1e6, 1e6)
    return {"usr": lb.par("usr"), "x": ax.get_xticks(), "y": ax.get_yticks()}


def limits_of(*args, **kwargs):
    return frame_of(*args, **kwargs)["usr"]


def added_range(*args, **kwargs):
    lb.plot(*args, **kwargs, ax=Figure().add_subplot())
    return lb.curve(np.positive, add=True).lines[0].get_xdata()[[0, -1]]
