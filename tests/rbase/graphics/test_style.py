import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import learnbayes as lb
from learnbayes.rbase.graphics.colours import colours
from learnbayes.rbase.graphics.lines import xy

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
    assert (ax.get_title(), ax.get_xlabel(), ax.get_xlim()) == ("kept", "a", (-0.36, 9.36))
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
    assert (ax.get_ylabel(), ax.get_ylim(), ax.get_title()) == ("y", (20.8, -0.8), "")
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
        ({"color": 2}, "'color' is not a plot option; the options are main"),
        ({"pch": 27}, "pch must be 0 to 25"),
        ({"log": True}, "log must be one of"),
        ({"log": "x", "xlim": (0, 1)}, "xlim must be positive on a log scale"),
        ({"xaxp": (0, 1, 0)}, "steps in xaxp"),
        ({"border": "nocolour"}, "border must be a colour"),
        ({"cex_lab": 0}, "cex_lab must be positive"),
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


def test_lines_are_black_until_a_colour_is_asked_for():
    line()
    assert {to_hex(drawn.get_color()) for drawn in line(add=True).lines} == {"#000000"}


def test_colours_symbols_and_sizes_are_recycled_over_the_points():
    ax = lb.plot(range(6), range(6), pch=[1, 19], col=["red", "blue", "black"], cex=[1, 1, 2])
    hollow, solid = ax.collections
    assert (hollow.get_offsets()[:, 0].tolist(), solid.get_offsets()[:, 0].tolist()) == (
        [0, 2, 4],
        [1, 3, 5],
    )
    assert [to_hex(c) for c in hollow.get_edgecolors()] == ["#ff0000", "#000000", "#0000ff"]
    assert [to_hex(c) for c in solid.get_facecolors()] == ["#0000ff", "#ff0000", "#000000"]
    assert not hollow.get_facecolors()[:, 3].any()
    assert hollow.get_sizes() / hollow.get_sizes()[0] == pytest.approx([1, 4, 1])


@pytest.mark.parametrize("pch", [*range(26), 65, "$", ".", "word", " ", np.nan])
def test_every_symbol_can_be_drawn_and_shown_in_a_legend(pch):
    ax = lb.plot([1, 5], [1, 2], pch=pch, axes=False)
    lb.legend("top", "a", pch=pch)
    ax.figure.set_layout_engine("none")
    ax.figure.canvas.draw()
    assert ax.get_xlim() == pytest.approx((0.84, 5.16))


def test_options_for_the_axes():
    ax = line(xaxp=(1, 4, 2), yaxt="n", las=2, bty="l", cex_lab=2, xlab="x", sub="below")
    assert (ax.get_xticks().tolist(), ax.get_yticks().tolist()) == ([1, 2.5, 4], [])
    assert ax.get_xticklabels()[0].get_rotation() == 90
    assert [side for side, spine in ax.spines.items() if spine.get_visible()] == ["left", "bottom"]
    assert (ax.xaxis.label.get_fontsize(), ax.texts[0].get_text()) == (20, "below")


def test_dollars_are_not_read_as_tex():
    bad = r"$\nonsense^^$"
    lb.barplot({bad: 1}, main=bad, sub=bad, xlab=bad, ylab=bad, legend_text=bad)
    lb.text(1, 0.5, bad)
    lb.mtext(bad)
    lb.axis(4, 0.5, bad)
    lb.title(bad, outer=True)
    lb.legend("top", bad, title=bad).figure.canvas.draw()
    lb.boxplot({bad: [1, 2], "b": [3]}).figure.canvas.draw()
    figure = lb.pairs({bad: [1, 2], "b": [3, 4]}, main=bad)[0, 0].figure
    figure.canvas.draw()
    assert figure.get_suptitle() == bad


def test_titles_and_ticks_in_a_grid_do_not_meet():
    lb.par(mfrow=(1, 3))
    panels = [lb.plot([1e-4, 8.5e-4], [1, 2], main="A LONG TITLE " * n) for n in (3, 9, 3)]
    margin = lb.mtext("margin").texts[0]
    lb.title("A LONG TITLE " * 4).figure.canvas.draw()
    words = [margin, *(ax.title for ax in panels), *panels[0].get_xticklabels()]
    boxes = [text.get_window_extent() for text in words]
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * len(boxes)


@pytest.mark.parametrize(
    "call",
    [
        lambda: lb.plot([1, 2], family="serif"),
        lambda: lb.plot([1, 2], font_axis=2),
        lambda: lb.boxplot([1, 2], medcol="red"),
        lambda: lb.hist([1, 2], tck=0.02),
        lambda: lb.lines([1, 2], lend=2),
        lambda: lb.legend("top", "a", title_col="red"),
        lambda: lb.axis(1, lwd_ticks=2),
        lambda: lb.pairs(np.eye(2), gap=0),
        lambda: lb.par(bg="grey"),
    ],
)
def test_a_cosmetic_option_of_rs_warns_once_at_the_users_line(call):
    line()
    with pytest.warns(UserWarning, match="R's option is ignored") as caught:
        call()
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    "call",
    [
        lambda: lb.barplot([1, 2], offset=1),
        lambda: lb.plot([1, 2], panel_first=lb.grid),
        lambda: lb.qqnorm([1, 2], datax=True),
        lambda: lb.mosaicplot(np.eye(2), shade=True),
        lambda: lb.par(fig=(0, 0.5, 0, 1)),
    ],
)
def test_an_option_that_would_change_what_is_drawn_is_refused(call):
    with pytest.raises(TypeError, match="is not a"):
        call()


def test_density_shades_with_lines_and_pars_colour_fills_nothing():
    first, second = lb.barplot([1, 2], density=[10, 0], angle=135, col="red").patches
    assert (first.get_hatch(), first.get_facecolor()[3], second.get_hatch()) == ("\\\\", 0, None)
    lb.par(col="red")
    assert to_hex(lb.hist([1, 2]).patches[0].get_facecolor()) == "#d3d3d3"
    assert lb.polygon([0, 1, 0]).patches[-1].get_facecolor()[3] == 0
