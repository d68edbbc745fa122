"""Find what R printed in what Python printed, though Python may print more and in other words.

Both sides' output is split into tokens, which are numbers and words. check_printed.py then uses:

- phrases.py, to tell the results in a text from the fixed wording around them;
- r_items.py, which makes an `Item` of each line or value that R printed;
- python_pieces.py, which makes a `Piece` of each number, word or value that Python printed;
- alignment.py, which finds each item among the pieces, in order;
- chance_matches.py, which rejects the matches that may be accidents;
- missing_items.py, which says what Python shows in the place of an item that was not found;
- changed_sentences.py, for a port that keeps R's wording but says something else with it.
"""
