"""Twins of the helpers in figures.R: they read what was drawn from the Axes."""

import numpy as np
from matplotlib.colors import same_color
from matplotlib.figure import Figure

import learnbayes as lb

LINE_TYPES = {"-": 1, "--": 2, ":": 3}


def colour_name(colour):
    return next(name for name in ("red", "green", "blue") if same_color(colour, name))


def triplot_drawn(*args, **kwargs):
    lines = lb.triplot(*args, **kwargs, ax=Figure().add_subplot()).lines
    return {"p": lines[0].get_xdata()} | {
        line.get_label(): {
            "y": line.get_ydata(),
            "lty": LINE_TYPES[line.get_linestyle()],
            "col": colour_name(line.get_color()),
        }
        for line in lines
    }


def predplot_drawn(*args, **kwargs):
    ax = lb.predplot(*args, **kwargs, ax=Figure().add_subplot())
    spikes, mark = ax.collections
    x, y = np.array(spikes.get_segments())[:, 1].T
    return {
        "spikes": {"x": x, "y": y, "col": colour_name(spikes.get_color()[0])},
        "mark": {
            "x": mark.get_offsets()[0, 0],
            "y": mark.get_offsets()[0, 1],
            "col": colour_name(mark.get_facecolor()[0]),
        },
    }
