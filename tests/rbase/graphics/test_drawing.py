import itertools

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import learnbayes as lb
from learnbayes.rbase.graphics.surfaces import draw_contours, image


def centres(ax):
    return [bar.get_center()[0] for bar in ax.patches]


def test_bars_at_even_numbers_stand_at_those_numbers():
    ax = lb.barplot(pd.Series([1, 5, 2], ["0.1", "0.2", "0.3"]))
    assert centres(ax) == pytest.approx([0.1, 0.2, 0.3])
    assert [bar.get_height() for bar in ax.patches] == [1, 5, 2]


@pytest.mark.parametrize("names", [["b", "a", "c"], [1, 2, 100], [3, 2, 1], [1, 1, 2]])
def test_other_bars_keep_their_order_and_names(names):
    ax = lb.barplot([1, 5, 2], names_arg=names)
    assert centres(ax) == pytest.approx([0.7, 1.9, 3.1])
    assert [tick.get_text() for tick in ax.get_xticklabels()] == list(map(str, names))


@pytest.mark.parametrize("size", [1, 5, 40, 10_000])
@pytest.mark.parametrize("name", [float, "value {}".format])
def test_labels_of_bars_never_overlap(size, name):
    ax = lb.barplot({name(i): 1 for i in range(size)})
    ax.figure.canvas.draw()
    boxes = [tick.get_window_extent() for tick in ax.get_xticklabels()]
    assert boxes
    assert not any(left.overlaps(right) for left, right in itertools.pairwise(boxes))


def test_thousands_of_bars_are_all_drawn():
    heights = np.arange(10_000.0)
    (lines,) = lb.barplot(heights).collections
    assert [segment[1, 1] for segment in lines.get_segments()] == heights.tolist()


@pytest.mark.parametrize("beside", [False, True])
def test_each_row_of_thousands_of_bars_has_its_own_colour(beside):
    rows = lb.barplot(np.ones((2, 600)), beside=beside, col=["red", "blue"]).collections
    shown = [np.unique(row.get_colors(), axis=0).tolist() for row in rows]
    assert shown == [[[1, 0, 0, 1]], [[0, 0, 1, 1]]]


def test_image_puts_rows_across_in_rising_order_and_larger_darker():
    (mesh,) = image(pd.DataFrame([[1, 2], [3, 4], [5, 6]], [30, 20, 10], [0.2, 0.1])).collections
    assert mesh.get_array().tolist() == [[6, 4, 2], [5, 3, 1]]
    assert mesh.get_coordinates()[0, :, 0].tolist() == [5, 15, 25, 35]
    assert mesh.to_rgba(6)[0] < mesh.to_rgba(1)[0]


def test_image_names_cells_whose_labels_are_text():
    ax = image(pd.DataFrame([[1, 2]], ["only"], ["b", "a"]))
    assert [tick.get_text() for tick in ax.get_yticklabels()] == ["b", "a"]
    assert ax.get_xlim() == (-0.5, 0.5)


def test_contours_lie_on_their_levels_and_take_overlays():
    x, y = np.linspace(-4, 4, 80), np.linspace(0, 10, 90)
    z = -(x[:, None] ** 2) - (y - 5) ** 2 / 2
    z[x < -2] = -np.inf
    ax = draw_contours(x, y, z, [-2.3, -6.9])
    (lines,) = ax.collections
    for level, pieces in zip([-6.9, -2.3], lines.allsegs, strict=True):
        across, up = np.concatenate(pieces).T
        assert -(across**2) - (up - 5) ** 2 / 2 == pytest.approx(level, abs=0.02)
    assert {text.get_text() for text in ax.texts} == {"-6.9", "-2.3"}
    assert plt.plot(0, 5, "o")[0].axes is ax
    assert draw_contours(x + 1, y, z, [-1], add=True, label="moved") is ax
    assert ax.get_legend_handles_labels()[1] == ["moved"]


@pytest.mark.parametrize(
    ("beside", "middles", "bottoms"),
    [(False, [0.7, 1.9, 0.7, 1.9], [0, 0, 1, 2]), (True, [1.5, 4.5, 2.5, 5.5], [0, 0, 0, 0])],
)
def test_the_rows_of_a_table_are_stacked_or_side_by_side(beside, middles, bottoms):
    table = pd.DataFrame([[1, 2], [3, 4]], ["prior", "posterior"], ["a", "b"])
    ax = lb.barplot(table, beside=beside)
    assert [bar.get_height() for bar in ax.patches] == [1, 2, 3, 4]
    assert [bar.get_center()[0] for bar in ax.patches] == pytest.approx(middles)
    assert [bar.get_y() for bar in ax.patches] == bottoms
    assert [label.get_text() for label in ax.get_xticklabels()] == ["a", "b"]
    assert ax.get_legend_handles_labels()[1] == ["prior", "posterior"]


def test_a_missing_height_leaves_a_gap_and_unnamed_bars_have_no_ticks():
    ax = lb.barplot([1, np.nan, 3])
    assert [bar.get_visible() for bar in ax.patches] == [True, False, True]
    assert (ax.get_ylim(), len(ax.get_xticks())) == ((0, 3), 0)


@pytest.mark.parametrize("beside", [False, True])
def test_each_row_of_bars_has_its_colour_in_the_legend(beside):
    ax = lb.barplot([[1, 2], [3, 4]], beside=beside, col=["red", "blue"], legend_text=["p", "q"])
    red, blue = (1, 0, 0, 1), (0, 0, 1, 1)
    assert [bar.get_facecolor() for bar in ax.patches] == [red, red, blue, blue]
    key = ax.get_legend()
    shown = zip(key.get_texts(), key.get_patches(), strict=True)
    assert {text.get_text(): box.get_facecolor() for text, box in shown} == {"p": red, "q": blue}
    assert key.get_texts()[0].get_text() == ("p" if beside else "q")  # a stack reads from the top


def test_bars_on_their_side():
    ax = lb.barplot({"a": 1, "b": 3}, horiz=True)
    assert [bar.get_width() for bar in ax.patches] == [1, 3]
    assert [tick.get_text() for tick in ax.get_yticklabels()] == ["a", "b"]


Y, GROUPS = [1, 2, 3, 4, 50, 7, 9], list("bbbbbaa")


@pytest.mark.parametrize(
    "call",
    [
        lambda: lb.boxplot("y ~ g", pd.DataFrame({"y": Y, "g": GROUPS})),
        lambda: lb.boxplot("Y~GROUPS"),
        lambda: lb.boxplot(Y, GROUPS),
        lambda: lb.boxplot((Y, GROUPS)),
        lambda: lb.boxplot(Y, by=GROUPS),
        lambda: lb.boxplot({"a": Y[5:], "b": Y[:5]}),
        lambda: lb.boxplot([Y[5:], Y[:5]], names=["a", "b"]),
    ],
)
def test_every_way_to_give_boxes(call):
    ax = call()
    assert [tick.get_text() for tick in ax.get_xticklabels()] == ["a", "b"]
    assert ax.patches[1].get_path().get_extents().extents == pytest.approx([1.6, 2, 2.4, 4])
    assert [[1.6, 3], [2.4, 3]] in [line.get_xydata().tolist() for line in ax.lines]
    assert ax.collections[1].get_offsets().tolist() == [[2, 50]]


def test_an_empty_group_keeps_its_place():
    groups = pd.Categorical(["z", "a"], ["z", "none", "a"])
    assert lb.boxplot([1, 2], groups, plot=False).n.tolist() == [1, 0, 1]
    assert len(lb.boxplot([1, 2], groups).patches) == 2


def test_matplot_takes_columns_and_options_in_turn():
    ax = lb.matplot([[1, 2, 3], [1, 2, 3]], [[0, 1, 2], [5, 6, 7]], type="l", lty=[1, 2], col=1)
    assert [line.get_xydata().tolist() for line in ax.lines][2] == [[3, 2], [3, 7]]
    assert [line.get_linestyle() for line in ax.lines] == ["-", "--", "-"]


def test_pairs_has_the_row_up_and_the_column_across():
    axes = lb.pairs({"a": [1, 2], "b": [30, 40]})
    assert axes[0, 1].collections[0].get_offsets().tolist() == [[30, 1], [40, 2]]
    assert [ax.texts[0].get_text() for ax in axes.diagonal()] == ["a", "b"]


def test_contour_reads_rows_across_and_gives_each_level_its_colour():
    z = np.add.outer([0, 10], [0, 0, 0])
    (lines,) = lb.contour(
        {"x": [0, 2], "y": [1, 2, 3], "z": z}, levels=[8, 5], col=["red", "blue"]
    ).collections
    assert [pieces[0][0, 0] for pieces in lines.allsegs] == pytest.approx([1, 1.6])
    assert lines.get_edgecolor().tolist() == [[0, 0, 1, 1], [1, 0, 0, 1]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.barplot([1, np.inf]), "height must be finite"),
        (lambda: lb.barplot([1, 2], names_arg=["a"]), "same length"),
        (lambda: lb.boxplot([np.nan]), "no finite values"),
        (lambda: lb.boxplot(Y, by=[1, 2]), "same length"),
        (lambda: lb.boxplot("y ~ a + b", {"y": Y}), "'a' is neither a variable"),
        (lambda: lb.matplot([1, 2, 3], np.ones((2, 3))), "same number of rows"),
        (lambda: lb.pairs([1, 2, 3]), "from 2 to 20 columns"),
        (lambda: lb.contour([2, 1], [1, 2], np.eye(2)), "x must be increasing"),
        (lambda: lb.contour([1, 2, 3], [1, 2], np.eye(2)), "x must have length 2"),
        (lambda: lb.rgb(255, 0, 0), "red must be between 0 and 1"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
    assert plt.get_fignums() == []


@pytest.mark.parametrize("heights", [[5, 50], [[5, 50]], [[50], [5]]])
def test_on_a_log_scale_bars_start_just_under_the_lowest(heights):
    bars = lb.barplot(heights, beside=True, log="y").patches
    assert [bar.get_y() for bar in bars] == [4.5, 4.5]
    assert sorted(bar.get_bbox().y1 for bar in bars) == [5, 50]


def test_a_line_crosses_the_whole_of_a_plot_that_asp_has_widened(caplog):
    ax = lb.plot([0, 1], [0, 9], asp=1)
    lb.abline(4, 0.1).figure.canvas.draw()
    assert tuple(ax.lines[0].get_xdata()) == ax.get_xlim()
    assert np.ptp(ax.get_xlim()) > 9
    assert not caplog.records


def test_a_column_of_groups_gives_a_colour_each_and_a_column_of_colours_its_own():
    groups = [(column, [2, 1]) for column in (["male", "female"], ["M", "F"], ["W", "B"])]
    for column, same in (*groups, (["red", "blue"], ["red", "blue"])):
        ours, theirs = (
            lb.plot([1, 2], col=col).collections[0] for col in (pd.Series(column), same)
        )
        assert np.array_equal(ours.get_edgecolors(), theirs.get_edgecolors())


def test_mycontour_takes_labels_or_none():
    def bell(theta, _):
        return -theta @ theta

    ax = lb.mycontour(bell, [-3, 3, -3, 3], None, labels=["0.1%", "1%", "10%"])
    by_radius = sorted(ax.texts, key=lambda text: np.hypot(*text.get_position()))
    assert [text.get_text() for text in by_radius] == ["10%", "1%", "0.1%"]
    assert not lb.mycontour(bell, [-3, 3, -3, 3], None, drawlabels=False).texts
