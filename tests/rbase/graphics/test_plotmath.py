"""Labels from R's mathematical notation, and other small marks."""

import string

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.mathtext import MathTextParser

import learnbayes as lb
from learnbayes.rbase.graphics import plotmath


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
        ("sigma[theta]^2", "σ_θ²"),
        ("y %~% N(0, 1)", "y∼N(0, 1)"),
        ("paste('a', beta, sep='')", "aβ"),
        ("frac(a + 1, b)", "(a+1)/(b)"),
    ],
)
def test_as_plain_text_a_label_is_unicode(formula, label):
    assert lb.expression(formula) == label


@pytest.mark.parametrize(
    ("formula", "tex"),
    [
        ("sigma[theta]^2", "{σ}_{θ}^{2}"),
        ("x[i][j]", "{{x}_{i}}_{j}"),
        ("e^-x^2 * y", "{e}^{{- }{x}^{2}} y"),
        ("frac(a + 1, sqrt(n))", r"\dfrac{a+ 1}{\sqrt{n}}"),
        ("y %~% N(0, 1.50)", r"y\sim N(0\text{, }1\text{.}5)"),
        ("paste('a b', beta, sep = '')", r"a\text{ }bβ"),
        ("sum(x[i], i == 1, n)", r"\sum_{i= 1}^{n}\,{x}_{i}"),
        ("bold(hat(p))", r"\mathbf{\hat{p}}"),
    ],
)
def test_a_plot_typesets_a_label(formula, tex):
    assert lb.plot([1], xlab=lb.expression(formula)).get_xlabel() == rf"$\mathrm{{{tex}}}$"


def test_every_function_and_operator_can_be_typeset():
    calls = [f"{name}({', '.join('abc'[:size])})" for name, size in plotmath._FUNCTIONS]
    operations = [f"a {operator} b" for operator in plotmath._OPERATORS]
    labels = lb.expression(*calls, *operations, *plotmath._LETTERS, "''^2", "'two\\nlines' * x")
    lb.plot([1])
    lb.text(1, 1, labels).figure.canvas.draw()  # a missing glyph would warn
    assert len(set(labels)) > 100


def test_every_place_for_words_typesets_them():
    math = lb.expression("beta[0]")
    ax = lb.barplot([1, 2], names_arg=[math, "$a$"], main=math, sub=math, xlab=math, ylab=math)
    lb.text(1, 1, math)
    lb.mtext(math)
    lb.title(math, outer=True)
    key = lb.legend("top", [math, "$a$"], title=math).get_legend()
    ax.figure.canvas.draw()
    places = [ax.title, ax.xaxis.label, ax.yaxis.label, *ax.texts, *ax.figure.texts]
    places += [key.get_title(), key.get_texts()[0], ax.get_xticklabels()[0]]
    assert {(one.get_text(), one.get_parse_math()) for one in places} == {(math.mathtext, True)}
    assert not key.get_texts()[1].get_parse_math()
    assert ax.get_xticklabels()[1].get_text() == r"\$a\$"


@given(st.text(string.ascii_letters[:30] + string.punctuation + " 1", min_size=1, max_size=8))
def test_words_in_a_formula_stay_words(words):
    label = lb.expression("words", words=words)
    drawn = MathTextParser("path").parse(label.mathtext).glyphs
    assert "".join(chr(glyph[2]) for glyph in drawn) == label == words


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("beta[1", "ends too soon"),
        ("Prior mean", "mean is unexpected; put words in quotes"),
        ("a %what% b", "%what% is unexpected"),
        ("frac(1)", "frac does not take 1"),
        ("(" * 5000, "nests too deeply"),
    ],
    ids=range(5),
)
def test_what_cannot_be_typeset_is_refused(formula, message):
    with pytest.raises(ValueError, match=message):
        lb.expression(formula)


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
