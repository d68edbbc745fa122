"""The parts of the benchmark. Each has a `report` that gives Markdown."""
