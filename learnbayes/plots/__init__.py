"""Drawing only, with R's graphical options. matplotlib is imported when a plot is made."""
