"""Ways to sample any posterior, given its log density."""
