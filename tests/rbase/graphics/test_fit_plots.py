"""`plot` of a fit. Its points and curves are held to R in the reference outputs."""

import matplotlib.pyplot as plt
import pytest

import learnbayes as lb


def test_four_panels_name_the_cases_that_r_names():
    lb.par(mfrow=(2, 2))
    panels = lb.plot(lb.lm("log(time) ~ nesting + size", lb.data("birdextinct")))
    assert list(panels) == panels[0].figure.axes
    written = [[text.get_text() for text in ax.texts[:4]] for ax in panels]
    assert [caption for caption, *_ in written] == [
        "Residuals vs Fitted",
        "Q-Q Residuals",
        "Scale-Location",
        "Residuals vs Leverage",
    ]
    assert [set(cases) for _, *cases in written] == [{"26", "28", "29"}] * 4


@pytest.mark.parametrize(
    ("which", "message"), [([1, 6], "which must be one of"), (5, "same leverage")]
)
def test_a_plot_that_we_lack_is_refused_before_any_is_drawn(which, message):
    fit = lb.lm("y ~ g", {"y": [1, 2, 4, 7], "g": list("aabb")})
    with pytest.raises(ValueError, match=message):
        lb.plot(fit, which=which)
    assert plt.get_fignums() == []


def test_a_balanced_design_gets_the_other_three_plots():
    with pytest.warns(UserWarning, match="same leverage"):
        assert len(lb.plot(lb.lm("y ~ g", {"y": [1, 2, 4, 7], "g": list("aabb")}))) == 3


def test_cases_keep_their_numbers_when_rows_are_dropped():
    ax = lb.plot(lb.lm("Height ~ Gender + Shoes", lb.data("studentdata")), which=1)
    assert [text.get_text() for text in ax.texts[1:]] == ["271", "301", "423"]


def test_a_fit_is_not_taken_for_its_data():
    lb.plot([1, 2])
    with pytest.raises(TypeError, match="no plot of this kind"):
        lb.points(lb.lm("y ~ x - 1", {"x": [1, 2, 3], "y": [1, 3, 2]}))
