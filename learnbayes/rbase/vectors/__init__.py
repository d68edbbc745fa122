"""Building vectors, matrices and tables, and applying functions to them."""
