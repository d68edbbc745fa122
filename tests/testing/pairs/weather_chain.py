import sys

import numpy as np

import learnbayes as lb

states = ["sun", "cloud", "rain"]
P = lb.matrix(lb.c(0.6, 0.3, 0.2, 0.3, 0.4, 0.5, 0.1, 0.3, 0.3), 3, 3)
lb.set_seed(4)
path = []
now = 0
for _day in range(120):
    now = lb.sample(3, 1, prob=P[now]) - 1
    path.append(states[now])
visits = lb.table(path)
first_week = path[0:7]
rainfall = lb.rgamma(20, shape=2, rate=0.25)
stationary = lb.solve(lb.rbind((lb.t(P) - np.eye(3))[0:2], 1), lb.c(0, 0, 1))
drift = stationary @ P - stationary
two_days = P @ P
sys.exit()
