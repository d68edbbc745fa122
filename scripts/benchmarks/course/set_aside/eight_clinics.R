# A hierarchical normal model for the effects at eight clinics
set.seed(21)
effect <- c(5.1, -1.2, 3.3, 8.4, 0.7, 2.9, 6.2, -0.4)
se <- c(2.8, 3.1, 2.2, 4.0, 2.5, 1.9, 3.6, 2.7)
J <- length(effect)
iter <- 10000
theta <- matrix(0, iter, J)
mu <- rep(0, iter); tau2 <- rep(1, iter)
for (t in 2:iter) {
  v <- 1 / (1 / se^2 + 1 / tau2[t - 1])
  theta[t, ] <- rnorm(J, v * (effect / se^2 + mu[t - 1] / tau2[t - 1]), sqrt(v))
  mu[t] <- rnorm(1, mean(theta[t, ]), sqrt(tau2[t - 1] / J))
  tau2[t] <- 1 / rgamma(1, 1 + J / 2, 2 + sum((theta[t, ] - mu[t])^2) / 2)
}
keep <- 1001:iter
round(colMeans(theta[keep, ]), 2)
quantile(sqrt(tau2[keep]), c(.05, .5, .95))
boxplot(theta[keep, ], xlab = "clinic")
abline(h = mean(mu[keep]), lty = 2)
