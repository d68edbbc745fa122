# round, which is round_ in Python.

round_ <- function(x, digits = 0) round(x, digits)

random <- function() {
  digits <- sample(-8:14, 1)
  case(round_((sample(1e4, 50) - 0.5) / 10^digits, digits))
  case(round_(rnorm(20) * 10^sample(-3:8, 20, TRUE), digits))
}

reference <- function() {
  for (first in c(0, 500)) case(round_((first + 1:500) / 200, 2))
  for (digits in c(-5, -2, -1, 0, 1, 3, 6)) case(round_((-20:40 + 0.5) / 10^digits, digits))
  for (x in c(0.15, 0.25, 0.35, -2.45, 1e300, Inf)) case(round_(x, 1))
  case(round_(2.5))
  case(round_(pi, 0:5))
  case(round_(c(1.234, 5.678, NA, 9.995), c(1, 2)))
  case(round_(c(1.26, 1e10), 0.6))
  case(round_(c(1.26, 1e10), 400)); case(round_(c(1.26, 1e10), -400))
  case(round_(c(a = 0.15, b = 0.45), 1))
  case(round_(cbind(a = c(0.15, 0.35), b = c(0.45, 0.65)), 1))
  case(round_(data.frame(n = 1:2, p = c(0.15, 0.45)), 1))
}

benchmark <- function() for (n in c(10, 1e5)) case(round_(runif(n), 2), label = sized(n, 100, "values"))
