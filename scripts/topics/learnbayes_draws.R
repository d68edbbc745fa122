# rdirichlet, rigamma and rtruncated.

# A user's own cdf and quantile function, with no tail arguments.
ppower <- function(x, k) x^k
qpower <- function(p, k) p^(1 / k)

# A pair that draws random numbers of its own.
pnoisy <- function(x) pnorm(x, runif(1, 0, .01))
qnoisy <- function(p) qnorm(p, runif(1, 0, .01))

reference <- function() {
  case(rdirichlet(1, c(2, 5, 3)), seed = 1)
  case(rdirichlet(6, c(0.1, 0.1)), seed = 2)
  case(rdirichlet(5, c(0.02, 0, 4, 30)), seed = 3)
  case(rdirichlet(3, 2), seed = 4)
  case(rdirichlet(2000, c(728, 584, 138)), seed = 5)
  case(rdirichlet(40, rep(1, 50)), seed = 6)
  case(rdirichlet(3, matrix(1:4, 2)), seed = 7)

  case(rigamma(1, 10, 5), seed = 1)
  case(rigamma(10, 0.5, 2), seed = 2)
  case(rigamma(10, c(1, 3, 20), c(2, 0.1)), seed = 3)
  case(rigamma(n = 5, b = 1e6, a = 1e4), seed = 4)
  case(rigamma(1e4, 3, 2), seed = 5)

  case(rtruncated(1, 0, 1, pnorm, qnorm), seed = 1)
  case(rtruncated(10, 3, Inf, pnorm, qnorm, mean = 2, sd = 1), seed = 2)
  case(rtruncated(10, -Inf, -20, pnorm, qnorm), seed = 3)
  case(rtruncated(10, -Inf, -33, pnorm, qnorm), seed = 3)
  case(rtruncated(10, 0.3, 0.8, pbeta, qbeta, 2, 5), seed = 4)
  case(rtruncated(10, 1, 6, pgamma, qgamma, shape = 3, 0.5), seed = 5)
  case(rtruncated(6, c(0, -Inf), c(Inf, 0), pnorm, qnorm, mean = c(-1, 1, 2, 0, 3, -2)), seed = 6)
  case(rtruncated(10, 2, 9, ppois, qpois, 4), seed = 7)
  case(rtruncated(10, 0.2, 0.9, ppower, qpower, k = 3), seed = 8)
  case(rtruncated(3, 1.5, 1.5, pnorm, qnorm), seed = 9)
  case(rtruncated(1e4, -1, 2, pt, qt, df = 4), seed = 10)
  case(rtruncated(10, 9, Inf, pnorm, qnorm, lower.tail = FALSE), seed = 11)
  case(rtruncated(10, 33, 34, pnorm, qnorm, lower.tail = FALSE), seed = 12)
  case(rtruncated(6, c(0, 1, 2), 5, pnorm, qnorm, c(0, 3), sd = 1:6), seed = 13)
  case(rtruncated(5, -2, 2, pnoisy, qnoisy), seed = 14)

  fault("dirichlet 1e-3", rdirichlet(100, rep(0.001, 3)), seed = 1)
  fault("dirichlet 1e-5", rdirichlet(20, c(1e-5, 2e-5)), seed = 1)
  fault("dirichlet negative", rdirichlet(3, c(1, -1)), seed = 1)
  fault("inverse gamma negative", rigamma(3, -1, 2), seed = 1)
  for (lo in c(7.5, 8, 9)) fault(paste("normal above", lo), rtruncated(20, lo, Inf, pnorm, qnorm), seed = 1)
  fault("normal below -40", rtruncated(20, -Inf, -40, pnorm, qnorm), seed = 1)
  fault("gamma on 60..70", rtruncated(20, 60, 70, pgamma, qgamma, 2), seed = 1)
  fault("lo above hi", rtruncated(3, 2, 1, pnorm, qnorm), seed = 1)
  fault("outside the support", rtruncated(3, -2, -1, pgamma, qgamma, 2), seed = 1)
}

random <- function() {
  n <- sample(c(1, 4, 60), 1)
  positive <- function(k) exp(runif(k, -3, 5))
  lo <- runif(1, -3, 3)
  case(rdirichlet(n, positive(sample(2:8, 1))), seed = sample(1e9, 1))
  case(rigamma(n, positive(1), positive(1)), seed = sample(1e9, 1))
  case(rtruncated(n, lo, lo + positive(1), pnorm, qnorm, runif(n), sd = runif(1, 1, 3)), seed = sample(1e9, 1))
  case(rtruncated(n, abs(lo), Inf, pgamma, qgamma, runif(1, 0.5, 9)), seed = sample(1e9, 1))
}

benchmark <- function() {
  case(rdirichlet(10, c(2, 5, 3)), seed = 1, label = "small: 10 draws of 3")
  case(rdirichlet(1e5, c(728, 584, 138)), seed = 1, label = "large: 100,000 draws of 3")
  case(rigamma(10, 3, 2), seed = 1, label = "small: 10 draws")
  case(rigamma(3e5, 3, 2), seed = 1, label = "large: 300,000 draws")
  case(rtruncated(10, 0, 3, pnorm, qnorm, 1, 2), seed = 1, label = "small: 10 normals")
  case(rtruncated(1e6, 0, 3, pnorm, qnorm, 1, 2), seed = 1, label = "large: 10^6 normals")
}
