"""Translate an R script or document to Python, and prove that the two agree.

files.py has `port`, which chooses the files. For each, one_file.py takes these steps:

1. observing.py has R parse the script and run it. The result is a tree (r_tree.py) in which each
   node knows its `Kind` (kinds.py): what R saw there, such as a number or a data frame.
2. pipeline.py turns that tree into Python's text:

   - preparing/ simplifies the tree, and scopes.py finds where each variable lives;
   - translator.py hands each node to its rule in rules/, which builds Python's syntax tree with
     python_code.py and shapes.py;
   - gaps.py marks what could not be translated;
   - tidying.py, python_names.py, imports.py and layout.py make the result readable.

3. `learnbayes.testing.compare` runs both scripts, and report.py says what came of it.

Two words are easily confused. A value's `Kind` is what it is in R. Its `Form` is how the Python
holds it, which R's kind does not always settle: R's whole number may be an int or a float.
"Our" functions are those of learnbayes, and a script's "own" are those that it defines.
"""
