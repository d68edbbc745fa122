# How R prints vectors, named vectors and matrices, which every result is made of.

as_printed <- function(x) trimws(capture.output(print(x)), "right")

random <- function() {
  numbers <- function(n) {
    x <- signif(rnorm(n) * 10^sample(-9:9, 1) * 10^runif(n, 0, sample(0:5, 1)), sample(c(1, 3, 12), 1))
    if (runif(1) < 0.2) x[1] <- sample(c(0, Inf, -Inf, NaN), 1)
    x
  }
  case(as_printed(numbers(sample(30, 1))))
  n <- sample(2:20, 1)
  case(as_printed(setNames(numbers(n), 1:n * sample(c(1e-5, 0.05, 1, 1e4), 1))))
  case(as_printed(matrix(numbers(n * 12), n)))
}

printed_with_names <- function(x, rows, columns, titles = NULL) {
  as_printed(`dimnames<-`(x, setNames(list(rows, columns), titles)))
}

# The script that the manual opens with: what it prints, and the histograms that it draws.
bird_regression <- function() {
  fit <- lm(log(time) ~ nesting + size + status, data = DATA_SETS$birdextinct, x = TRUE, y = TRUE)
  draws <- blinreg(fit$y, fit$x, 5000)
  new <- rbind(c(1, 4, 0, 0), c(1, 4, 1, 0))
  list(
    quantiles = as_printed(apply(`colnames<-`(draws$beta, colnames(fit$x)), 2, quantile, c(.05, .5, .95))),
    summary = as_printed(summary(blinregexpected(new, draws)[, 1])),
    titles = paste("beta", 1:3),
    bars = unlist(lapply(2:4, function(j) hist(draws$beta[, j], plot = FALSE)$counts)),
    edges = unlist(lapply(2:4, function(j) utils::head(hist(draws$beta[, j], plot = FALSE)$breaks, -1)))
  )
}

reference <- function() {
  for (i in 1:15) random()
  m <- matrix(c(4, 1, 7, 2.5, 9, 3), 2)
  case(printed_with_names(m, c("low", "high"), NULL))
  case(printed_with_names(m, NULL, c("a", "b", "sigma")))
  case(printed_with_names(m, c("low", "high"), c("a", "b", "sigma"), c("HSR", "ACT")))
  case(bird_regression(), seed = 1)
}
