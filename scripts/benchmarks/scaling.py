"""Time and memory at one size and at ten times that size."""

from benchmarks.measuring import figure, header, in_new_process, row

SCRIPT = """
import json, re, time
import numpy as np, pandas as pd, learnbayes as lb

deaths, y = lb.data("cancermortality"), lb.rnorm(100_000, rng=1)
X = lb.cbind(1, y[:100])
walk = dict(var=np.eye(2), scale=0.5)
tpar = dict(m=[-6.8, 7.6], var=np.diag([0.2, 2.7]), df=4)
grid = lambda n: pd.Series(1 / n, np.linspace(-1, 1, n))
lb.set_seed(1)
call = lambda n: {call}
call(max({n} // 100, 10))
start = time.perf_counter()
result = call({n})
seconds = time.perf_counter() - start
parts = result.values() if hasattr(result, "keys") else [result]
size = sum(np.asarray(part).nbytes for part in parts)
# Linux's own count; getrusage would include the memory of the parent process.
peak = 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
print(json.dumps([seconds, size / 1e6, peak / 1e6]))
"""

# What is run, the call, and the larger n.
JOBS = [
    ("Nothing: Python and the imports", "0", 10),
    (
        "`discrete_bayes`, n values, 10⁵ normal data",
        "lb.discrete_bayes(lb.dnorm, grid(n), y)",
        10**4,
    ),
    ("The same with `dcauchy`", "lb.discrete_bayes(lb.dcauchy, grid(n), y)", 10**4),
    (
        "The same with a user's density",
        "lb.discrete_bayes(lambda y, mu: lb.dnorm(y, mu), grid(n), y)",
        10**4,
    ),
    ("`pbetap`, n trials", "lb.pbetap([3, 9], n, np.arange(n + 1))", 10**7),
    (
        "`pdiscp`, n values and trials",
        "lb.pdiscp(lb.runif(n), [1 / n] * n, n, range(n + 1))",
        10**4,
    ),
    ("`qgamma`, n values", "lb.qgamma(lb.runif(n), 3)", 10**7),
    ("`rgamma`, n draws", "lb.rgamma(n, 3)", 10**7),
    ("`rmt`, n draws", "lb.rmt(n, 0, np.eye(3), 4)", 10**6),
    ("`bfindep`, n draws", "lb.bfindep([[11, 9], [68, 23], [3, 5]], 50, n)", 10**6),
    ("`rwmetrop`, n steps", "lb.rwmetrop(lb.betabinexch, walk, [-7, 7], n, deaths)", 10**6),
    (
        "The same with a user's log posterior",
        "lb.rwmetrop(lambda x: -x @ x, walk, [0, 0], n)",
        10**6,
    ),
    ("`gibbs`, n rounds", "lb.gibbs(lb.betabinexch, [-7, 7], n, 1, deaths)", 10**6),
    ("`sir`, n draws", "lb.sir(lb.betabinexch, tpar, n, deaths)", 10**6),
    ("`laplace`, n data", "lb.laplace(lb.cauchyerrorpost, [1, 1], lb.rcauchy(n))", 10**6),
    ("`blinreg`, n draws", "lb.blinreg(y[100:200], X, n)", 10**6),
    ("`bayes_probit`, n rounds", "lb.bayes_probit(y[100:200] > 0, X, n)", 10**6),
    ("`robustt`, n rounds", "lb.robustt(y[:15], 4, n)", 10**6),
    ("`hiergibbs`, n rounds", 'lb.hiergibbs(lb.data("iowagpa"), n)', 10**6),
]


def report():
    yield "## Growth\n"
    yield (
        "Each run is a new process with `fast` installed, on R's stream. Memory is the peak of the"
        " whole process, and includes about 130 MB for Numba where the job loaded it.\n"
    )
    yield header("Job", "n", "Seconds at n/10", "At n", "Peak MB at n/10", "At n", "Result (MB)")
    for job, call, n in JOBS:
        # The first run fills Numba's cache.
        _, large, small = (in_new_process(SCRIPT.format(call=call, n=k)) for k in (n, n, n // 10))
        size = figure(large[1]) if large[1] >= 0.01 else "0"
        times = (f"{run[0]:.2f}" for run in (small, large))
        yield row(job, f"{n:,}", *times, small[2], large[2], size)
