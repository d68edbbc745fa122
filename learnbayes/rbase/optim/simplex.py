"""Forwards to the new module, until the last import of this one is changed."""

from learnbayes.rbase.optim.nelder_mead import maximise as maximise
