# The mean of a skewed posterior, three ways
set.seed(25)
posterior <- function(theta) (2 + theta)^60 * (1 - theta)^21 * theta^15
area <- integrate(posterior, 0, 1)$value
integrate(function(theta) theta * posterior(theta) / area, 0, 1)$value

grid <- seq(0.001, 0.999, length = 999)
weights <- posterior(grid) / sum(posterior(grid))
sum(grid * weights)

m <- 100000
theta <- rbeta(m, 6, 5)
w <- posterior(theta) / dbeta(theta, 6, 5)
sum(w * theta) / sum(w)
resampled <- sample(theta, 5000, replace = TRUE, prob = w)
quantile(resampled, c(.025, .975))
hist(resampled, freq = FALSE, main = "")
curve(posterior(x) / area, add = TRUE)
