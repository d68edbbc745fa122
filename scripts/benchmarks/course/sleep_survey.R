# What share of students sleep eight hours? A discrete prior, then a beta prior.
library(LearnBayes)
p = seq(0.05, 0.95, by = 0.1)
prior = c(2, 4, 8, 8, 4, 2, 1, 1, 1, 1)
prior = prior / sum(prior)
plot(p, prior, type = "h", ylab = "Prior probability")
counts = c(14, 19)
post = pdisc(p, prior, counts)
round(cbind(p, prior, post), 3)

ab = beta.select(list(p = .5, x = .35), list(p = .9, x = .55))
triplot(ab, counts)
a = ab[1] + counts[1]; b = ab[2] + counts[2]
1 - pbeta(0.5, a, b)
qbeta(c(0.05, 0.95), a, b)

set.seed(11)
draws = rbeta(2000, a, b)
hist(draws, xlab = "p", main = "")
quantile(draws, c(0.05, 0.95))
