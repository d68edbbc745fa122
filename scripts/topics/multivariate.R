# The multivariate normal and t.

covariance <- function(d) crossprod(matrix(rnorm(d * (d + 3)), d + 3)) / d

random <- function() {
  d <- sample(5, 1)
  n <- sample(2:6, 1)
  S <- covariance(d)
  centre <- rnorm(d)
  df <- sample(c(0.5, 1, 4, 30, Inf), 1)
  x <- matrix(rnorm(n * d), n)
  case(dmnorm(x, centre, S))
  case(dmnorm(x[1, ], varcov = S, log = TRUE))
  case(dmt(x, centre, S, df, log = TRUE))
  case(dmt(x[1, ], centre, S, df = df))
  case(rmnorm(n, centre, S), seed = sample(1e6, 1))
  case(rmt(n, centre, S, df), seed = sample(1e6, 1))
}

reference <- function() {
  for (i in 1:8) random()
  case(dmnorm(1:3, 0, 2))
  case(rmnorm(varcov = diag(2)), seed = 1)
  case(rmt(3, 0, 2, 3), seed = 1)
  case(rmt(1e5, 1:3, covariance(3), 5), seed = 1)
  fault("bad scaling", dmnorm(c(1e-5, 1e5), c(0, 0), diag(c(1e-10, 1e10))))
  fault("huge df", dmt(1:2, c(0, 0), diag(2), 1e15))
  fault("indefinite", dmnorm(1:2, c(0, 0), matrix(c(1, 2, 2, 1), 2)))
  fault("asymmetric", rmnorm(2, c(0, 0), matrix(c(1, -0.9, 0.5, 1), 2)), seed = 1)
  fault("wrong length", dmnorm(1:3, c(0, 0), diag(2)))
}

benchmark <- function() {
  S <- covariance(3)
  for (n in c(1, 50000)) {
    x <- matrix(rnorm(3 * n), n)
    label <- sized(n, 1, "× 3")
    case(dmnorm(x, 1:3, S), label = label)
    case(dmt(x, 1:3, S, 4), label = label)
    case(rmnorm(n, 1:3, S), seed = 1, label = label)
    case(rmt(n, 1:3, S, 4), seed = 1, label = label)
  }
}
