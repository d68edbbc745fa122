"""pandas, imported only when it is needed. Use it as ``lazy_pandas as pd``.

Importing pandas takes longer than many scripts do, and most of our functions only ask whether an
argument is one of its objects. Until something has imported pandas, none can be. So until then,
``pd.DataFrame`` and the like are empty placeholder classes, of which nothing is an instance.
"""

import importlib
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import *  # noqa: F403
else:

    class _NotYetImported(type):
        """The type of a placeholder for a class of pandas. Any real use imports that class."""

        def __call__(cls, *args: Any, **kwargs: Any) -> Any:
            return _imported(cls.__name__)(*args, **kwargs)

        def __getattr__(cls, name: str) -> Any:
            if name.startswith("_"):
                raise AttributeError(name)
            return getattr(_imported(cls.__name__), name)

    _CLASSES = "Categorical CategoricalDtype DataFrame Index RangeIndex Series"
    _PLACEHOLDERS = {name: _NotYetImported(name, (), {}) for name in _CLASSES.split()}

    def _imported(name: str) -> Any:
        globals()[name] = getattr(importlib.import_module("pandas"), name)
        return globals()[name]

    def __getattr__(name: str) -> Any:
        if name in _PLACEHOLDERS and "pandas" not in sys.modules:
            return _PLACEHOLDERS[name]
        if name.startswith("_"):
            raise AttributeError(name)
        return _imported(name)
