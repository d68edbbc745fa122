# A Markov chain of three states, simulated and solved.
states <- c("sun", "cloud", "rain")
P <- matrix(c(0.6, 0.3, 0.2, 0.3, 0.4, 0.5, 0.1, 0.3, 0.3), 3, 3)
set.seed(4)
path <- character(120)
now <- 1
for (day in 1:120) {
  now <- sample(3, 1, prob = P[now, ])
  path[day] <- states[now]
}
visits <- table(path)
first.week <- path[1:7]
rainfall <- rgamma(20, shape = 2, rate = 0.25)
stationary <- solve(rbind((t(P) - diag(3))[1:2, ], 1), c(0, 0, 1))
drift <- stationary %*% P - stationary
two.days <- P %*% P
