# The source of format_1.golden.json, which is never captured again: every release must read it.
third <- 1 / 3
odd <- c(NA, NaN, Inf, -Inf, 5e-324, 1.7976931348623157e308)
flags <- c(TRUE, NA, FALSE)
big <- 2147483647L
größe <- c("a\"b\\c\n\t\001", NA, "NA", "NaN", "π 😀")
grade <- factor(c("b", NA, "a"), levels = c("b", "a", "c"))
dose <- factor(c(10, 2.5, 10))
day <- as.Date("2002-03-01")
post.mean <- c(mu = 1.5, log.sd = -2)
M <- matrix(1:6, 2, dimnames = list(c("x", "y"), c("p", "q", "r")))
cube <- array(1:12 / 2, c(2, 3, 2))
tally <- table(c(0, 2, 2, 5))
frame <- data.frame(n.obs = c(3L, NA), who = c("I", "II"))
nested <- list(lambda = 2, inner = list(1:2, "a"), none = NULL, f = sum)
empty <- numeric(0)
nothing <- NULL
f <- function(x) x
set.seed(1)
for (i in 1:3) u <- runif(1)
z <- rnorm(2)
k <- which.max(z)
top <- z[k]
