"""The rules of translation, a file for each family of R's constructs. Importing registers them.

A function that learnbayes has under R's name needs no rule: learnbayes_calls.py writes its call.
Where a docstring says that a call "stays", it is written in that way, with the changes named.
"""

import importlib
import pkgutil

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")
