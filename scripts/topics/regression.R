# Linear regression, its checks, and the tables that feed the models.

design <- function(n, p) cbind(1, matrix(round(rnorm(n * (p - 1), 2, 3), 2), n))
response <- function(X) round(drop(X %*% rnorm(ncol(X))) + rt(nrow(X), 5), 2)
named <- function(X) `colnames<-`(X, letters[seq_len(ncol(X))])
draws <- function(m, p) list(beta = matrix(round(rnorm(m * p), 3), m), sigma = round(runif(m, .8, 2), 3))

# An lm fit cannot be written down, so it is recorded as the parts that bayesresiduals uses.
least_squares <- function(y, X, intercept = TRUE) {
  fit <- if (intercept) lm(y ~ X[, -1], x = TRUE) else lm(y ~ 0 + X, x = TRUE)
  structure(fit, made_by = to_json(list(residuals = unname(fit$residuals), x = unname(fit$x))))
}

model_probabilities <- function(...) bayes.model.selection(...)$mod.prob$Prob
log_marginals <- function(...) bayes.model.selection(...)$mod.prob$log.m

SEARCH <- "R's search stops short of the mode, which can move the second decimal of log.m"
TAIL <- "R subtracts the upper tail from 1"

BIRDS <- cbind(one = 1, as.matrix(DATA_SETS$birdextinct[3:5]))
LOG_TIME <- log(DATA_SETS$birdextinct$time)
SLUGGERS <- DATA_SETS$sluggerdata

some_careers <- function(rows) droplevels(SLUGGERS[sample(199, rows), ])

random <- function() {
  n <- sample(8:30, 1)
  p <- sample(2:5, 1)
  X <- design(n, p)
  y <- response(X)
  seed <- sample(1e6, 1)
  case(blinreg(y, X, sample(20, 1)), seed = seed)
  case(blinreg(y, X, sample(20, 1), list(b0 = rnorm(p), c0 = exp(runif(1, -2, 6)))), seed = seed)
  case(blinregexpected(design(sample(4, 1), p), draws(6, p)), atol = 1e-14, why = "a sum may cancel to 0")
  case(blinregpred(design(sample(4, 1), p), draws(6, p)), seed = seed)
  case(bayesresiduals(least_squares(y, X), draws(12, 1), runif(1, 1, 3)), atol = 1e-15, why = TAIL)
  case(regroup(X, sample(n, 1)), atol = 1e-13, why = "a sum may cancel to 0")
  case(careertraj.setup(some_careers(sample(3:25, 1))))
  X <- named(design(30, sample(2:3, 1)))
  case(bayes.model.selection(response(X), X, sample(c(10, 30, 100), 1)), atol = 0.011, why = SEARCH)
}

reference <- function() {
  for (i in 1:6) random()
  case(blinreg(LOG_TIME, BIRDS, 5000), seed = 1)
  case(blinreg(LOG_TIME, BIRDS, 5000, list(b0 = rep(0, 4), c0 = 100)), seed = 2)
  case(blinreg(LOG_TIME, BIRDS[, 2, drop = FALSE], 5), seed = 3)
  case(blinreg(LOG_TIME[1:3], BIRDS[1:3, 1:2], 5), seed = 4)
  case(blinreg(LOG_TIME, BIRDS * rep(c(1, 1e8, 1e-8, 1), each = 62), 5), seed = 5)
  case(blinregexpected(BIRDS[1:4, ], blinreg(LOG_TIME, BIRDS, 3)))
  case(bayesresiduals(least_squares(LOG_TIME, BIRDS), blinreg(LOG_TIME, BIRDS, 100)["sigma"], 2), atol = 1e-15, why = TAIL)
  case(bayes.model.selection(LOG_TIME, BIRDS, 100), atol = 0.011, why = SEARCH)
  case(bayes.model.selection(LOG_TIME, BIRDS[, 2:3], 100, constant = FALSE), atol = 0.011, why = SEARCH)
  case(model_probabilities(LOG_TIME, BIRDS, 100), atol = 1e-4, why = SEARCH)
  case(regroup(as.matrix(DATA_SETS$jeter2004[c("H", "AB")]), 5))
  case(careertraj.setup(SLUGGERS))

  line <- cbind(1, 1:5)
  y <- c(1.1, 1.9, 3.2, 3.9, 5.1)
  fault("beta0", blinreg(y, line, 10, list(c0 = 10, beta0 = c(0, 1))), seed = 1)
  fault("as many columns as rows", blinreg(y[1:2], line[1:2, ], 10, list(c0 = 10, b0 = c(0, 0))), seed = 1)
  fault("collinear", blinreg(y, cbind(line, 2:6), 10), seed = 1)
  fault("exact fit", blinreg(2 * (1:5), line, 3), seed = 1)
  fault("no intercept", bayesresiduals(least_squares(c(3, 1.9, 3.2, 2, 5.1), cbind(1:5), FALSE), list(sigma = c(1, 1.5)), 2))
  fault("tiny probability", bayesresiduals(least_squares(y, line), list(sigma = c(1, 1.5)), 8))
  fault("unnamed columns", log_marginals(LOG_TIME, unname(BIRDS), 100))
  fault("large response", log_marginals(LOG_TIME * 1e5, BIRDS, 100))
  fault("large covariate", log_marginals(LOG_TIME, BIRDS * rep(c(1, 1e8, 1, 1), each = 62), 100))
  fault("collinear selection", bayes.model.selection(y, named(cbind(line, 2:6)), 100))
  X <- named(design(20, 7))
  fault("six covariates", log_marginals(response(X), X, 100))
  fault("data frame", regroup(DATA_SETS$cancermortality, 10))
  fault("fractional g", regroup(line, 2.5))
  fault("g of 0", regroup(line, 0))
  fault("g above the rows", regroup(line, 6))
  fault("unused levels", careertraj.setup(SLUGGERS[c(1, 2, 199), ]))
}

benchmark <- function() {
  X <- design(2000, 10)
  y <- response(X)
  birds <- blinreg(LOG_TIME, BIRDS, 5000)
  few <- draws(100, 4)
  case(blinreg(LOG_TIME, BIRDS, 100), seed = 1, label = "small: 62×4, 100 draws")
  case(blinreg(y, X, 50000), seed = 1, label = "large: 2000×10, 50,000 draws")
  case(blinregexpected(BIRDS[1:4, ], few), label = "small: 4 cases, 100 draws")
  case(blinregexpected(design(200, 4), birds), label = "large: 200 cases, 5000 draws")
  case(blinregpred(BIRDS[1:4, ], few), seed = 1, label = "small: 4 cases, 100 draws")
  case(blinregpred(BIRDS, birds), seed = 1, label = "large: 62 cases, 5000 draws")
  fit <- least_squares(LOG_TIME, BIRDS)
  case(bayesresiduals(fit, few, 2), atol = 1e-15, why = TAIL, label = "small: 62 cases, 100 draws")
  case(bayesresiduals(fit, birds, 2), atol = 1e-15, why = TAIL, label = "large: 62 cases, 5000 draws")
  case(bayes.model.selection(LOG_TIME, BIRDS[, 1:2], 100), atol = 0.011, why = SEARCH, label = "small: 1 covariate")
  case(bayes.model.selection(LOG_TIME, BIRDS, 100), atol = 0.011, why = SEARCH, label = "large: 3 covariates")
  case(regroup(as.matrix(DATA_SETS$jeter2004[c("H", "AB")]), 5), label = "small: 154×2")
  case(regroup(matrix(rpois(60000, 3), ncol = 3), 5), label = "large: 20,000×3")
  case(careertraj.setup(some_careers(10)), label = "small: 10 seasons")
  case(careertraj.setup(SLUGGERS), label = "large: 199 seasons")
}
