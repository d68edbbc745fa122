import numpy as np

import learnbayes as lb

marathontimes = lb.data("marathontimes")
time = marathontimes.time
moments = {"mean": np.mean(time), "spread": {"sd": lb.sd(time), "range": (min(time), max(time))}}
lb.set_seed(17)
post = lb.normpostsim(time, m=120)
sigma = np.sqrt(post.sigma2)
precision = lb.rgamma(120, 9.5, 19 * lb.var(time) / 2)
slowest = lb.normpostpred(post, 20, max)
smooth = lb.density(post.mu, n=32)
components = lb.rbind(lb.c(240, 400), lb.c(300, 900))
mixture = lb.normal_normal_mix(lb.c(0.5, 0.5), components, lb.c(np.mean(time), 122.51))
test = lb.mnormt_onesided(270, lb.c(260, 30), lb.c(np.mean(time), 20, 49.5))
