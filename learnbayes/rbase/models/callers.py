"""Forwards to the new module, until the last import of this one is changed."""

from learnbayes.rbase.expressions.callers import callers_variables as callers_variables
