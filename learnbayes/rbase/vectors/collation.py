"""Sort text as R does: like a dictionary, where Python would put all capitals first.

R follows the Unicode Collation Algorithm in English and most other locales. The letters decide
first, then their accents, and last their case. The order of the signs and accents is R's.
"""

from __future__ import annotations

import unicodedata
from typing import Any

from learnbayes import lazy_pandas as pd
from learnbayes.rbase.vectors.reading import is_categorical

# These come before the letters. Any other sign, or a letter that is not Latin, comes after z.
_SIGNS = "\t\n _-–—,;:!?.·'\"()[]{}§@*/\\&#%`^°+±÷×<=>|~−≤≥$£¥€0123456789"
_ACCENTS = "\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0327\u0328\u0304"

# Tables for `str.translate`. The first drops accents, and spells out letters such as æ. The others
# replace each character by one that Python sorts in the right place.
_PLAIN = str.maketrans("øłđð‘’“”", "oldd''\"\"", _ACCENTS) | str.maketrans({"æ": "ae", "œ": "oe"})
_BY_SIGN = {ord(sign): rank for rank, sign in enumerate(_SIGNS)}
# A letter with an accent comes after the plain letter, whatever follows that.
_BY_ACCENT = {ord(accent): 0x100000 + rank for rank, accent in enumerate(_ACCENTS)}


def collation_key(text: str) -> tuple[str, str, str]:
    """A key for `sorted`: the plain letters, then with their accents, then small before capital."""
    accented = unicodedata.normalize("NFKD", text.casefold())  # é becomes e and an accent
    plain = accented.translate(_PLAIN)
    return plain.translate(_BY_SIGN), accented.translate(_BY_ACCENT), text.swapcase()


def as_categorical(x: Any) -> pd.Categorical[Any]:
    """`x` as a factor. One that is a factor already keeps its levels."""
    made = pd.Categorical(x)
    if is_categorical(x) or made.categories.inferred_type != "string":
        return made
    return made.reorder_categories(sorted(made.categories, key=collation_key))
