# ruff: noqa: F403, F405
from learnbayes import *

puffin = data("puffin")
fit = lm("Nest ~ Grass + Distance", data=puffin, x=True, y=True)
estimates = coef(fit)
residual_sum = sum(residuals(fit))
set_seed(21)
draws = blinreg(fit.y, fit.x, 150)
par(mfrow=c(1, 2))
for j in range(1, 3):
    h = hist(draws.beta[:, j], main=paste("beta", j))
slope = draws.beta[:, 2]
slope_sd = sd(slope)
ranges = apply(draws.beta, 2, quantile, c(0.05, 0.5, 0.95))
new = rbind(c(1, 40, 10), c(1, 40, 20))
expected = blinregexpected(new, draws)
predicted = blinregpred(new, draws)
overview = summary(predicted[:, 0])
