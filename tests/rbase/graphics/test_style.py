import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from learnbayes.rbase.graphics.lines import xy
from learnbayes.rbase.graphics.pens import colours

X = np.array([1.0, 2.0, 4.0])


def line(**style):
    return xy(X, X**2, "l", **style)


def test_a_plot_takes_the_current_axes_while_it_is_blank():
    _, ax = plt.subplots()
    assert line() is ax


def test_a_second_plot_opens_a_figure_and_leaves_the_first_whole():
    first = line(main="first")
    second = line(main="second")
    assert second is plt.gca()
    assert second.figure is not first.figure
    assert (first.get_title(), len(first.lines)) == ("first", 1)


def test_add_overlays_and_keeps_the_labels_and_limits():
    ax = line(main="kept", xlab="a", xlim=(0, 9))
    assert line(add=True, main="other", xlab="b", xlim=(0, 1)) is ax
    assert (ax.get_title(), ax.get_xlabel(), ax.get_xlim()) == ("kept", "a", (0, 9))
    assert len(ax.lines) == 2


def test_add_with_nothing_to_add_to_starts_a_plot():
    assert line(add=True, main="new").get_title() == "new"


def test_a_given_axes_is_used_whatever_it_holds_and_pyplot_is_left_alone():
    ax = Figure().add_subplot()
    before = dict(plt.rcParams)
    assert line(ax=ax) is line(ax=ax) is ax
    assert plt.get_fignums() == []
    assert dict(plt.rcParams) == before


def test_options_reach_the_line_and_the_axes():
    ax = line(ylab="y", ylim=[20, 0], col=2, lwd=3, lty="dotted", label="mine", main=None)
    (drawn,) = ax.lines
    assert (ax.get_ylabel(), ax.get_ylim(), ax.get_title()) == ("y", (20, 0), "")
    assert (to_hex(drawn.get_color()), drawn.get_linewidth()) == ("#df536b", 3)
    assert (drawn.get_linestyle(), drawn.get_label()) == (":", "mine")


@pytest.mark.parametrize(
    ("lty", "expected"), [(1, "-"), (2, "--"), (3.0, ":"), (4, "-."), (8, "--")]
)
def test_line_types_by_number(lty, expected):
    assert line(lty=lty).lines[0].get_linestyle() == expected


@pytest.mark.parametrize(
    ("col", "expected"),
    [
        (1, "#000000"),
        ("3", "#61d04f"),
        (np.int32(12), "#2297e6"),
        ("grey80", "#cccccc"),
        ("red3", "#cd0000"),
        ("green4", "#008c00"),
        ("Light Blue", "#add8e6"),
        ((1, 0.5, 0), "#ff8000"),
    ],
)
def test_colours(col, expected):
    assert [to_hex(colour) for colour in colours(col)] == [expected]


@pytest.mark.parametrize(
    ("style", "message"),
    [
        ({"pch": 19}, "'pch' is not a plot option; the options are main"),
        ({"col": "nocolour"}, "col must be a colour .* 'nocolour'"),
        ({"col": -1}, "col must be a whole number"),
        ({"lty": "wavy"}, "lty must be 0 to 6 .* 'wavy'"),
        ({"lwd": -1}, "lwd must be"),
        ({"xlim": [1, 2, 3]}, "xlim must have length 2"),
        ({"ax": [1, 2]}, "ax must be one matplotlib Axes"),
    ],
)
def test_a_bad_option_is_refused_before_a_figure_opens(style, message):
    with pytest.raises((TypeError, ValueError), match=message):
        line(**style)
    assert plt.get_fignums() == []
