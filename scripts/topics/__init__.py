"""The cases put to R, a topic a file, and the Python twins of the R helpers they use."""
