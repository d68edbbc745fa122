import numpy as np
import pandas as pd

import learnbayes as lb

log = pd.read_csv("help_desk.csv")
shift = log["shift"]
calls = log.calls.dropna()
by_shift = log.groupby("shift").calls.mean()
shape = 6.25 + sum(calls)
rate = 0.5 + len(calls)

lb.set_seed(3)
lambda_ = lb.rgamma(300, shape, rate)
wait = lb.rexp(50, 4)
replicated = lb.rpois(300, lambda_)
spread = lb.var(replicated)
extreme = np.mean(replicated >= max(calls))
verdict = "dépassé" if extreme < 0.05 else "à l'heure"
