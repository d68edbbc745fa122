# The source of format_2.golden.json, which is never captured again: every release must read it.
third <- 1 / 3
x <- c(1.1, 2.3, 4.7)
noise <- sum(x - mean(x))
burn <- 1:2
x[-burn]
for (i in 1:2) cat("step", i, round(x[i] / 3, 2), "\n")
if (third < 0.5) cat("low\n") else cat("high\n")
print.default(third * 7)
u <- runif(2)
middles <- barplot(u, ylim = c(0, 1))
peak <- optimize(function(t) (t - 1)^2 + 2, c(0, 3))$objective
