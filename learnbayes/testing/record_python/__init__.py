"""The code that runs beside a Python script, in its process, and records what it does."""
