"""Results whose first part, a vector or a matrix of draws, carries the names of the parameters."""

from typing import Any

import numpy as np

from learnbayes._core.labels import names_of
from learnbayes._core.named_array import with_names
from learnbayes._core.results import Result


class NamedParameters(Result):
    """A result that can give the names of its parameters."""

    @property
    def names(self) -> tuple[str, ...] | None:
        """The names of the parameters, or None if they have none."""
        return names_of(next(iter(self.values())))

    def __setstate__(self, state: dict[str, Any]) -> None:
        # The pickles of releases 0.1.0 and 0.2.0 hold the names in a field of their own.
        if names := state.pop("names", None):
            first = next(iter(self))
            state[first] = with_names(np.asarray(state[first]), names)
        super().__setstate__(state)
