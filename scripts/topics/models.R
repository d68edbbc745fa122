# lm, glm and the functions that read their fits.
#
# A fit holds environments and functions, so each function here calls the one in stats and keeps the
# plain parts.

kept <- function(parts, whole) structure(Filter(length, parts), whole = whole, class = "kept")
whole <- function(x) attr(x, "whole")
registerS3method("print", "kept", function(x, ...) print(whole(x)))

fit_by <- function(name, formula, data, ...) {
  extras <- list(...)
  for (key in intersect(names(extras), c("weights", "subset", "offset"))) extras[[key]] <- str2lang(extras[[key]])
  if (is.list(extras$family)) extras$family <- call(extras$family$family, link = extras$family$link)
  fit <- do.call(get(name, asNamespace("stats")), c(list(as.formula(formula, globalenv()), data = data), extras), envir = globalenv())
  x <- stats::model.matrix(fit)
  parts <- fit[c("residuals", "fitted.values", "rank", "df.residual", "weights", "offset")]
  if (name == "glm") parts <- c(parts, fit[c("y", "linear.predictors", "prior.weights", "deviance", "null.deviance", "aic", "df.null", "iter", "converged")])
  fit$call[[1]] <- as.name(name)
  fit$call$data <- quote(...)
  kept(c(list(coefficients = fit$coefficients, x = x), parts), fit)
}
lm <- function(formula, data, ...) fit_by("lm", formula, data, ...)
glm <- function(formula, family, data, ...) fit_by("glm", formula, data, family = family, ...)

family_by <- function(f) function(...) unclass(do.call(f, list(...)))[c("family", "link")]
binomial <- function(...) family_by(stats::binomial)(...)
poisson <- function(...) family_by(stats::poisson)(...)
gaussian <- function(...) family_by(stats::gaussian)(...)

coef <- function(object) stats::coef(whole(object))
vcov <- function(object) stats::vcov(whole(object))
fitted <- function(object) stats::fitted(whole(object))
residuals <- function(object, ...) stats::residuals(whole(object), ...)
resid <- residuals
model.matrix <- function(object, data) stats::model.matrix(as.formula(object), data)
predict <- function(object, ...) stats::predict(whole(object), ...)
confint <- function(object, ...) stats::confint(whole(object), ...)
deviance <- function(object) stats::deviance(whole(object))
logLik <- function(object) c(stats::logLik(whole(object)))
AIC <- function(object, ...) stats::AIC(whole(object), ...)
BIC <- function(object) stats::BIC(whole(object))
subset <- function(x, subset, ...) do.call(base::subset, list(x, if (is.character(subset)) str2lang(subset) else subset, ...))
summary_of <- function(object) {
  s <- summary(whole(object))
  wanted <- c("coefficients", "aliased", "sigma", "df", "r.squared", "adj.r.squared", "fstatistic", "cov.unscaled", "cov.scaled", "dispersion")
  kept(unclass(s)[intersect(wanted, names(s))], s)
}
draws_from <- function(fit, m) blinreg(stats::model.response(whole(fit)$model), fit$x, m)[c("beta", "sigma")]

study <- function(n) {
  d <- data.frame(
    x = round(runif(n, 1, 9), 2), z = round(rnorm(n), 2), home.runs = rpois(n, 20),
    g = sample(rep_len(c(2, 10, 1), n)), h = sample(rep_len(c("low", "high"), n)),
    ok = sample(rep_len(c(TRUE, FALSE), n)), n = sample(5:30, n, TRUE), w = sample(4, n, TRUE)
  )
  d$y <- round(exp(0.5 + 0.2 * d$x + rnorm(n, 0, 0.4)), 2)
  d$s <- rbinom(n, d$n, plogis(d$z - 0.1 * d$x))
  d$yield <- rpois(n, d$n * exp(0.3 * d$z - 1))
  d
}

NOISE <- "a residual or a covariance that is 0 in theory is rounding noise"
near <- function(expr, ...) eval.parent(substitute(case(expr, rtol = 1e-8, atol = 1e-11, why = NOISE, ...)))

random <- function() {
  d <- study(sample(30:60, 1))
  right <- paste(sample(c("x", "z", "factor(g)", "h", "ok", "x:h", "I(z^2)", "log(home.runs)"), 3), collapse = " + ")
  near(summary_of(made(lm(paste("log(y) ~", right), d))), printed = TRUE)
  near(summary_of(made(glm(paste("cbind(s, n - s) ~", right), "binomial", d))), printed = TRUE)
  near(glm(paste("yield ~", right), "poisson", d), printed = TRUE)
  fit <- made(lm(paste("y ~", right), d, weights = "w"))
  near(confint(fit, level = runif(1))); near(BIC(fit))
  case(subset(d, paste("ok | x >", sample(8, 1)), c("x", "y")))
}

reference <- function() {
  d <- study(24)
  gaps <- within(d, {x[c(2, 7)] <- NA; h[3] <- NA; y[11] <- NA; w[5] <- 0})
  new <- study(6)

  for (formula in c(
    "~ x * z * h", "~ h + x:h", "~ (x + z + h)^2", "~ (x + z):h", "~ factor(g):h", "~ 0 + factor(g) + h",
    "~ x + h:factor(g) - 1", "~ x:h + ok - 1", "~ as.factor(g) * h", "~ h / x", "~ ok * x", "~ x * z - x",
    "~ I((x - 1)^2/3) + I(-z^2 + 1) + I(x * z)", "~ log(home.runs + 1) + sqrt(yield)", "~ poly(x, 3) + scale(z)",
    "~ poly(x, 2, raw = TRUE):h", "~ I(x > 5) + I((x > 5) + ok)", '~ I(h == "low") + relevel(factor(g), ref = "10")',
    "~ factor(g, levels = c(10, 2, 1))", "~ z:x + x + 1", "log(y) ~ . - s - n"
  )) near(model.matrix(formula, d[1:12, ]))
  for (formula in c(
    "~ I(x > 5) + h", '~ I(x > 5 | ok) + I(!ok & z < 0)', '~ I(x < 3 & h != "low")', "~ I(ok & g > 1)",
    "~ ifelse(x > 5, z, 0)", "~ ifelse(is.na(x), 0, x)", "~ I((x > 5) + ok)"
  )) case(model.matrix(formula, gaps[1:12, ]))

  linear <- list(
    made(lm("log(time) ~ nesting + size + status", DATA_SETS$birdextinct)),
    made(lm("log(y) ~ x + I(x^2) + factor(g) * h + log(home.runs) + ok + sqrt(yield) + z", d)),
    made(lm("y ~ x + h", gaps, weights = "w")),
    made(lm("y ~ 0 + x + z", d, subset = "g > 1")),
    made(lm("y ~ x + I(2 * x) + z", d)),
    made(lm("y/n ~ poly(x, 2) + scale(z) + offset(z/100)", d)),
    made(lm("y ~ 1", d)),
    made(lm("y ~ x", d[1:5, ])),
    made(lm("Height ~ Gender + Shoes", DATA_SETS$studentdata[1:40, c("Height", "Gender", "Shoes")])),
    made(lm("I(y * 10000) ~ I(x/1000) + factor(g)", d, subset = "g < 10"))
  )
  generalised <- list(
    made(glm("survival ~ age + male", made(binomial(link = "probit")), DATA_SETS$donner)),
    made(glm("cbind(s, n - s) ~ x + z", "binomial", d)),
    made(glm("s/n ~ z + h", made(binomial(link = "cloglog")), gaps, weights = "n")),
    made(glm("yield ~ z + factor(g) + offset(log(n))", "poisson", d)),
    made(glm("y ~ x + h", "gaussian", d, weights = "w")),
    made(glm("y ~ x", made(gaussian(link = "log")), d)),
    made(glm("factor(h) ~ x + I(x + 1) + z", "binomial", d)),
    made(glm("ok ~ z - 1", made(binomial(link = "cauchit")), d)),
    made(glm("cbind(s, n - s) ~ x", "binomial", gaps, weights = "w")),
    made(glm("yield ~ z", made(poisson(link = "sqrt")), d, subset = "x > 2"))
  )
  near(lm("log(time) ~ nesting + size + status", DATA_SETS$birdextinct), printed = TRUE)
  near(lm("log(y) ~ x + I(x^2) + factor(g) * h + log(home.runs) + ok", d), printed = TRUE)
  near(lm("y ~ x + h", gaps, weights = "w"), printed = TRUE)
  near(lm("y ~ x + I(2 * x) + z", d, subset = "ok"), printed = TRUE)
  near(lm("y ~ z + y", gaps, subset = "x > 4 | g < 10"))
  near(lm("y ~ factor(g):h", d, offset = "z"), printed = TRUE)
  near(glm("survival ~ age + male", made(binomial(link = "probit")), DATA_SETS$donner), printed = TRUE)
  near(glm("cbind(s, n - s) ~ x + z", "binomial", gaps), printed = TRUE)
  near(glm("yield ~ z + offset(log(n))", "poisson", d), printed = TRUE)
  near(glm("yield ~ 0 + z + x", "poisson", d, weights = "w", offset = "log(n)"), printed = TRUE)
  near(glm("y ~ x + h", "gaussian", d, weights = "w"), printed = TRUE)
  for (fit in c(linear, generalised)) near(summary_of(fit), printed = TRUE)
  for (fit in c(linear[c(1, 3, 5)], generalised[2:4])) {
    near(coef(fit))
    near(vcov(fit))
    near(fitted(fit))
    near(residuals(fit))
    near(resid(fit, type = "pearson"))
  }
  near(residuals(generalised[[2]], type = "working"))
  near(residuals(generalised[[4]], type = "response"))

  new$z[2] <- NA
  for (fit in linear[c(2, 3, 5)]) near(predict(fit, new, interval = "confidence", se.fit = TRUE))
  near(predict(linear[[6]], new))
  near(predict(linear[[4]], new, interval = "prediction", level = 0.8))
  near(predict(linear[[1]], interval = "prediction"))
  near(predict(linear[[7]], new))
  near(predict(linear[[9]], data.frame(Gender = "male", Shoes = c(3, 20))))
  for (fit in generalised[2:6]) near(predict(fit, new, type = "response", se.fit = TRUE))
  near(predict(generalised[[4]]))

  for (link in c("logit", "probit", "cloglog", "cauchit", "log")) case(binomial(link = link))
  for (link in c("log", "sqrt", "identity")) case(poisson(link))
  for (link in c("identity", "log", "inverse")) case(gaussian(link))
  case(poisson())
  case(poisson(link = "sqrt"))
  case(gaussian())
  case(gaussian(link = "log"))
  case(draws_from(linear[[1]], 5000), seed = 1)

  for (fit in c(linear[c(1, 3, 5, 6)], generalised[c(1, 2, 4, 5, 9)])) {
    near(deviance(fit)); near(logLik(fit)); near(AIC(fit)); near(BIC(fit))
  }
  near(AIC(linear[[1]], k = 3))
  for (fit in linear[c(1, 3, 4)]) near(confint(fit), printed = TRUE)
  near(confint(linear[[5]], level = 0.9))
  near(confint(linear[[1]], c("status", "size"), 0.999), printed = TRUE)

  for (condition in c("x > 5", 'h != "low"', 'x < 3 | h == "high" & !ok', "is.na(x)", 'g == "10"', "y > mean(z) + 4")) {
    case(subset(gaps, condition, select = c("z", "home.runs")))
  }
  for (condition in c('h %in% c("low", "none")', "!x %in% c(1, 2) & g %in% 10", "home.runs %% 2 == 0",
                      "x > mean(x, na.rm = TRUE)", "x == max(x)")) {
    case(subset(gaps, condition, select = c("z", "home.runs")))
  }
  case(subset(gaps, "round(z * 5, -1) == 0", "z"))
  case(subset(DATA_SETS$sluggerdata, 'Player == "Ruth" & HR > 50', "Year"))
  case(subset(d$x, d$ok)); case(subset(matrix(1:6, 3), c(TRUE, FALSE, TRUE))); case(subset(c(a = 1, b = 2, c = 3), c(TRUE, FALSE, TRUE)))

  # Ordered factors, variables that are removed, and functions given a factor or truth values.
  for (formula in c(
    "~ ordered(g)", "~ ordered(g) * z", "~ ordered(g) - 1", "~ z:ordered(g)", "~ ordered(h) + ordered(n)",
    "~ factor(g, levels = c(10, 2, 1), ordered = TRUE)", "~ factor(ordered(g))", "~ relevel(factor(g), ref = 2)",
    "~ z + x - x", "y ~ . - x - h", "~ g + z:g + w - g", "~ factor(x > 5)", "~ exp(x > 5) + abs(ok) + ceiling(z)",
    "~ scale(z, center = 3, scale = 2) + scale(w, center = FALSE)", "~ pmax(x, 4, w) + pmin(x, 4, na.rm = TRUE)",
    "~ ifelse(ok, factor(g), 0) + c(factor(g))", "~ cut(z, c(-9, 0, Inf))", "~ round(n/20, 1)"
  )) near(model.matrix(formula, gaps))
  near(lm("y ~ x - offset(z)", d))
  near(predict(made(lm("y ~ ordered(g) * x", d)), new[1:2, ]))

  # Unusual links, and a group with no successes.
  near(glm("ok ~ z", made(binomial(link = "log")), d), printed = TRUE)
  near(glm("y ~ x", made(gaussian(link = "inverse")), d), printed = TRUE)
  case(coef(made(glm("I(s * (g > 1)) ~ factor(g)", "poisson", d))), rtol = 1e-6, why = "an estimate is on its way to infinity")

  # A log to the base 2 or 10 is exact at a power of the base.
  powers <- data.frame(x = c(10, 1000, 1e6, 8, 2^29, 2^31))
  near(model.matrix("~ floor(log(x, 10)) + ceiling(log(x, base = 2)) + log(x, 3)", powers))
}

benchmark <- function() {
  for (n in c(60, 50000)) {
    d <- study(n)[c("y", "x", "z", "g", "s", "n")]
    label <- sized(n, 100, "rows")
    case(lm_coef("log(y) ~ x + z + factor(g)", d), label = label)
    case(glm_coef("cbind(s, n - s) ~ x + z + factor(g)", "binomial", d), label = label)
    case(design_of("~ x * factor(g)", d), label = label)
    case(predict(made(lm("y ~ x + z", d)), d, interval = "prediction"), label = label)
    case(subset(d, "x > 5 & g == 2"), label = label)
  }
}
lm_coef <- function(formula, data) stats::lm(formula, data)$coefficients
glm_coef <- function(formula, family, data) stats::glm(formula, get(family, asNamespace("stats")), data)$coefficients
design_of <- function(formula, data) stats::model.matrix(as.formula(formula, globalenv()), data)
