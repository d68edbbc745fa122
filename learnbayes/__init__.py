"""Jim Albert's R package LearnBayes, for Python: R's names, R's numbers, R's random draws.

Every public name is here, with underscores for R's dots. R's own spelling works too:

>>> import learnbayes as lb
>>> lb.beta.select is lb.beta_select
True
"""

from learnbayes import public_names, stored

__version__ = "0.3.0"

# The first words of dotted names, as in lb.set.seed, are left out. After a star import, `set` and
# `print` would hide the builtins.
__all__ = sorted(public_names.HOMES)

__getattr__ = public_names.load


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


stored.add_old_modules(public_names.load)
