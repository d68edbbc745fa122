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

reference <- function() for (i in 1:15) random()
