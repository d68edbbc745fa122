"""Ways to state a prior."""
