"""Measure how much a line of Python resembles one of R, to tell which print is meant for which."""

import re
from functools import cache, lru_cache

from learnbayes.testing.golden import Site
from learnbayes.testing.python_source import Source
from learnbayes.testing.run import Calls
from learnbayes.testing.tokens import tokens_in

# Words of code that say nothing about what is printed.
_PRINTING_WORDS = set(
    tokens_in("c cat display f float int lb list np paste print round sprintf str")
)


class CodeSimilarity:
    """How much the code at a place in Python looks like that at a place in R, from 0 to 1."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.of = cache(self._of)

    def _of(self, site: Site, calls: Calls) -> float:
        r = _words_of_code(site.code)
        codes = [self.source.code_at(*place) for place in calls]
        # print(share) is as like mean(x > 0) as the line that assigns share.
        names = {name for code in codes for name in re.findall(r"\w+", code)}
        codes += [self.source.assignments.get(name, "") for name in names]
        return max(
            (len(r & ours) / len(r | ours) for ours in map(_words_of_code, codes) if ours),
            default=0,
        )


@lru_cache(maxsize=1000)
def _words_of_code(code: str) -> set[str]:
    return (
        set(re.findall(r"[^\W\d_]+", re.sub(r"\\n|:[<>\d.,]*[dfg]\}", " ", code.lower())))
        - _PRINTING_WORDS
    )
