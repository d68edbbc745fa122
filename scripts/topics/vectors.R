# Building vectors, matrices and tables, and applying functions to them.

# A comparison ignores axes of length one and names that Python lacks, so these are recorded apart.
layout_of <- function(f, ...) {
  x <- f(...)
  spelled <- function(labels) paste(labels, collapse = "|")
  rows <- if (!is.data.frame(x) || is.character(attr(x, "row.names"))) rownames(x)
  list(dim = spelled(dim(x)), rows = spelled(rows), names = spelled(if (is.matrix(x)) colnames(x) else names(x)))
}

both <- function(expr, seed = NULL) {
  call <- substitute(expr)
  eval(bquote(case(.(call), seed = .(seed))), parent.frame())
  eval(bquote(case(.(as.call(c(quote(layout_of), as.list(call)))), seed = .(seed))), parent.frame())
}

# Twins for results that count from 1, hold text beside numbers, or are printed.
from_zero <- function(f, ...) unname(f(...)) - 1
columns_of <- function(f, ...) lapply(f(...), function(x) if (is.factor(x)) as.character(x) else x)
levels_of <- function(f, ...) {
  x <- f(...)
  list(levels = paste(levels(x), collapse = "|"), codes = as.integer(x))
}
# The extra line end keeps capture.output from hiding whether cat wrote one.
written <- function(...) paste(capture.output({ cat(...); cat("\n") }), collapse = "|")
renamed <- function(x, value) `dimnames<-`(x, value = value)
repeated <- function(n, f, ...) replicate(n, f(), ...)

head <- utils::head
tail <- utils::tail
complete <- function(x) `attr<-`(na.omit(x), "na.action", NULL)
powers <- function(k, top = 2) k^(1:top)
extremes <- function(x) c(low = min(x), high = max(x))
ragged <- function(k) seq_len(k)
noisy <- function(x) sum(x) + rnorm(1)
by_name <- function(row) row[["b"]] - row[["a"]]
sign_of <- function(x) if (x > 0) "up" else "down"
one_draw <- function() mean(rnorm(5))
two_draws <- function() c(u = runif(1), z = rnorm(1))
four_draws <- function() matrix(runif(4), 2)
some_draws <- function() runif(sample(2:4, 1))
gap <- function(x, y, k = 1) k * x - y^2
shaken <- function(x, y) x * y + runif(length(x))

reference <- function() {
  m <- matrix(c(4, 1, 7, 2.5, 9, 3), 2)
  named <- matrix(c(4, 1, 7, 2.5, 9, 3), 3, dimnames = list(c("x", "y", "z"), c("a", "b")))
  v <- c(mu = 70, sigma = 3, nu = 4)
  S <- matrix(c(4, 2, 0.6, 2, 10, -1, 0.6, -1, 3), 3)
  named_S <- `dimnames<-`(S, list(names(v), names(v)))
  cube <- made(array(1:24, c(2, 3, 4)))
  birds <- DATA_SETS$birdextinct
  gaps <- c(3, NA, 1, 3, 2)

  both(c(1, 2.5, -3)); both(c(1:3, 7, m)); both(c(1, NULL, NA)); both(c(TRUE, FALSE)); both(c(TRUE, 2))
  both(c("a", 2, 1e5, TRUE)); both(c(a = 1, b = 2)); both(c(v, 5, k = 1:2, j = v)); both(c(named))

  case(numeric(3)); both(seq_len(4)); case(seq_len(0)); both(seq_along(gaps)); both(seq_along(m))
  both(as.vector(named)); both(as.vector(v)); both(as.matrix(gaps)); both(as.matrix(v)); both(as.matrix(named))
  both(unlist(list(a = 1, b = c(2, 3), k = list(u = 4, w = v)))); both(unlist(list(1, c(2, 3), m)))
  case(complete(gaps)); case(complete(cbind(gaps, 1:5, deparse.level = 0)))
  case(levels_of(as.factor, c(10, 2, NA, 2))); case(levels_of(as.factor, c("pop", "milk", "pop")))
  for (digits in c(1, 2, 6)) both(signif(c(0, 0.15, 0.25, -2.5, 1234567, 0.000123456, 99.96, NA, Inf), digits))
  both(signif(named, 1)); case(det(S)); both(crossprod(m)); both(crossprod(named, cbind(c(1, 2, 5)))); both(crossprod(v))

  both(rep(0, 4)); both(rep(1:2, 3)); both(rep(1:3, c(2, 0, 1))); both(rep(1:2, each = 2, times = 2))
  both(rep(1:3, length.out = 7)); both(rep(1:3, length = 2, each = 2)); both(rep(c("a", "b"), 2))
  both(rep(v, 2)); both(rep(m, 2)); case(rep(1, 0)); both(rep(5, 2.9)); both(rep(1:2, each = 2, times = 1:4))

  both(matrix(1:6, 2)); both(matrix(1:6, ncol = 2, byrow = TRUE)); both(matrix(0, 2, 3)); both(matrix(1:3))
  both(matrix(1:6, c(2, 3))); both(matrix(1:2, 2, 3, TRUE)); both(matrix(m, 3)); both(matrix(nrow = 2, ncol = 2))
  both(matrix(1:4, 2, dimnames = list(c("x", "y"), c(0.1, 0.2)))); both(matrix(c("a", "b", "c", "d"), 2))
  both(matrix(1:4, 2, dimnames = list(NULL, c("a", "b")))); both(matrix(1:4, 2, dimnames = list(u = 1:2, w = 3:4)))
  both(array(0, c(3, 1))); both(array(1:6, c(2, 3))); both(array(1:2, c(2, 2))); case(array(1:3))
  both(array(1:4, c(2, 2), list(c("x", "y"), c("a", "b")))); case(c(cube)); case(dim(cube))

  for (x in list(m, named, 1:3, v, 5, matrix(1:3))) both(t(x))
  for (x in list(3, 1, c(2, 5), m, v, named_S, named)) both(diag(x))
  both(diag(0.5, 3)); both(diag(1:2, 2, 3)); both(diag(nrow = 2))
  for (x in list(S, named_S, matrix(4), matrix(c(1e6, 1, 1, 1e-3), 2), matrix(c(2, 99, 1, 3), 2))) {
    both(solve(x)); both(chol(x))
  }
  both(solve(S, 1:3)); both(solve(named_S, 1:3)); both(solve(S, t(m))); both(solve(named_S, named)); case(solve(4))

  both(rbind(1:3, 4:6)); both(rbind(m, 0)); both(rbind(NULL, 1:2)); both(rbind(1:4, 1:2)); both(rbind(m, m))
  both(rbind(a = 1:2, b = 3:4)); both(rbind(v, v, deparse.level = 0)); both(rbind(named, w = 1:2)); both(rbind(1, 2))
  both(rbind(c("a", "b"), 1:2)); both(cbind(c("a", "b"), 1:2)); both(cbind(named, k = 1)); both(cbind(1:3))
  both(rbind(data.frame(a = 1:2, b = 3:4), data.frame(b = 5, a = 6)))
  case(columns_of(rbind, birds, birds)); case(columns_of(cbind, birds, k = 1:2))

  both(data.frame(x = 1:3, y = c(0.5, NA, 2))); both(data.frame(x = 1:4, k = 1:2, one = 1)); both(data.frame(m))
  both(data.frame(named, z = 1)); both(data.frame(b = m, n = named[1:2, ])); both(data.frame(value = v))
  both(data.frame(x = 1:2, row.names = c("p", "q"))); both(data.frame(list(a = 1:2, b = 3:4)))
  case(columns_of(data.frame, kind = "prior", p = 1:2, sure = c(TRUE, FALSE))); case(columns_of(data.frame, birds, k = 1))
  case(columns_of(data.frame, made(table(c("b", "a", "b"))))); case(seq(c("a", "b")))
  both(rbind(prior = c(`0.1` = 1, `0.2` = 3), flat = 2)); case(columns_of(data.frame, count = 2:3))
  both(expand.grid(1:2, 1:3)); both(expand.grid(a = 1:2, b = 5, d = c(0.1, 0.2))); both(expand.grid(x = 1:3))
  both(expand.grid(list(a = 1:2, b = 3:4))); case(columns_of(expand.grid, sex = c("m", "f"), age = c(20, 30)))

  for (x in list(1:4, 7, m, birds, v, NULL, list(a = 1:3, b = 2), "text")) case(length(x))
  for (x in list(m, named, birds, matrix(1:3), cube)) { case(nrow(x)); case(ncol(x)); case(dim(x)) }
  case(dim(1:3))
  for (x in list(v, birds, 1:3, list(a = 1, b = 2), made(table(c(3, 1, 3))), made(table(c(0.5, 1e5))))) case(names(x))
  both(setNames(1:2, c("a", "b"))); both(setNames(c(0.2, 0.8), c(0.1, 0.1 + 0.2))); both(setNames(v, NULL))
  both(setNames(1:3, 0:2)); both(setNames(data.frame(a = 1:2, b = 3:4), c("p", "q"))); both(setNames(5, "k"))
  for (x in list(named, m, named_S, cbind(a = 1:2), made(outer(v, v)))) {
    case(rownames(x)); case(colnames(x)); case(dimnames(x))
  }
  both(renamed(m, list(c("x", "y"), 1:3))); both(renamed(named, list(NULL, c("p", "q"))))

  case(paste("beta", 2)); case(paste("p", c(0.1, 0.25), sep = "=")); case(paste(1:3, collapse = ", "))
  case(paste(c("a", "b"), 1:4)); case(paste("a", NULL, "b")); case(paste(NA, TRUE, Inf, -0)); case(paste(m))
  awkward <- c(1e5, 123456, 1e-4, 0.00012, 1 / 3, 0.1 + 0.2, 1e15, 1e15 + 2, 123456789012345678, 1e-300, 100, -2e5, 1200000)
  case(paste(awkward)); case(as.character(awkward))
  for (x in list(2, c(TRUE, FALSE), m, c("a", "b"))) { case(as.character(x)); case(paste0("x", x)) }
  case(paste0("x", 1:2, collapse = "+"))
  case(sprintf("%.2f", c(1, pi))); case(sprintf("%d of %s: %5.1f%%", 3, 1e5, 23.46)); case(sprintf("%-6s|%05d", "ab", 42))
  case(sprintf("%g and %e", 1e-5, 1234.5)); case(sprintf("%6.2f", c(NA, Inf, -1))); case(sprintf("100%%"))
  case(written("mean:", 2 / 3)); case(written(c(1, 2.5, 1e5), "x", sep = ", ")); case(written(m))
  case(written(TRUE, NA, NULL, 123456789)); case(written("a\n", "b"))

  for (margin in 1:2) {
    for (x in list(m, named)) {
      for (f in list(mean, sum, max, sd, var, median, quantile, extremes, sqrt, rev)) both(apply(x, margin, f))
      both(apply(x, margin, noisy), seed = 1)
    }
  }
  both(apply(named, 2, quantile, c(0.05, 0.5, 0.95))); both(apply(m, 2, quantile, 0.05)); both(apply(named, 1, by_name))
  both(apply(m, 1, quantile, probs = c(0.1, 0.9), type = 6)); both(apply(rbind(gaps, 1:5, deparse.level = 0), 1, max))
  both(apply(cbind(gaps, 1:5, deparse.level = 0), 2, sd, na.rm = TRUE)); both(apply(m > 3, 2, sum)); both(apply(named, 1, sort))
  both(apply(named, 1:2, noisy), seed = 2); both(apply(cube, c(3, 1), noisy), seed = 3); both(apply(cube, c(1, 2), mean))
  both(apply(cube, 3, cumsum_flat)); both(apply(m, 1, paste, collapse = "-")); both(apply(matrix(1:3), 1, sum))

  both(sapply(1:3, sqrt)); both(sapply(1:3, powers)); both(sapply(2:3, powers, 3)); both(sapply(2:3, powers, top = 3))
  both(sapply(v, sqrt)); both(sapply(v, extremes)); both(sapply(c("a", "bb"), nchar)); both(sapply(m, sqrt))
  both(sapply(list(a = 1:3, b = 4:9), mean)); both(sapply(data.frame(a = 1:3, b = 4:6), extremes))
  case(sapply(2:3, ragged)); both(sapply(c(1, -1), sign_of)); both(sapply(1:3, noisy), seed = 1); both(sapply(2, powers))
  both(sapply(c(0.2, 0.5), dbinom, x = 1, size = 3))
  for (x in list(1:2, v, list(a = 1:2, b = 3), list(1:2, 3), data.frame(a = 1:2, b = 3:4))) case(lapply(x, sqrt))

  both(repeated(4, one_draw), seed = 1); both(repeated(3, two_draws), seed = 2); both(repeated(1, two_draws), seed = 3)
  both(repeated(3, four_draws, simplify = TRUE), seed = 4); case(layout_of(repeated, 3, four_draws), seed = 5)
  case(repeated(5, some_draws), seed = 6); case(repeated(2, one_draw, simplify = FALSE), seed = 7)

  y <- c(4, 1, 7, 2, 9, 3)
  g <- c("b", "a", "b", "c", "a", "b")
  h <- c(1, 1, 2, 2, 1, 1)
  case(tapply(y, g, mean)); case(tapply(y, h, quantile, 0.3)); both(tapply(y, list(g, h), sum)); case(tapply(y, g, length))
  case(tapply(y, c(NA, h[-1]), max)); case(tapply(y, g, extremes)); both(tapply(y, list(g, h), noisy), seed = 1)
  case(split(y, g)); case(split(v, c("p", "q", "p"))); case(split(m, g)); case(split(1:2, c("a", "a")))
  case(split(data.frame(y = y, h = h), g))

  both(outer(1:2, 1:3)); both(outer(1:2, c(0.5, 2), "^")); both(outer(1:3, 1:2, ">")); both(outer(v, v, "-"))
  both(outer(1:2, 1:3, gap)); both(outer(1:2, 1:3, gap, k = 2)); both(outer(1:2, 1:3, shaken), seed = 1)
  both(outer(c("a", "b"), 1:2, paste0)); both(outer(2, 1:3)); both(outer(c(TRUE, FALSE), c(TRUE, TRUE), "+"))

  for (x in list(y, gaps, v, m, 5)) {
    case(from_zero(which.max, x)); case(from_zero(which.min, x)); case(from_zero(order, x))
    case(from_zero(order, x, decreasing = TRUE)); case(from_zero(which, x > 2))
    both(sort(x)); both(sort(x, decreasing = TRUE)); both(rev(x)); both(unique(x))
    both(ifelse(x > 2, x, 0)); case(as.numeric(x))
  }
  case(from_zero(order, g, -y)); both(sort(g)); both(unique(g)); both(unique(rbind(m, m))); both(ifelse(y > 3, "high", "low"))
  both(ifelse(y > 3, 1:2, -y)); case(as.numeric(c("0.5", "1e3"))); case(as.numeric(made(factor(g))))
  for (x in list(c(2.9, -2.9), "7", c("1", "12"), c(TRUE, FALSE), m)) case(as.integer(x))
  for (n in c(2, -1, 9)) for (x in list(y, named)) { both(head(x, n)); both(tail(x, n)) }

  case(levels_of(factor, g)); case(levels_of(factor, gaps)); case(levels_of(factor, h, levels = 3:0))
  case(levels_of(factor, g, c("c", "b"))); case(levels_of(factor, h, labels = c("one", "two")))
  case(levels_of(factor, g, labels = c("x", "x", "y"))); case(levels_of(factor, h, levels = c("2", "1")))
  case(levels_of(cut, y, c(1, 4, 9))); case(levels_of(cut, y, c(1, 4, 9), right = FALSE)); case(levels_of(cut, y, 3))
  case(levels_of(cut, y, c(1, 4, 9), include.lowest = TRUE)); case(levels_of(cut, gaps, c(-Inf, 2, Inf)))
  case(levels_of(cut, y, c(1, 4, 9), include.lowest = TRUE, right = FALSE)); case(levels_of(cut, c(2, 2), 2))
  case(levels_of(cut, y, c(0, 5, 10), c("low", "high"))); case(cut(y, c(1, 4, 9), labels = FALSE))
  case(levels_of(cut, y * 1000, c(0, 1234, 1234.5, 1e4))); case(table(made(cut(y, c(0, 5, 10, 15)))))
  case(table(made(factor(h, levels = 0:3)))); case(table(g, h)); case(table(m))

  for (x in list(m, named, m > 3, rbind(gaps, 1:5, deparse.level = 0), matrix(1:3))) {
    both(rowSums(x)); both(colSums(x)); both(rowMeans(x)); both(colMeans(x)); both(prop.table(x))
    both(rowMeans(x, TRUE)); both(colSums(x, na.rm = TRUE)); both(prop.table(x, 1)); both(prop.table(x, 2))
  }
  both(rowSums(cube)); both(colMeans(cube)); case(prop.table(c(table(g))))

  for (x in list(y, gaps, v, m, named, g, 5)) { case(NROW(x)); case(NCOL(x)); both(is.na(x)) }
  case(NROW(NULL)); case(NCOL(NULL)); case(NROW(list(a = 1:3, b = 2))); case(is.na(made(factor(gaps))))
  for (mode in c("logical", "numeric", "integer", "character", "list")) case(vector(mode, 3))
  case(vector(length = 2))
  for (x in list(m, named, matrix(1:3), list(a = 1:2, b = 3:4), data.frame(y = y, h = h))) both(as.data.frame(x))
  for (x in list(y, gaps, v, g, m, c(NA, 2, NA, 2))) both(rank(x))
  for (ties in c("first", "min", "max")) case(rank(c(y, NA, y), "keep", ties))
  for (sep in c(" ", "\n", ";\n", "\n- ")) {
    case(written(1:2, "a", sep = sep)); case(written("a\n", sep = sep)); case(written(sep = sep))
    case(written("a", numeric(0), NULL, "b", sep = sep)); case(written(NULL, "a", NULL, sep = sep))
  }
}

cumsum_flat <- function(x) cumsum(c(x))

random <- function() {
  n <- sample(2:6, 1)
  k <- sample(2:6, 1)
  m <- matrix(round(rnorm(n * k), sample(0:3, 1)), n)
  x <- signif(rnorm(n) * 10^sample(-12:12, n), sample(17, n))
  case(paste(x))
  case(written(x))
  case(rep(x, sample(0:3, n, TRUE) + (1:n == 1)))
  both(matrix(m, k, byrow = runif(1) < 0.5))
  case(solve(crossprod(m) + diag(k)), atol = 1e-12, why = "an entry may cancel to 0")
  both(apply(m, sample(2, 1), quantile, runif(3), type = sample(9, 1)))
  case(from_zero(order, c(m), rev(m), decreasing = runif(1) < 0.5))
  case(levels_of(cut, x, k))
  case(tapply(c(m), sample(3, n * k, TRUE), max))
  case(rank(c(m), ties.method = sample(c("average", "first", "min", "max"), 1)))
  case(is.na(replace(x, k, NA)))
}

benchmark <- function() {
  for (n in c(100, 1e5)) {
    label <- sized(n, 100, "values")
    x <- rnorm(n)
    g <- sample(20, n, TRUE)
    tall <- matrix(x, ncol = 10)
    square <- crossprod(matrix(rnorm(n), ncol = if (n == 100) 5 else 250))
    side <- x[seq_len(3 * sqrt(n))]
    case(c(x, 1, x), label = label)
    case(rep(x, each = 5), label = label)
    case(matrix(x, ncol = 10, byrow = TRUE), label = label)
    case(rbind(tall, tall), label = label)
    case(t(tall), label = label)
    case(data.frame(x = x, g = g), label = label)
    case(expand.grid(side, side), label = label)
    case(paste("x", x), label = label)
    case(sprintf("%.2f", x), label = label)
    case(solve(square), label = label)
    case(chol(square), label = label)
    for (f in list(mean, sd, quantile, extremes)) case(apply(tall, 1, f), label = label)
    case(sapply(x, gap, 2), label = label)
    case(repeated(n / 10, one_draw), seed = 1, label = label)
    case(tapply(x, g, mean), label = label)
    case(outer(side, side), label = label)
    case(outer(side, side, gap), label = label)
    case(from_zero(order, x), label = label)
    case(sort(x), label = label)
    case(ifelse(x > 0, x, 0), label = label)
    case(levels_of(cut, x, 10), label = label)
    case(rowMeans(tall), label = label)
    case(crossprod(tall), label = label)
    case(det(square / max(square)), label = label)
    case(signif(x, 3), label = label)
    case(complete(x), label = label)
    case(as.vector(tall), label = label)
    case(as.matrix(x), label = label)
    case(rank(x), label = label)
    case(is.na(x), label = label)
    case(as.data.frame(tall), label = label)
  }
}
