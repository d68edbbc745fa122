"""R's graphics. matplotlib is imported only when a plot is made."""
