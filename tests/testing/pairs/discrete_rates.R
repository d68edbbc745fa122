# Discrete priors for one rate, and for two proportions.
rm(list = ls())
library(LearnBayes)
lambda <- seq(0.5, 4, by = 0.5)
prior <- setNames(rep(1 / 8, 8), lambda)
y <- c(2, 0, 3, 1, 4, 2, 2, 5, 1, 0, 3, 2, 6, 1, 2, 3, 0, 2, 4, 1)
post <- discrete.bayes(dpois, prior, y)
likelihood <- sapply(lambda, function(rate) prod(dpois(y, rate)))
post.mean <- sum(lambda * post$prob)
leftover <- sum(post$prob) - 1
bars <- barplot(post$prob)
smooth <- dgamma(lambda, 45, 20)

p1 <- c(0.2, 0.4, 0.6)
p2 <- c(0.1, 0.3, 0.5, 0.7)
joint <- outer(dbinom(4, 10, p1), dbinom(7, 12, p2))
joint <- joint / sum(joint)
margin <- apply(joint, 2, sum)
