"""R's notation for mathematical labels, translated into matplotlib's mathtext."""

from __future__ import annotations

import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from numpy.typing import ArrayLike

from learnbayes._core.arguments import flat
from learnbayes._core.printing import r_number


class MathLabel(str):
    """A label in Unicode, such as "β₁", which our plots typeset from its `mathtext` instead."""

    mathtext: str


class _Label(NamedTuple):
    """A part of a label, written both ways."""

    unicode: str
    tex: str


_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma tau upsilon phi chi psi omega"
)
_LETTERS = dict(zip(_GREEK.split(), "αβγδεζηθικλμνξοπρστυϕχψω", strict=True))
_LETTERS |= {name.capitalize(): letter.upper() for name, letter in _LETTERS.items()}
_LETTERS |= {
    "vartheta": "ϑ", "theta1": "ϑ", "varphi": "φ", "phi1": "φ", "varsigma": "ς", "sigma1": "ς",
    "omega1": "ϖ", "infinity": "∞", "partialdiff": "∂", "nabla": "∇", "degree": "°",
    "minute": "′", "second": "″", "aleph": "ℵ", "...": "…", "ldots": "…", "cdots": "⋯",
}  # fmt: skip

# For each of R's operators, its sign in Unicode and its command in TeX.
_OPERATORS = {
    "*": ("", ""), "~": (" ", r"\text{ }"), "==": ("=", "="), "!=": ("≠", r"\neq"),
    "<=": ("≤", r"\leq"), ">=": ("≥", r"\geq"), "!": ("¬", r"\neg"), "|": ("|", r"\mid"),
    "%~%": ("∼", r"\sim"), "%~~%": ("≈", r"\approx"), "%=~%": ("≅", r"\cong"),
    "%==%": ("≡", r"\equiv"), "%prop%": ("∝", r"\propto"), "%*%": ("×", r"\times"),
    "%+-%": ("±", r"\pm"), "%/%": ("÷", r"\div"), "%.%": ("⋅", r"\cdot"),
    "%in%": ("∈", r"\in"), "%notin%": ("∉", r"\notin"), "%subset%": ("⊂", r"\subset"),
    "%subseteq%": ("⊆", r"\subseteq"), "%->%": ("→", r"\rightarrow"),
    "%<-%": ("←", r"\leftarrow"), "%<->%": ("↔", r"\leftrightarrow"),
    "%=>%": ("⇒", r"\Rightarrow"), "%<=>%": ("⇔", r"\Leftrightarrow"),
    **{sign: (sign, sign) for sign in "+-/<>:"},
}  # fmt: skip

# For a function and its number of arguments, a template in Unicode and one in TeX. The arguments go
# in the places #1, #2 and #3.
_FUNCTIONS = {
    ("frac", 2): ("(#1)/(#2)", r"\dfrac{#1}{#2}"),
    ("over", 2): ("(#1)/(#2)", r"\dfrac{#1}{#2}"),
    ("atop", 2): ("#1\n#2", r"\genfrac{}{}{0}{0}{#1}{#2}"),
    ("sqrt", 1): ("√(#1)", r"\sqrt{#1}"),
    ("sqrt", 2): ("(#1)^(1/#2)", r"\sqrt[#2]{#1}"),
    ("abs", 1): ("|#1|", "|#1|"),
    ("hat", 1): ("#1\u0302", r"\hat{#1}"),
    ("widehat", 1): ("#1\u0302", r"\widehat{#1}"),
    ("tilde", 1): ("#1\u0303", r"\tilde{#1}"),
    ("widetilde", 1): ("#1\u0303", r"\widetilde{#1}"),
    ("bar", 1): ("#1\u0304", r"\overline{#1}"),
    ("dot", 1): ("#1\u0307", r"\dot{#1}"),
    ("ring", 1): ("#1\u030a", r"\mathring{#1}"),
    ("underline", 1): ("#1\u0332", r"\underset{\text{—}}{#1}"),
    ("plain", 1): ("#1", r"\mathrm{#1}"),
    ("bold", 1): ("#1", r"\mathbf{#1}"),
    ("italic", 1): ("#1", r"\mathit{#1}"),
    ("bolditalic", 1): ("#1", r"\mathbfit{#1}"),
    ("phantom", 1): (" ", r"\text{ }"),
    ("group", 3): ("#1#2#3", "#1#2#3"),
    ("bgroup", 3): ("#1#2#3", "#1#2#3"),
    **{(f"{size}style", 1): ("#1", "{#1}") for size in ("display", "text", "script")},
}
# These take a term, then a lower limit and then an upper one, as in sum(x[i], i == 1, n).
for _name, _sign, _command in (
    ("sum", "∑", r"\sum"), ("prod", "∏", r"\prod"), ("integral", "∫", r"\int"),
    ("union", "⋃", r"\bigcup"), ("intersect", "⋂", r"\bigcap"),
    *((name, name, rf"\{name}") for name in ("lim", "min", "max", "inf", "sup")),
):  # fmt: skip
    _FUNCTIONS[_name, 1] = (f"{_sign} #1", _command + r"\,#1")
    _FUNCTIONS[_name, 2] = (f"{_sign}_(#2) #1", _command + r"_{#2}\,#1")
    _FUNCTIONS[_name, 3] = (f"{_sign}_(#2)^(#3) #1", _command + r"_{#2}^{#3}\,#1")

_SMALL_LETTERS = {
    "_": dict(zip("0123456789+-aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)),
    "^": dict(zip("0123456789+-inT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱⁿᵀ", strict=True)),
}
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?L?"
_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`"""
_TOKEN = re.compile(rf"{_QUOTED}|{_NUMBER}|[\w.]+|%[^%]*%|[=!<>]=|\S")


def expression(*formulas: str, **values: ArrayLike) -> str | list[str]:
    """Make a mathematical label for a title, an axis or a legend.

    R: ``expression``, and with `values`, ``substitute`` and ``bquote``.

    Parameters
    ----------
    *formulas : str
        What R has between the brackets, as text: Greek letters, ``x[i]``, ``x^2``, ``frac``,
        ``sqrt``, ``hat``, ``bar``, ``sum``, ``bold``, ``paste``, ``*``, ``~``, ``==``, ``%~%`` and
        the like. Words in quotes are shown as typed.
    **values : float or str
        What to show in place of a name.

    Returns
    -------
    str or list of str
        A label for each formula. Our plots typeset it. Printed, or joined to other text, it is
        the nearest that Unicode allows.

    Examples
    --------
    >>> ax = curve(dnorm, -3, 3, main=expression("theta %~% N(0, sigma[theta]^2)"))
    >>> expression("beta[1]"), expression("paste('Variance, ', sigma^2 == v)", v=2.5)
    ('β₁', 'Variance, σ²=2.5')
    """
    if not formulas or not all(isinstance(formula, str) for formula in formulas):
        raise TypeError(f'expression takes text, such as "beta[1]", but got {formulas!r}')
    labels: list[str] = [_translate(formula, values) for formula in formulas]
    return labels[0] if len(labels) == 1 else labels


def _translate(formula: str, values: Mapping[str, ArrayLike]) -> MathLabel:
    """The label for one formula, which matplotlib is known to be able to typeset."""
    from matplotlib.mathtext import MathTextParser

    try:
        whole = _joined(_Parser(formula, values).arguments(closing=""), ", ")
        lines = [rf"$\mathrm{{{line}}}$" if line else "" for line in whole.tex.split("\n")]
        for line in filter(None, lines):  # fail now, and not when the figure is shown
            MathTextParser("path").parse(line)
    except RecursionError:
        raise ValueError(f"expression cannot typeset {formula!r}: it nests too deeply") from None
    except ValueError as error:
        raise ValueError(f"expression cannot typeset {formula!r}: {error}") from None
    label = MathLabel(unicodedata.normalize("NFC", whole.unicode))
    label.mathtext = "\n".join(lines)
    return label


class _Parser:
    """Reads a formula from left to right. Each method takes its tokens off the front."""

    def __init__(self, formula: str, values: Mapping[str, ArrayLike]) -> None:
        self.tokens = deque([*_TOKEN.findall(formula), ""])  # "" marks the end
        self.values = values

    def take(self, token: str) -> bool:
        """Take this token if it comes next, and say whether it did."""
        return self.tokens[0] == token and self.tokens.popleft() == token

    def arguments(self, closing: str) -> list[_Label]:
        """The formulas between commas, up to a closing bracket."""
        found: list[_Label] = []
        while not self.take(closing):
            if found and not self.take(","):
                raise self.unexpected()
            if len(self.tokens) > 2 and self.tokens[1] == "=":  # R ignores names, as in sep=""
                del self.tokens[0], self.tokens[0]
            found.append(self.formula())
        return found

    def formula(self) -> _Label:
        """Terms with operators between them. They are only written out, so none binds first."""
        parts = [self.term()]
        while self.tokens[0] in _OPERATORS:
            parts += [self.operator(), self.term()]
        return _joined(parts)

    def operator(self) -> _Label:
        """The sign for an operator."""
        sign, command = _OPERATORS[self.tokens.popleft()]
        return _Label(sign, command + " ")

    def term(self) -> _Label:
        """An atom with its sign, its arguments, its subscripts and its power."""
        if self.tokens[0] in ("-", "+", "~", "!"):
            sign = _filled(("#1", "{#1}"), self.operator())  # the braces close it up to its term
            return _joined([sign, self.term()])
        label = self.atom()
        while self.tokens[0] in ("(", "["):
            if self.tokens.popleft() == "(":
                label = _filled(("#1(#2)", "#1(#2)"), label, _joined(self.arguments(")"), ", "))
            else:
                label = _script(label, "_", _joined(self.arguments("]"), ","))
                if self.take("^"):  # the power stands over the subscript
                    return _script(label, "^", self.term(), grouped=False)
        return _script(label, "^", self.term()) if self.take("^") else label

    def atom(self) -> _Label:
        """A name, a number, quoted text, a formula in brackets, or one of R's special functions."""
        if self.take("("):
            return _filled(("(#1)", "(#1)"), _joined(self.arguments(")"), ", "))
        if self.take("{"):
            return _joined(self.arguments("}"), ", ")
        if not re.fullmatch(rf"{_QUOTED}|{_NUMBER}|[\w.]+", self.tokens[0]):
            raise self.unexpected()
        word = self.tokens.popleft()
        if word[0] in "'\"`":
            return _text(re.sub(r"\\(u[0-9a-fA-F]{4}|.)", _unescaped, word[1:-1]))
        if word in ("paste", "list") and self.take("("):
            return _joined(self.arguments(")"), ", " if word == "list" else "")
        if word in (".", "symbol") and self.take("("):
            raise ValueError(f"{word}() is not supported")
        if any(word == name for name, _ in _FUNCTIONS) and self.take("("):
            given = self.arguments(")")
            if (word, len(given)) not in _FUNCTIONS:
                raise ValueError(f"{word} does not take {len(given)} argument(s)")
            return _filled(_FUNCTIONS[word, len(given)], *given)
        if isinstance(words := self.values.get(word), str):
            return _text(words)
        if word in self.values or re.fullmatch(_NUMBER, word):
            if (numbers := flat(self.values.get(word, word.rstrip("L")), word)).size != 1:
                raise ValueError(f"{word} must be one value, but has {numbers.size} values")
            value = numbers.item()
            return _text(r_number(value).replace("-", "−", int(value < 0)))
        return _text(_LETTERS.get(word, word))

    def unexpected(self) -> ValueError:
        """The error for a token that cannot come next."""
        if not self.tokens[0]:
            return ValueError("it ends too soon; check its brackets")
        return ValueError(f"{self.tokens[0]} is unexpected; put words in quotes, and join with *")


def _unescaped(match: re.Match[str]) -> str:
    """The character that a backslash and what follows it stand for, in R's quoted text."""
    code = match[1]
    return chr(int(code[1:], 16)) if len(code) > 1 else {"n": "\n", "t": " "}.get(code, code)


def _text(words: str) -> _Label:
    """Words that stay words: whatever could mean something to mathtext is quoted."""

    def quoted(match: re.Match[str]) -> str:
        return r"\text{" + re.sub(r"([\\${}])", r"\\\1", match[0]) + "}"

    return _Label(words, re.sub(r"[^A-Za-z0-9Α-ϖ\n]+", quoted, words))


def _joined(parts: Iterable[_Label], separator: str = "") -> _Label:
    """The parts one after another."""
    parts, between = list(parts), _text(separator)
    return _Label(
        between.unicode.join(part.unicode for part in parts),
        between.tex.join(part.tex for part in parts),
    )


def _filled(templates: tuple[str, str], *parts: _Label) -> _Label:
    """The Unicode and the TeX template, with the parts in the places #1, #2 and #3."""
    plain = re.sub(r"#(\d)", lambda match: parts[int(match[1]) - 1].unicode, templates[0])
    tex = re.sub(r"#(\d)", lambda match: parts[int(match[1]) - 1].tex or r"\text{ }", templates[1])
    # Mathtext cannot break a line inside braces, and √(n) needs no brackets.
    return _Label(re.sub(r"√\((\w)\)", r"√\1", plain), tex.replace("\n", r"\text{ }"))


def _script(base: _Label, mark: str, script: _Label, grouped: bool = True) -> _Label:
    """A subscript (mark _) or a power (mark ^). Unicode has small forms of only some letters."""
    small = _SMALL_LETTERS[mark]
    if set(script.unicode) <= set(small):
        plain = "".join(small[letter] for letter in script.unicode)
    else:
        plain = mark + ("#2" if len(script.unicode) == 1 else "(#2)")
    return _filled(("#1" + plain, ("{#1}" if grouped else "#1") + mark + "{#2}"), base, script)
