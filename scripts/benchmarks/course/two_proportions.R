# Is the new treatment better? A grid for two proportions
library(LearnBayes)
p <- seq(0.05, 0.95, by = 0.05)
prior <- prior.two.parameters(p, p)
trial <- function(y, old, new) dbinom(y[1], 30, old) * dbinom(y[2], 32, new)
post <- discrete.bayes.2(trial, prior, matrix(c(12, 21), 1))
sum(post$prob[outer(p, p, "<")])
round(apply(post$prob, 2, sum), 3)

counts <- matrix(c(12, 21, 18, 11), 2, 2)
ctable(counts, matrix(1, 2, 2))
set.seed(15)
theta <- rdirichlet(4000, c(counts) + 1)
quantile(log(theta[, 1] * theta[, 4] / theta[, 2] / theta[, 3]), c(.025, .975))
