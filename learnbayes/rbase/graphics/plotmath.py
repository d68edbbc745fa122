"""Greek letters, subscripts and powers for titles and labels."""

import re
import unicodedata

_LETTERS = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma tau upsilon phi chi psi omega"
)
_SYMBOLS = dict(zip(_LETTERS.split(), "αβγδεζηθικλμνξοπρστυφχψω", strict=True))
_SYMBOLS |= {name.capitalize(): letter.upper() for name, letter in _SYMBOLS.items()}
_SYMBOLS |= {"infinity": "∞", "==": "=", "!=": "≠", "<=": "≤", ">=": "≥", "%*%": "×", "%+-%": "±"}
_SYMBOLS |= {"*": "", "~": " "}
_ACCENTS = {"hat": "\u0302", "tilde": "\u0303", "bar": "\u0304", "dot": "\u0307"}
_SMALL = {
    "[": dict(zip("0123456789+-aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)),
    "^": dict(zip("0123456789+-inT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱⁿᵀ", strict=True)),
}
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|[\w.]+|%[^%]+%|[=!<>]=|\S""")
_CLOSING = {"(": ")", "[": "]", "{": "}"}


def expression(*formulas: str) -> str | list[str]:
    """Spell R's mathematical labels as plain text, for a title, an axis or a legend.

    R: ``expression``.

    Parameters
    ----------
    *formulas : str
        What R has between the brackets, as text. Greek letters, ``x[i]``, ``x^2``, ``hat``,
        ``bar``, ``tilde``, ``sqrt``, ``paste``, ``*`` and ``~`` are understood. A subscript or a
        power that Unicode has no small letters for is written after _ or ^.

    Returns
    -------
    str or list of str

    Examples
    --------
    >>> lb.expression("beta[1]"), lb.expression("paste('Variance, ', sigma^2)")
    ('β₁', 'Variance, σ²')
    """
    if not formulas or not all(isinstance(formula, str) for formula in formulas):
        raise TypeError(f'expression takes text, such as "beta[1]", but got {formulas!r}')
    labels = [", ".join(_arguments(_TOKEN.findall(formula))) for formula in formulas]
    labels = [unicodedata.normalize("NFC", label) for label in labels]
    return labels[0] if len(labels) == 1 else labels


def _arguments(tokens: list[str], closing: str = "") -> list[str]:
    """Use up the tokens as far as a closing bracket, and spell what lies between the commas."""
    parts = [""]
    while tokens and tokens[0] != closing:
        if tokens[0] == ",":
            tokens.pop(0)
            parts.append("")
        else:
            parts[-1] += _term(tokens)
    del tokens[:1]
    return parts


def _term(tokens: list[str]) -> str:
    """Use up and spell one word, call, bracket, subscript or power."""
    word = tokens.pop(0)
    if word[0] in "'\"" and len(word) > 1:
        return word[1:-1]
    if word in _CLOSING:
        inside = ", ".join(_arguments(tokens, _CLOSING[word]))
        return {"(": f"({inside})", "{": inside, "[": _small(inside, "[")}[word]
    if word == "^" and tokens:
        sign = tokens.pop(0) if tokens[0] == "-" and len(tokens) > 1 else ""
        return _small(sign + _term(tokens), "^")
    if tokens[:1] == ["("] and word in ("paste", "sqrt", "italic", "bold", "plain", *_ACCENTS):
        tokens.pop(0)
        inside = "".join(_arguments(tokens, ")"))
        if word == "sqrt":
            return f"√{inside}" if len(inside) == 1 else f"√({inside})"
        return inside[:1] + _ACCENTS.get(word, "") + inside[1:]
    return _SYMBOLS.get(word, word)


def _small(text: str, mark: str) -> str:
    small = _SMALL[mark]
    if set(text) <= set(small):
        return "".join(small[letter] for letter in text)
    return mark.replace("[", "_") + text
