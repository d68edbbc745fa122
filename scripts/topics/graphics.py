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


def fit_drawn(formula, data, which, family=None):
    if family is None:
        fit = lb.lm(formula, data, weights="w")
    else:
        fit = lb.glm(formula, family, data, weights="w")
    ax = lb.plot(fit, which, ax=Figure().add_subplot())
    marks = ax.collections[0]
    points = np.array(marks.get_segments())[:, 1] if which == 4 else np.array(marks.get_offsets())
    return {"points": points, "smooth": ax.lines[0].get_xydata() if which in (1, 3, 5) else 0}


def boxes_of(formula, data, **kwargs):
    return lb.boxplot(formula, data, **kwargs, plot=False)


def contour_sizes(z, levels):
    ax = lb.contour(z, levels=levels, drawlabels=False, ax=Figure().add_subplot())
    return [sum(map(len, lines)) for lines in ax.collections[0].allsegs]
