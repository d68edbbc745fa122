# A normal sample with both parameters unknown, and a mixture prior for the mean.
library(LearnBayes)
data(marathontimes)
time <- marathontimes$time
moments <- list(mean = mean(time), spread = list(sd = sd(time), range = range(time)))
set.seed(17)
post <- normpostsim(time, m = 120)
sigma <- sqrt(post$sigma2)
precision <- rgamma(120, 9.5, 19 * var(time) / 2)
slowest <- normpostpred(post, 20, max)
smooth <- density(post$mu, n = 32)
mixture <- normal.normal.mix(c(0.5, 0.5), rbind(c(240, 400), c(300, 900)), c(mean(time), 122.51))
test <- mnormt.onesided(270, c(260, 30), c(mean(time), 20, 49.5))
