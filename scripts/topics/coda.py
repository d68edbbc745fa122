"""The Python twins of the helpers in coda.R."""

import matplotlib.pyplot as plt
import numpy as np

import learnbayes as lb


def summary_of(x, **options):
    return x.summary(**options)


def window_of(x, **options):
    kept = lb.window(x, **options)
    return {"draws": kept.ravel("F"), "start": kept.start, "end": kept.end, "thin": kept.thin}


def _text(value):
    return "\n".join(line.rstrip() for line in f"{value}\n".splitlines())


def autocorr(x, *args, **options):
    found = lb.autocorr(x, *args, **options)
    return {"dim": found.shape, "values": found.ravel("F"), "text": _text(found)}


def acf(x, *args, **options):
    found = lb.acf(x, *args, **options, plot=False)
    flat = {"acf": found.acf.ravel("F"), "lag": found.lag.ravel("F")}
    return {"dim": found.acf.shape, **flat, "n": found.n_used, "text": _text(found)}


def _drawn(plotter, spikes=False):
    def draw(x, **options):
        axes = np.ravel(plotter(x, **options))
        points = [
            line.get_xydata() for ax in axes for line in ax.lines if len(line.get_xdata()) > 2
        ]
        if spikes:
            points = [np.array(ax.collections[0].get_segments())[:, 1] for ax in axes]
        plt.close("all")
        return {
            "main": [ax.get_title() for ax in axes],
            "xlab": [ax.get_xlabel() for ax in axes],
            "ylab": [ax.get_ylabel() for ax in axes],
            "x": [p[:, 0] for p in points],
            "y": [p[:, 1] for p in points],
        }

    return draw


traceplot_drawn = _drawn(lb.traceplot)
densplot_drawn = _drawn(lb.densplot)
plot_drawn = _drawn(lb.plot)
autocorr_plot_drawn = _drawn(lb.autocorr_plot, spikes=True)
