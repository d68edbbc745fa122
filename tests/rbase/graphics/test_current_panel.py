"""Which panel a plot or an overlay lands on."""

import os
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.figure import Figure

import learnbayes as lb

OVERLAYS = {
    "lines": lambda: lb.lines([0, 90]),
    "points": lambda: lb.points(50, 50),
    "abline": lambda: lb.abline(h=50),
    "text": lambda: lb.text(1, 1, "a"),
    "legend": lambda: lb.legend("top", "a"),
    "segments": lambda: lb.segments(0, 0, 90, 90),
    "arrows": lambda: lb.arrows(0, 0, 90, 90),
    "polygon": lambda: lb.polygon([0, 90, 0]),
    "rect": lambda: lb.rect(0, 0, 90, 90),
    "rug": lambda: lb.rug(50),
    "axis": lambda: lb.axis(1, 50),
    "title": lambda: lb.title("a"),
    "mtext": lambda: lb.mtext("a"),
    "box": lb.box,
    "grid": lb.grid,
    "curve": lambda: lb.curve(np.exp, 0, 9, add=True),
    "plot": lambda: lb.plot([0, 90], add=True),
    "hist": lambda: lb.hist([0, 90], add=True),
    "barplot": lambda: lb.barplot([0, 90], add=True),
    "boxplot": lambda: lb.boxplot([0, 90], add=True),
    "matplot": lambda: lb.matplot([0, 90], add=True),
    "matlines": lambda: lb.matlines([0, 90]),
    "matpoints": lambda: lb.matpoints([0, 90]),
    "contour": lambda: lb.contour([0, 90], [0, 90], np.eye(2), add=True),
}


def small(**style):
    return lb.plot([1, 2], **style)


@pytest.mark.parametrize("overlay", OVERLAYS.values(), ids=OVERLAYS)
@pytest.mark.parametrize("make", [plt.figure, Figure])
def test_an_overlay_follows_ax_and_keeps_the_limits(overlay, make):
    small()
    top, bottom = make().subplots(2)
    small(ax=bottom)
    small(ax=top)
    assert overlay() is top
    assert [*top.get_xlim(), *top.get_ylim()] == pytest.approx([0.96, 2.04] * 2)


def test_an_overlay_follows_what_is_drawn_with_matplotlib():
    _, (top, middle, bottom) = plt.subplots(3)
    top.plot([1, 2])
    assert lb.abline(h=1) is top
    small(ax=bottom)
    plt.colorbar(middle.imshow(np.eye(2)))
    assert lb.abline(h=1) is lb.abline(h=2) is middle
    plt.sca(top)
    assert lb.abline(h=1) is top
    small(ax=Figure().add_subplot())
    plt.plot([1, 2])
    assert lb.abline(h=1) is top
    other = plt.figure().add_subplot()
    assert lb.abline(h=1) is other


def test_pyplot_follows_us():
    _, (top, _) = plt.subplots(2)
    assert small(ax=top) is plt.gca()


def test_a_closed_figure_takes_no_overlay():
    first, second = small(), small()
    plt.close(second.figure)
    assert lb.points(1, 1) is first
    plt.close(first.figure)
    with pytest.raises(ValueError, match="no plot to draw over"):
        lb.points(1, 1)
    assert lb.curve(np.sqrt, add=True) not in (first, second)


def test_a_closed_figure_is_not_mistaken_for_the_one_that_took_its_number():
    lb.par(mfrow=(1, 2))
    plt.close(small().figure)
    _, last = plt.figure(), plt.figure()
    assert (lb.par("mfrow"), plt.gcf()) == ((1, 1), last)


def test_a_cleared_panel_is_blank_and_one_of_type_n_is_not():
    ax = small(type="n")
    other = small()
    assert other is not ax
    other.clear()
    assert small() is other
    other.figure.clear()
    with pytest.raises(ValueError, match="no plot to draw over"):
        lb.points(1, 1)


@pytest.mark.parametrize(("way", "order"), [("mfrow", [0, 1, 2, 3, 4]), ("mfcol", [0, 3, 1, 4, 2])])
def test_panels_fill_in_order_and_none_is_spare(way, order):
    lb.par(**{way: (2, 3)})
    panels = [small() for _ in range(5)]
    assert [ax.get_subplotspec().num1 for ax in panels] == order
    assert panels[0].figure.axes == panels


def test_a_full_page_or_another_par_starts_a_page():
    lb.par(mfrow=(1, 2))
    figures = [small().figure for _ in range(3)]
    lb.par(mfrow=(1, 2))
    figures.append(small().figure)
    assert [figure.number for figure in figures] == [1, 1, 2, 3]


def test_settings_hold_until_they_are_put_back():
    everything = lb.par(no_readonly=True)
    old = lb.par(lwd=3, mfrow=[2, 1], mar=[1, 1, 1, 1], ask=True, pty="s")
    ax = small(type="l")
    assert (ax.lines[0].get_linewidth(), ax.get_box_aspect()) == (3, 1)
    assert lb.lines([1, 2], lwd=2).lines[1].get_linewidth() == 2
    lb.par(old)
    assert lb.par() == everything
    lb.par(everything)
    assert lb.hist([1, 2]).patches[0].get_facecolor()[0] > 0.5


@pytest.mark.parametrize("end", [lb.windows, plt.close])
def test_settings_end_with_the_window(end):
    lb.par(mfrow=(2, 2))
    small()
    end()
    assert small().get_subplotspec().get_geometry() == (1, 1, 0, 0)


def test_settings_made_after_a_figure_is_closed_hold():
    plt.close(small().figure)
    lb.par(mfrow=(1, 2))
    assert small().figure is small().figure


def test_new_lays_one_plot_over_the_last():
    under = small()
    lb.par(new=True)
    over = lb.plot([10, 20])
    assert (over.figure, over.get_subplotspec()) == (under.figure, under.get_subplotspec())
    assert small().figure is not under.figure


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"mfrow": 2}, "mfrow must have length 2"),
        ({"mfrow": (0, 1)}, "mfrow must be a whole number"),
        ({"mfcol": (1, 10**6)}, "50 columns at most"),
        ({"rows": 2}, "'rows' is not a setting of par"),
        ({"lty": "wavy"}, "lty must be"),
    ],
)
def test_a_refused_par_changes_nothing(settings, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lb.par(lwd=5, **settings)
    assert lb.par("lwd") == 1


def test_a_notebook_shows_the_figure_alone_once_in_each_cell_that_draws_on_it(monkeypatch):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    pytest.importorskip("ipykernel")
    monkeypatch.delenv("MPLBACKEND", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(Path(lb.__file__).parents[1]), prepend=os.pathsep)
    pictures = {
        "import matplotlib.pyplot as plt; from learnbayes import *": 0,
        "own, = plt.plot([1, 2]); plt.show()": 1,
        "assert abline(h=1.5) is own.axes": 1,
        "first = plot([1, 2])": 1,
        "assert lines([2, 1]) is first; points(1, 1); legend('top', 'a')": 1,
        "x = 1": 0,
        "second = hist([1, 2]); lines([1, 1], ax=first)": 2,
        "assert abline(v=1) is first": 1,
        "par(mfrow=(1, 2))": 0,
        "left = plot([1, 2])": 1,
        "right = plot([1, 2]); assert right.figure is left.figure": 1,
        "assert curve(abs, add=True) is right": 1,
        "third = plot([1, 2]); assert third.figure is not left.figure": 1,
        "plt.close(plot([1, 2]).figure); assert par('mfrow') == (1, 1)": 0,
        "hist([1, 2])": 1,
        "pairs(cbind([1, 2], [3, 4]))": 1,
        "plot(mcmc(rnorm(20)))": 1,
        "[plot([1, n]) for n in (2, 3)]": 2,
    }
    with_text = ["par('mfrow')", "par()", "c(1, 2)", "[1]", "plt.subplots()[1]"]
    pictures |= dict.fromkeys(with_text, 0) | {"plt.subplots()[1]": 1}
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, pictures)))
    # Without this, matplotlib 3.8 does not show even its own first figure in its cell.
    nbclient.execute(notebook, extra_arguments=["--matplotlib=inline"])
    shown = [sum("image/png" in out.get("data", ()) for out in c.outputs) for c in notebook.cells]
    assert shown == list(pictures.values())
    kinds = {cell.source: {out.output_type for out in cell.outputs} for cell in notebook.cells}
    assert [source for source in kinds if kinds[source] - {"display_data"}] == with_text
