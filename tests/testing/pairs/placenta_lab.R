# 437 of 980 placenta previa births were girls. How strong a prior moves the posterior?
y <- 437
n <- 980
information <- c(0, 0, 10, 100, 1000, 10000)
prior.mean <- c(0.5, rep(0.485, 5))
a <- (information + 2) * prior.mean
b <- (information + 2) * (1 - prior.mean)
results <- data.frame(
  information, prior.mean, a, b, posterior.mean = (a + y) / (a + b + n),
  lower = qbeta(0.025, a + y, b + n - y), upper = qbeta(0.975, a + y, b + n - y)
)
print(round(results, 3))
lab.table <- results

p <- seq(0.35, 0.55, length = 41)
likelihood <- dbeta(p, y + 1, n - y + 1)
posteriors <- matrix(0, 41, 6)
par(mfrow = c(2, 3))
for (j in 1:6) {
  posteriors[, j] <- dbeta(p, a[j] + y, b[j] + n - y)
  plot(p, posteriors[, j], type = "l", main = paste("a + b - 2 =", information[j]))
  lines(p, likelihood, lty = 2)
  lines(p, dbeta(p, a[j], b[j]), lty = 3)
}
