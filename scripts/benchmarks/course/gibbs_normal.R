# A Gibbs sampler for a normal mean and precision
set.seed(6)
y <- c(9.4, 10.8, 8.7, 11.9, 10.1, 9.9, 12.4, 8.1, 10.6, 11.2)
n <- length(y)
mu0 <- 10; t20 <- 4; a <- 1; b <- 2
S <- 20000
PHI <- matrix(NA, nrow = S, ncol = 2)
mu <- mean(y); prec <- 1 / var(y)
for (s in 1:S) {
  t2n <- 1 / (1 / t20 + n * prec)
  mu <- rnorm(1, t2n * (mu0 / t20 + prec * sum(y)), sqrt(t2n))
  prec <- rgamma(1, a + n / 2, b + sum((y - mu)^2) / 2)
  PHI[s, ] <- c(mu, prec)
}
colnames(PHI) <- c("mu", "precision")
apply(PHI, 2, quantile, c(.025, .5, .975))
par(mfrow = c(1, 2))
hist(PHI[, 1], breaks = 40, freq = FALSE, main = "", xlab = "mu")
plot(PHI[1:500, 1], PHI[1:500, 2], xlab = "mu", ylab = "precision")
