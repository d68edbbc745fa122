# Exact and approximate intervals under six priors, for 150 of 751 and then for 1 of 5.
a <- c(1, 0.001, 1, 1.8, 4.5, 45)
b <- c(1, 0.001, 0.11, 0.2, 0.5, 5)
ends <- c(0.025, 0.975)

intervals <- function(y, n) {
  rows <- NULL
  for (j in 1:6) {
    p <- rbeta(10000, a[j] + y, b[j] + n - y)
    rows <- rbind(rows, c(
      mean(p), sd(p), qbeta(ends, y + 1, n - y + 1), qbeta(ends, a[j] + y, b[j] + n - y),
      qnorm(ends, mean(p), sd(p)), plogis(qnorm(ends, mean(qlogis(p)), sd(qlogis(p))))
    ))
  }
  rows
}

set.seed(2002)
large <- intervals(150, 751)
small <- intervals(1, 5)
bandwidths <- sapply(c(2, 1, 6), function(j) density(rbeta(50000, a[j], b[j]))$bw)

set.seed(2002)
lab.table <- cbind(a, b, a + b - 2, intervals(150, 751), deparse.level = 0)
