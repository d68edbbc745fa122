"""Random draws: NumPy's by default, and R's own after `set_seed`."""
