"""Options that are given by name."""

from collections.abc import Collection


def chosen(value: object, name: str, options: Collection[str]) -> str:
    """The option that `value` names. As in R, its start will do: "epan" for "epanechnikov"."""
    matches = [
        one for one in options if isinstance(value, str) and one.startswith(value.replace("_", "."))
    ]
    if len(matches) != 1:
        raise ValueError(f"{name} must be one of {', '.join(options)}, but got {value!r}")
    return matches[0]
