# Lines of scripts on named vectors, matrices and tables, each beside its port: see lines.txt.

# What a line gives: its values by columns, and its names along each axis longer than one.
line <- function(r, python) {
  set.seed(1)
  x <- eval(parse(text = c(set_up, r)), new.env())
  if (is.factor(x)) x <- as.character(x)
  if (is.data.frame(x)) x <- as.matrix(x, rownames.force = is.character(attr(x, "row.names")))
  shape <- if (is.null(dim(x))) length(x) else dim(x)
  labels <- if (is.null(dim(x))) list(names(x)) else dimnames(x)
  axes <- vapply(seq_along(shape), function(i) paste(c(shape[i], labels[[i]]), collapse = "|"), "")
  list(values = as.vector(unclass(x)), axes = paste(axes[shape > 1], collapse = " by "))
}

shown <- function(r, python) {
  x <- eval(parse(text = c(set_up, r)), new.env())
  trimws(paste(trimws(capture.output(print(x)), "right"), collapse = "\n"), "right")
}

set_up <- '
v <- c(a = 3, b = 7, c = 5); w <- c(s = 11, f = 16, n = 2); x <- c(2, 4, 4, 5, 7, 9, 12, 4)
M <- cbind(a = c(3, 1, 2), b = c(10, 20, 40)); S <- rbind(u = c(p = 4, q = 1), v = c(1, 3))
g <- c("m", "f", "f", "m", "f", "x", "m", "f"); h <- c(0, 1, 1, 0, 0, 1, 1, 1)
tb <- table(x); k <- table(g, h, deparse.level = 0); d <- data.frame(x = x, g = g, h = h)
p <- seq(0.1, 0.5, by = 0.1); prior <- setNames(c(1, 2, 5, 10, 5) / 23, p)
'

reference <- function() {
  for (pair in strsplit(readLines(file.path(dirname(given$topic), "lines.txt")), "  |  ", fixed = TRUE)) {
    if (length(pair) < 2) next
    printed <- startsWith(pair[1], "print ")
    case(do.call(if (printed) "shown" else "line", list(sub("^print ", "", pair[1]), pair[2])))
  }
}
