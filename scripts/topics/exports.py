"""The Python twin of the function in exports.R."""

import inspect

import learnbayes as lb
from oracle.records import python_name


def arguments_of(name):
    """Our arguments that can be given by position, in R's spelling. Additions cannot be."""
    parameters = inspect.signature(getattr(lb, python_name(name))).parameters.values()
    ours = [p.name for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD]
    return [name.rstrip("_").replace("_", ".") for name in ours]
