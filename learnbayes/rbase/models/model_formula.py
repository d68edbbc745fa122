"""Forwards to the new module, until the last import of this one is changed."""

from learnbayes.rbase.expressions.parsing import parse_expression as parse_expression
