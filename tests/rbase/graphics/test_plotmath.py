"""Labels from R's mathematical notation, and other small marks."""

import numpy as np
import pytest

import learnbayes as lb


@pytest.mark.parametrize(
    ("formula", "label"),
    [
        ("theta", "θ"),
        ("Sigma", "Σ"),
        ("beta[12] + x[i]^2", "β₁₂+xᵢ²"),
        ("sigma^-1", "σ⁻¹"),
        ("e^{n+1}", "eⁿ⁺¹"),
        ("log(lambda[A])", "log(λ_A)"),
        ("hat(theta) == bar(x)", "θ\u0302=x\u0304"),
        ("p(mu, tau)", "p(μ, τ)"),
        ("paste('mu, ', mu)", "mu, μ"),
        ("Prior ~ of ~ 2*pi", "Prior of 2π"),
        ("sqrt(n)/sqrt(n-1)", "√n/√(n-1)"),
        ("beta[1", "β₁"),
    ],
)
def test_expression_spells_a_label(formula, label):
    assert lb.expression(formula) == label


def test_several_are_a_legends_entries():
    lb.plot([1, 2])
    ax = lb.legend("top", legend=lb.expression("alpha", "beta[0]"), lty=[1, 2])
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["α", "β₀"]


def test_a_bare_name_is_told_to_be_text():
    with pytest.raises(TypeError, match="takes text"):
        lb.expression(lb.beta)


def test_a_barplots_legend_goes_by_its_short_name_too():
    ax = lb.barplot([[1, 2], [3, 4]], beside=True, legend=["a", "b"])
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["a", "b"]


@pytest.mark.parametrize("dpi", [60, 75, 100])
def test_a_dot_leaves_a_mark(dpi):
    figure = lb.plot([1], [1], pch=".", col="blue").figure
    figure.set_dpi(dpi)
    figure.canvas.draw()
    pixels = np.asarray(figure.canvas.buffer_rgba(), int)
    assert (pixels[..., 2] - pixels[..., 0] > 40).any()
