import numpy as np

import learnbayes as lb

y = 437
n = 980
information = lb.c(0, 0, 10, 100, 1000, 10000)
prior_mean = lb.c(0.5, lb.rep(0.485, 5))
a = (information + 2) * prior_mean
b = (information + 2) * (1 - prior_mean)
results = lb.data_frame(
    information=information,
    prior_mean=prior_mean,
    a=a,
    b=b,
    posterior_mean=(a + y) / (a + b + n),
    lower=lb.qbeta(0.025, a + y, b + n - y),
    upper=lb.qbeta(0.975, a + y, b + n - y),
)
print(results.round(3))
lab_table = lb.placenta(y, n).table

p = lb.seq(0.35, 0.55, length=41)
likelihood = lb.dbeta(p, y + 1, n - y + 1)
posteriors = np.zeros((41, 6))
lb.par(mfrow=lb.c(2, 3))
for j in range(6):
    posteriors[:, j] = lb.dbeta(p, a[j] + y, b[j] + n - y)
    lb.plot(p, posteriors[:, j], type="l", main=lb.paste("a + b - 2 =", information[j]))
    lb.lines(p, likelihood, lty=2)
    lb.lines(p, lb.dbeta(p, a[j], b[j]), lty=3)
