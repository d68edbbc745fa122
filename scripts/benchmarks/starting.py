"""What a new process waits for."""

import tempfile

from benchmarks.measuring import header, in_new_process, row

SCRIPT = """
import json, time
start = time.perf_counter()
import learnbayes as lb
imported = time.perf_counter()
lb.set_seed(1)
deaths = lb.data("cancermortality")
fit = lb.laplace(lb.betabinexch, [-7, 6], deaths)
lb.rwmetrop(lb.betabinexch, dict(var=fit.var, scale=2), fit.mode, {m}, deaths)
print(json.dumps([imported - start, time.perf_counter() - imported]))
"""


def report():
    yield "## Starting\n"
    yield header("`laplace`, then `rwmetrop`, in a new process", "Import (s)", "First calls (s)")
    with tempfile.TemporaryDirectory() as cache:
        for case, m, mode in (
            ("10,000 steps, plain", 10_000, "never"),
            ("10,000 steps, `fast` installed", 10_000, ""),
            ("1,000,000 steps, plain", 1_000_000, "never"),
            ("1,000,000 steps, `fast`, first time ever", 1_000_000, ""),
            ("1,000,000 steps, `fast`, from the cache", 1_000_000, ""),
        ):
            script = SCRIPT.format(m=m)
            yield row(case, *in_new_process(script, LEARNBAYES_COMPILE=mode, NUMBA_CACHE_DIR=cache))
