# Does a normal model explain the smallest measurement?
library(LearnBayes)
data(darwin)
y <- darwin$difference
set.seed(24)
post <- normpostsim(y, m = 4000)
smallest <- normpostpred(post, length(y), min)
hist(smallest, main = "Smallest of 15")
abline(v = min(y), lwd = 3)
mean(smallest <= min(y))

robust <- robustt(y, 4, 5000)
plot(density(robust$mu), main = "", xlab = "mu")
lines(density(post$mu), lty = 2)
round(apply(robust$lam, 2, mean), 2)
