library(LearnBayes)
## Calls to a help desk in twelve hours
calls <- c(3, 5, 2, 4, 7, 3, 6, 2, 4, 5, 8, 3)
rate <- seq(1, 8, by = 0.5)
prior <- rep(1 / length(rate), length(rate))
names(prior) <- rate
post <- discrete.bayes(dpois, prior, calls)
print(post)
plot(post)
summary(post, coverage = 0.8)

## The same with a gamma prior
shape <- 4 + sum(calls)
hours <- 1 + length(calls)
curve(dgamma(x, shape, hours), 1, 8, lwd = 2, ylab = "Density")
curve(dgamma(x, 4, 1), add = TRUE, lty = 2)
legend("topright", c("posterior", "prior"), lty = 1:2)
cat("95% interval:", qgamma(c(.025, .975), shape, hours), "\n")
