import numpy as np

import learnbayes as lb

a = lb.c(1, 0.001, 1, 1.8, 4.5, 45)
b = lb.c(1, 0.001, 0.11, 0.2, 0.5, 5)
ends = lb.c(0.025, 0.975)


def intervals(y, n):
    rows = []
    for j in range(6):
        p = lb.rbeta(10000, a[j] + y, b[j] + n - y)
        logit = lb.qlogis(p)
        rows.append(
            lb.c(
                np.mean(p),
                lb.sd(p),
                lb.qbeta(ends, y + 1, n - y + 1),
                lb.qbeta(ends, a[j] + y, b[j] + n - y),
                lb.qnorm(ends, np.mean(p), lb.sd(p)),
                lb.plogis(lb.qnorm(ends, np.mean(logit), lb.sd(logit))),
            )
        )
    return rows


lb.set_seed(2002)
large = intervals(150, 751)
small = intervals(1, 5)
bandwidths = [lb.density(lb.rbeta(50000, a[j], b[j])).bw for j in (1, 0, 5)]

lb.set_seed(2002)
lab_table = lb.betabin(150, 751).table
