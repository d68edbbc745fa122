# When did the rate of accidents change?
set.seed(9)
d <- data.frame(year = 1:40, y = c(rpois(24, 4), rpois(16, 1.5)))
n <- nrow(d)
draws <- 5000
k <- numeric(draws); before <- numeric(draws); after <- numeric(draws)
k[1] <- 20; before[1] <- 3; after[1] <- 2
for (i in 2:draws) {
  early <- sum(d$y[1:k[i - 1]])
  before[i] <- rgamma(1, 1 + early, 0.5 + k[i - 1])
  after[i] <- rgamma(1, 1 + sum(d$y) - early, 0.5 + n - k[i - 1])
  loglik <- cumsum(d$y) * log(before[i] / after[i]) + d$year * (after[i] - before[i])
  k[i] <- sample(1:n, 1, prob = exp(loglik - max(loglik)))
}
table(k)
c(mean(before), mean(after))
plot(d$year, d$y, type = "h", xlab = "year", ylab = "accidents")
abline(v = median(k), lty = 2)
