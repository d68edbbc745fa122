# How often does each interval cover the true proportion?
set.seed(13)
covers <- function(n, p) {
  y <- rbinom(1, n, p)
  phat <- y / n
  wald <- phat + c(-1, 1) * 1.96 * sqrt(phat * (1 - phat) / n)
  bayes <- qbeta(c(.025, .975), y + 0.5, n - y + 0.5)
  c(wald[1] <= p & p <= wald[2], bayes[1] <= p & p <= bayes[2])
}
for (p in c(0.05, 0.2, 0.5)) {
  hits <- replicate(3000, covers(25, p))
  cat("p =", p, "Wald", mean(hits[1, ]), "Bayes", mean(hits[2, ]), "\n")
}
binom.test(4, 25, 0.3)$p.value
