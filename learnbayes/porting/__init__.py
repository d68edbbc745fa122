"""From an R script or document to a Python one, with the proof that they agree.

observing.py has R parse and run the script. translation.py turns the tree into Python, by the
small rules in rules/. files.py writes the result and has `learnbayes.testing` prove it.
"""
