"""R's own spelling of the names with dots, such as ``lb.beta.select``."""

from types import SimpleNamespace
from typing import Any


def attach(names: dict[str, Any]) -> None:
    """Make each public name with underscores reachable with dots in their place."""
    for name in names["__all__"]:
        *stems, last = name.split("_")
        if stems and last.isidentifier():
            place = names
            for stem in stems:
                place = vars(place.setdefault(stem, SimpleNamespace()))
            place[last] = names[name]
