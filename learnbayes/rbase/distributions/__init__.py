"""R's densities (d), distribution functions (p) and quantile functions (q)."""
