import numpy as np

import learnbayes as lb

beliefs = [{"p": 0.5, "x": 0.7}, {"p": 0.9, "x": 0.82}]
ab = lb.beta.select(beliefs[0], beliefs[1])
made = lb.c(hits=31, misses=14)
post_ab = ab + made
lb.triplot(ab, made)
future = lb.seq(0, 20)
pred = lb.pbetap(post_ab, 20, future)
likely = lb.discint(lb.cbind(future, pred), 0.9)
best = np.argmax(pred)
mode_count = future[best]
p_fifteen = pred[15]
test = lb.pbetat(0.5, 0.5, ab, made)

lb.set_seed(11)
p = lb.rbeta(200, *post_ab)
y = lb.rbinom(200, 20, p)
counts = lb.table(y)
p_sd = lb.sd(p)
interval = lb.quantile(p, lb.c(0.05, 0.95))
