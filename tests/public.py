"""The public names of one part of the package."""

from learnbayes.public_names import HOMES


def names_in(part):
    return sorted(name for name, home in HOMES.items() if home.startswith(f"learnbayes.{part}."))
