"""The parts of the benchmark. Each has a `report` that yields lines of Markdown."""
