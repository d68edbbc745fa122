"""Forwards to the new module, until the last import of this one is changed."""

from learnbayes.rbase.expressions.scope import Scope as Scope
from learnbayes.rbase.expressions.scope import as_columns as as_columns
