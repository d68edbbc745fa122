# pbetap, the mixtures, the normal sample and the Bayes factors.

own_spread <- function(y) max(y) - min(y)
own_noisy_mean <- function(y) mean(y) + rnorm(1)
any_seed <- function() sample(1e6, 1)
shapes <- function(k) signif(exp(runif(k, -2, 5)), 3)

random_pbetap <- function() {
  n <- sample(c(0, 1, 5, 20, 40, 700, 20000), 1)
  ab <- shapes(2)
  if (runif(1) < 0.2) ab[2] <- ab[1]
  case(pbetap(ab, n, if (runif(1) < 0.7) 0:n else sample(0:n, 3, TRUE)))
}

random <- function() {
  random_pbetap()
  k <- sample(4, 1)
  probs <- prop.table(runif(k))
  case(binomial.beta.mix(probs, matrix(shapes(2 * k), k), sample(0:40, 2)), printed = TRUE)
  n <- sample(8, 1)
  case(poisson.gamma.mix(probs, matrix(shapes(2 * k), k), list(y = rpois(n, 3), t = runif(n, 0.5, 2))))
  case(normal.normal.mix(probs, cbind(rnorm(k), shapes(k)), c(rnorm(1), shapes(1))))
  y <- round(rnorm(n + 1, 5, 2), 2)
  case(normpostsim(y, m = 12), seed = any_seed())
  case(normpostsim(y, list(mu = c(4, shapes(1)), sigma2 = shapes(2)), 12), seed = any_seed())
  for (f in c(min, own_spread, range)) {
    case(normpostpred(list(mu = rnorm(6), sigma2 = shapes(6)), n + 1, f), seed = any_seed())
  }

  case(pbetat(runif(k), runif(1), shapes(2), sample(0:60, 2)), printed = TRUE)
  summaries <- c(rnorm(1), n, runif(1, 2, 4))
  case(mnormt.onesided(runif(k, -1, 1), c(runif(1, -1, 1), runif(1, 1, 4)), summaries), printed = TRUE)
  case(mnormt.twosided(rnorm(1), runif(1), shapes(k), summaries))
  counts <- matrix(rpois((k + 1) * 3, 9), k + 1)
  case(ctable(counts, 1 + 0 * counts + runif(length(counts))))
  case(bfindep(counts, shapes(1), 40), seed = any_seed())
}

reference <- function() {
  case(pbetap(c(45.26, 587.77), 85, 0:85))
  case(pbetap(c(1, 2), c(3, 4), 1))
  for (i in 1:40) random_pbetap()
  for (i in 1:6) random()
  case(normpostsim(marathontimes$time), seed = 1)
  case(normpostsim(marathontimes$time, list(mu = c(250, 100), sigma2 = c(3, 900)), 1e5), seed = 1)
  case(normpostpred(list(mu = 1:3, sigma2 = 1:3), 5), seed = 1)
  case(normpostpred(list(mu = 1:40, sigma2 = 40:1), 3, own_noisy_mean), seed = 2)
  for (f in c(min, own_spread)) case(normpostpred(list(mu = 1:3, sigma2 = c(1, 0, 2)), 4, f), seed = 3)

  fault("huge n", pbetap(c(1, 1), 1e12, c(0, 3e11, 5e11)))
  fault("huge shapes", pbetap(c(1e15, 1e15), 4, 0:2))
  fault("outside the support", pbetap(c(1, 1), 4, c(-1, 0, 4, 5)))
  fault("fractional s", pbetap(c(1, 1), 4, 1.5))
  fault("negative shape", pbetap(c(-1, 2), 5, 0:1))
  fault("far binomial", binomial.beta.mix(c(0.5, 0.5), rbind(c(2000, 10), c(2000, 11)), c(0, 2000)))
  fault("many counts", poisson.gamma.mix(c(0.5, 0.5), rbind(c(3, 1), c(10, 2)), list(y = rep(1:5, 100), t = rep(1, 500))))
  fault("one exposure", poisson.gamma.mix(1, rbind(c(3, 1)), list(y = 1:3, t = 1)))
  fault("far normal", normal.normal.mix(c(0.5, 0.5), rbind(c(0, 1), c(0.05, 1)), c(60, 1)))
  fault("negative variance", normal.normal.mix(c(0.5, 0.5), rbind(c(0, -0.5), c(1, 1)), 1:2))
  fault("one observation", normpostsim(5, list(mu = c(0, 100), sigma2 = c(3, 2)), 20), seed = 1)
  fault("constant data", normpostsim(c(2, 2, 2), m = 3), seed = 1)
  fault("samples of one", normpostpred(list(mu = 0:2, sigma2 = rep(0, 3)), 1), seed = 1)
  fault("huge prior", pbetat(0.3, 0.5, c(2e14, 6e14), c(7, 3)))
  fault("huge Bayes factor", pbetat(0.5, 0.5, c(5000, 5), c(2000, 2000)))
  fault("p0 of 0", pbetat(0, 0.5, c(1, 1), c(0, 10)))
  fault("prob above 1", pbetat(0.5, 1.5, c(1, 1), c(5, 15)))
  fault("posterior z of 8", mnormt.onesided(8 / sqrt(2), c(0, 1), c(0, 1, 1)))
  fault("prior z of 10", mnormt.onesided(10, c(0, 1), c(0.5, 1, 3)))
  fault("certain hypothesis", mnormt.twosided(0, 1, 10, c(100, 1, 1)))
  fault("huge nse", bfindep(matrix(c(400, 10, 10, 400), 2), 4, 200), seed = 1)
  fault("huge table", ctable(matrix(c(1e12 + 1e6, 3e12, 2e12, 6e12 - 1e6), 2), matrix(1, 2, 2)))
  fault("improper margin", ctable(matrix(1:6, 2), matrix(0.5, 2, 3)))
  fault("negative count", ctable(matrix(c(5, 3, -0.5, 4), 2), matrix(1, 2, 2)))
}

benchmark <- function() {
  for (n in c(85, 1e5)) case(pbetap(c(45.26, 587.77), n, 0:n), label = sized(n, 100, "trials"))
  for (k in c(2, 20000)) {
    label <- sized(k, 2, "components")
    par <- matrix(runif(2 * k, 1, 30), k)
    case(binomial.beta.mix(rep(1 / k, k), par, c(7, 3)), label = label)
    case(poisson.gamma.mix(rep(1 / k, k), par, list(y = rpois(8, 2), t = rep(1, 8))), label = label)
    case(normal.normal.mix(rep(1 / k, k), par, c(7, 3)), label = label)
  }
  for (k in c(1, 50000)) {
    label <- sized(k, 1, "hypotheses")
    case(pbetat(runif(k), 0.5, c(10, 10), c(5, 15)), label = label)
    case(mnormt.onesided(runif(k, 173, 177), c(170, 5), c(176, 10, 3)), label = label)
    case(mnormt.twosided(170, 0.5, runif(k, 0.5, 8), c(176, 10, 3)), label = label)
  }
  for (m in c(100, 1e5)) {
    case(normpostsim(marathontimes$time, m = m), seed = 1, label = sized(m, 100, "draws"))
    prior <- list(mu = c(250, 100), sigma2 = c(3, 900))
    case(normpostsim(marathontimes$time, prior, m), seed = 1, label = sized(m, 100, "Gibbs rounds"))
  }
  for (m in c(100, 10000)) {
    case(normpostpred(list(mu = rnorm(m), sigma2 = rexp(m)), 15), seed = 1, label = sized(m, 100, "samples of 15"))
    case(normpostpred(list(mu = rnorm(m), sigma2 = rexp(m)), 15, own_spread), seed = 1, label = sized(m, 100, "samples, own statistic"))
    case(bfindep(matrix(c(11, 68, 3, 9, 23, 5), 3), 50, m), seed = 1, label = sized(m, 100, "draws"))
  }
  for (k in c(3, 300)) case(ctable(matrix(rpois(k^2, 3), k), matrix(1, k, k)), label = sized(k, 3, "rows and columns"))
}
