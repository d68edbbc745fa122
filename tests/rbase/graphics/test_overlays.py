"""What each overlay draws."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from matplotlib.legend import Legend

import learnbayes as lb


@pytest.fixture(autouse=True)
def ax():
    return lb.plot([0, 10], [0, 10], type="n", xaxs="i", yaxs="i")


@pytest.mark.parametrize(
    ("arguments", "ends"),
    [
        ((1, 2), [1, 21]),
        (([1, 2],), [1, 21]),
        (({"coefficients": [1, 2]},), [1, 21]),
        ((SimpleNamespace(coefficients=pd.Series({"(Intercept)": 1, "x": 2})),), [1, 21]),
        ((SimpleNamespace(coefficients=pd.Series({"x": 2})),), [0, 20]),
        ((SimpleNamespace(coefficients=pd.Series({"(Intercept)": 2})),), [2, 2]),
    ],
)
def test_a_sloping_line(arguments, ends):
    assert lb.abline(*arguments).lines[0].get_ydata().tolist() == ends


def test_on_log_scales_the_line_is_in_the_logs():
    lb.plot([1, 100], [1, 100], log="xy")
    x, y = lb.abline(1, 2).lines[0].get_data()
    assert y == pytest.approx(10 * x**2)


def test_level_and_upright_lines_take_the_colours_in_turn():
    first, second, third = lb.abline(h=[2, 3], v=4, col=["red", "blue"]).lines
    assert (first.get_ydata()[0], second.get_ydata()[0], third.get_xdata()[0]) == (2, 3, 4)
    assert (second.get_color(), third.get_color()) == ("blue", "red")


def test_segments_are_recycled():
    drawn = lb.segments([1, 2], 0, y1=[5, 6]).collections[0].get_segments()
    assert np.array(drawn).tolist() == [[[1, 0], [1, 5]], [[2, 0], [2, 6]]]


def test_arrows_run_between_their_points(ax):
    (arrow,) = lb.arrows([1, np.nan], 2, 5, 6, code=0).patches
    assert arrow.get_path().vertices[[0, -1]] == pytest.approx(np.array([[1, 2], [5, 6]]))


def test_a_missing_corner_starts_another_polygon():
    first, second = lb.polygon(
        [0, 1, 1, np.nan, 4, 5, 5], [0, 0, 1, 0, 4, 4, 5], col=[2, "gray"], border=False
    ).patches
    assert second.get_xy()[:3].tolist() == [[4, 4], [5, 4], [5, 5]]
    assert (to_hex(second.get_facecolor()), first.get_edgecolor()[3]) == ("#bebebe", 0)


def test_rectangles_and_rugs():
    assert lb.rect([0, 2], 1, 3, 4).patches[1].get_path().get_extents().bounds == (2, 1, 1, 3)
    assert [ends[0, 0] for ends in lb.rug([3, 7]).collections[0].get_segments()] == [3, 7]


def test_text_writes_numbers_as_r_does_and_skips_missing_points():
    labels = lb.text([1, np.nan, 3], 5, label=np.array([2.0, 7, 0.1 + 0.2])).texts
    assert [(label.xy, label.get_text()) for label in labels] == [((1, 5), "2"), ((3, 5), "0.3")]


@pytest.mark.parametrize(("pos", "way"), [(1, [0, -1]), (2, [-1, 0]), (3, [0, 1]), (4, [1, 0])])
def test_text_stands_clear_of_its_point(ax, pos, way):
    box, point = (
        lb.text(5, 5, "word", pos=pos).texts[0].get_window_extent(),
        ax.transData.transform((5, 5)),
    )
    assert not box.contains(*point)
    assert np.sign((box.get_points().mean(axis=0) - point).round()).tolist() == way


@pytest.mark.parametrize("adj", [-0.5, 0.2, 1.3])
@pytest.mark.parametrize("srt", [0, 90])
def test_adj_is_the_share_of_a_label_that_lies_before_its_point(ax, adj, srt):
    box = lb.text(5, 5, "several words", adj=adj, srt=srt).texts[0].get_window_extent()
    shares = (ax.transData.transform((5, 5)) - box.p0) / box.size
    assert shares[srt // 90] == pytest.approx(adj, abs=0.02)


def test_a_legend_has_its_top_left_corner_at_the_point(ax):
    key = lb.legend(2, 7, ["a", "b", "c"], lty=[1, 2], col=[1, "red"], lwd=3).get_legend()
    ax.figure.canvas.draw()
    box = key.get_window_extent().transformed(ax.transData.inverted())
    assert (box.x0, box.y1) == pytest.approx((2, 7), abs=0.01)
    shown = [(line.get_linestyle(), line.get_color(), line.get_lw()) for line in key.get_lines()]
    assert shown == [("-", "black", 3), ("--", "red", 3), ("-", "black", 3)]


def test_legends_add_up_and_may_come_from_labels(ax):
    lb.lines([1, 2], label="mine")
    lb.legend("top")
    lb.legend("bottom", legend="other", pch=19)
    keys = [child for child in ax.get_children() if isinstance(child, Legend)]
    assert [key.get_texts()[0].get_text() for key in keys] == ["mine", "other"]
    assert keys[1].get_lines()[0].get_linestyle() == "None"


@pytest.mark.parametrize("draw", [lb.arrows, lb.rect, lb.segments])
def test_a_label_is_one_entry_however_many_shapes_it_goes_with(draw):
    assert draw([1, 2], 1, 3, 4, label="mine").get_legend_handles_labels()[1] == ["mine"]


def test_text_and_frames_follow_par():
    lb.par(font=2, bty="l")
    ax = lb.plot([1, 2], axes=False)
    assert lb.text(1, 1, "a").texts[0].get_fontweight() == "bold"
    assert [side for side in ax.spines if lb.box().spines[side].get_visible()] == ["left", "bottom"]


def test_an_axis_leaves_the_limits_and_the_opposite_axis_alone(ax):
    lb.axis(1, [2, 50], ["two", "fifty"])
    lb.axis(3, [4])
    assert (ax.get_xlim(), ax.get_xticklabels()[0].get_text()) == ((0, 10), "two")
    assert [tick.get_text() for tick in ax.child_axes[0].get_xticklabels()] == ["4"]


@pytest.mark.parametrize("side", [1, 2, 3, 4])
def test_an_axis_at_pos_crosses_there_and_leaves_the_frame(ax, side):
    lb.axis(side, pos=3).figure.canvas.draw()
    box = ax.child_axes[0].get_window_extent().transformed(ax.transData.inverted())
    assert box.p0[side % 2] == pytest.approx(3)
    assert ax.spines["bottom"].get_position() == ("outward", 0)


def test_a_title_replaces_the_one_before(ax):
    lb.title("first", "under")
    lb.title("second", "below", ylab="up")
    assert (ax.get_title(), ax.get_ylabel()) == ("second", "up")
    assert [text.get_text() for text in ax.texts] == ["below"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.abline(), "needs a and b"),
        (lambda: lb.abline(1), "an intercept and a slope"),
        (lambda: lb.segments(1, 1), "both missing"),
        (lambda: lb.lines([1, 2], [1]), "same length"),
        (lambda: lb.text(1, 1, "a", pos=5), "pos must be one of"),
        (lambda: lb.legend("upper left", "a"), "x must be one of topleft"),
        (lambda: lb.legend("top"), "legend is missing"),
        (lambda: lb.axis(5), "side must be one of"),
        (lambda: lb.axis(1, labels=["a"]), "labels needs at"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
