"""Twins of the helpers in base.R."""

import numpy as np
from matplotlib.figure import Figure

import learnbayes as lb

estimate = lb.density


def estimate_printed(x):
    return [line.rstrip() for line in str(lb.density(x)).split("\n")]


def curve_drawn(f, *args, **kwargs):
    x, y = lb.curve(f, *args, **kwargs, ax=Figure().add_subplot()).lines[0].get_data()
    return {"x": x, "y": y}


def bump(x):
    return x**2 * np.exp(-x)
