"""Set-up that the tests and the docstring examples share; pyproject.toml loads it."""

import os
from pathlib import Path

# ArviZ's first import of the day writes a file, which parallel workers would race for.
# Here it happens before they start.
import arviz  # noqa: F401
import matplotlib
import pytest
from hypothesis import HealthCheck, settings

import learnbayes as lb

# The tests compile many kernels, which would push the user's own out of the cache.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parents[1] / ".pytest_cache" / "numba"))
matplotlib.use("Agg")
settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("deep", max_examples=3000, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _clean_slate(doctest_namespace):
    import matplotlib.pyplot as plt

    # An example must work after a star import, and import anything else itself.
    doctest_namespace.update({name: getattr(lb, name) for name in lb.__all__})
    yield
    plt.close("all")
    lb.set_seed(None)


def pytest_ignore_collect(collection_path):
    """The script pairs are users' scripts, which only `compare` runs."""
    return collection_path.name == "pairs" or None
