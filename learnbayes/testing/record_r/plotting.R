# Record the numbers given to each plot. The plots themselves go nowhere.
#
# R's drawing functions are traced, so a call is seen however it is reached. Each record has a kind,
# and vectors of numbers by name. record_python/plotting.py makes the same records in Python.

plots <- list()  # the records
pages <- 0  # plots that the statement has begun
plots_before <- 0  # records that earlier statements made

# What these functions return is not a result, and needs no partner in Python.
plotting_functions <- c(
  "plot", "points", "lines", "curve", "matplot", "matlines", "matpoints", "hist", "barplot", "boxplot",
  "pairs", "contour", "image", "persp", "abline", "segments", "arrows", "rect", "polygon", "rug", "text",
  "legend", "axis", "title", "mtext", "grid", "box", "qqnorm", "qqline", "acf", "par", "layout", "locator",
  "identify", "dev.off", "dev.new", "dev.cur", "dev.set", "dev.copy", "graphics.off", "windows", "x11",
  "filled.contour", "mosaicplot", "pie", "mycontour", "triplot", "predplot", "traceplot", "densplot", "autocorr.plot"
)

# The record of a surface, whose grid may be left out or given in one list with its heights.
surface <- quote(
  if (!missing(z)) {
    list("image", z = z, x = if (!missing(x)) x, y = if (!missing(y)) y, rows = nrow(z))
  } else if (is.list(x)) {
    list("image", z = x$z, x = x$x, y = x$y)
  } else {
    list("image", z = x, rows = nrow(x))
  }
)

# For each function, code that gives its record from its arguments. What such a function draws
# through others is part of it, and gets no record. A legend or a grid has no record at all.
readers <- list(
  graphics = alist(
    plot.xy = list("points", x = xy$x, y = xy$y),
    hist.default = if (plot) list("hist", x = sort(x[is.finite(x)])),
    plot.histogram = list("hist", breaks = x$breaks, heights = if (if (missing(freq)) isTRUE(x$equidist) else freq) x$counts else x$density),
    barplot.default = if (plot) {
      given <- if (!is.null(names.arg)) as.vector(names.arg) else if (is.matrix(height)) colnames(height) else names(height)
      if (is.language(given)) given <- NULL  # mathematics, which Python spells otherwise
      numbers <- suppressWarnings(as.numeric(given))
      # Numbers that names.arg gives as text may have been formatted, which is a matter of style.
      labels <- if (!anyNA(numbers) && !is.character(names.arg)) numbers
      # Other labels become names: "bar: north" gives the bars that have that label.
      by_label <- if (is.null(labels)) split(seq_along(given), factor(paste("bar:", given), unique(paste("bar:", given))))
      c(list("barplot", height = height, labels = labels), by_label)
    },
    bxp = list("boxplot", stats = z$stats, outliers = sort(z$out)),
    pairs.default = list("pairs", x = if (is.list(x)) data.matrix(x) else x),
    contour.default = if (!missing(z)) {
      list("contour", z = z, x = if (!missing(x)) x, y = if (!missing(y)) y, levels = if (!missing(levels)) sort(levels))
    } else {
      list("contour", z = if (is.list(x)) x$z else x, x = if (is.list(x)) x$x, y = if (is.list(x)) x$y,
        levels = if (!missing(levels)) sort(levels))
    },
    abline = {
      line <- c(if (!is.null(reg)) reg else if (!is.null(coef)) coef else a, b)
      if (is.list(line)) line <- line$coefficients
      if (length(line) == 1) line <- if (identical(names(line), "(Intercept)")) c(line, 0) else c(0, line)
      list("abline", line = line[1:2], h = h, v = v)
    },
    segments = list("segments", x0 = x0, y0 = y0, x1 = x1, y1 = y1),
    arrows = list("segments", x0 = x0, y0 = y0, x1 = x1, y1 = y1),
    rect = list("rect", x0 = xleft, y0 = ybottom, x1 = xright, y1 = ytop),
    polygon = c("polygon", grDevices::xy.coords(x, y)[1:2]),
    text.default = {
      are_labels <- missing(labels) && !is.null(y) && mode(y) != "numeric"  # as in text(xy, "A")
      c("text", grDevices::xy.coords(x, if (!are_labels) y, recycle = TRUE)[1:2], list(labels = if (!missing(labels) && is.numeric(labels)) labels))
    },
    mosaicplot.default = list("mosaic", x = x),
    pie = list("pie", x = x),
    rug = list("rug", x = x),
    legend = NULL,
    grid = NULL
  ),
  stats = alist(
    plot.density = list("points", x = x$x, y = x$y),
    plot.ecdf = {
      n <- environment(x)$nobs
      list("points", x = rep(knots(x), round(n * diff(c(0, x(knots(x)))))), y = seq_len(n) / n)
    },
    plot.acf = list("acf", acf = x$acf),
    plot.lm = list("fit", residuals = x$residuals, fitted = x$fitted.values)
  ),
  LearnBayes = alist(
    triplot = list("triplot", prior = prior, data = data),
    predplot = list("predplot", prior = prior, n = n, yobs = yobs)
  ),
  coda = alist(
    traceplot = list("traceplot", x = x),
    densplot = list("densplot", x = x),
    autocorr.plot = list("autocorr.plot", x = x),
    plot.mcmc = list("chains", x = x),
    plot.mcmc.list = list("chains", x = x)
  )
)
readers$graphics[c("image.default", "persp.default", "filled.contour")] <- list(surface)

record_plot <- function(kind, numbers, site, at = length(plots) + 1) {
  force(at)
  as_numbers <- function(x) as.numeric(unlist(if (is.list(x)) lapply(x, unclass) else unclass(x)))
  plots[[at]] <<- list(site = site$number, kind = kind, numbers = lapply(numbers, as_numbers))
}

plot_json <- function(plot) {
  fields <- json_object(lapply(plot$numbers, json_numbers))
  sprintf('{"site":%d,"kind":%s,"numbers":%s}', plot$site, json_text(plot$kind), fields)
}

statement_plots <- function() plots[seq_len(length(plots) - plots_before) + plots_before]

# Add the errors that the statement's second run has found: "error: y" is the largest in y.
note_plot_errors <- function(perturbed) {
  if (length(perturbed) != length(plots) - plots_before) return()
  for (i in seq_along(perturbed)) {
    numbers <- plots[[plots_before + i]]$numbers
    for (name in names(numbers)) {
      error <- rounding_error(numbers[[name]], perturbed[[i]]$numbers[[name]])
      if (length(error) && any(numbers[[name]] != 1, na.rm = TRUE)) plots[[plots_before + i]]$numbers[[paste("error:", name)]] <<- max(error)
    }
  }
}

# The xlim and ylim that the script wrote at a site. `frames` are those of the calls from there.
limits_given <- function(frames, site) {
  given_in <- function(frame, name) {
    if (identical(topenv(frame), globalenv())) return(NULL)  # a function of the script's
    if (exists(name, frame, inherits = FALSE)) return(frame[[name]])
    in_dots <- if (exists("...", frame, inherits = FALSE)) match(name, names(substitute(list(...), frame))) - 1
    if (isTRUE(in_dots > 0)) eval(call("...elt", in_dots), frame)
  }
  find <- function(name) {
    for (frame in frames) if (is.numeric(limits <- tryCatch(given_in(frame, name), error = function(e) NULL))) return(limits)
  }
  sapply(site$limits, find, simplify = FALSE)
}

# Called on entry to a traced function, whose frame is `frame`.
note_plot <- function(frame, reader) {
  found <- tryCatch(eval(reader, frame), error = function(e) list("plot"))
  # Go up through the callers, to find an enclosing record and the call that the script made.
  frames <- sys.frames()
  callers <- sys.parents()
  enclosing <- call <- NULL
  chain <- list()
  i <- Position(function(one) identical(one, frame), frames)
  while (!is.na(i) && i > 0) {
    if (is.null(call)) chain <- c(chain, frames[[i]])
    if (is.null(enclosing)) enclosing <- frames[[i]]$.learnbayes_plot
    if (is.null(call) && is_in_script(attr(sys.call(i), "srcref"))) call <- sys.call(i)
    i <- if (callers[i] < i) callers[i] else 0
  }
  if (is.null(enclosing) && !is.null(found)) found <- c(found, limits_given(chain, site_of(call)))
  frame$.learnbayes_plot <- list(kind = found[[1]], numbers = found[-1], at = length(plots) + 1)
  if (is.null(found)) return()
  if (is.null(enclosing)) {
    record_plot(found[[1]], found[-1], site_of(call))
  } else if (found[[1]] == "hist" && identical(enclosing$kind, "hist")) {  # the sample, and now its bars
    record_plot("hist", c(enclosing$numbers, found[-1]), site_of(call), enclosing$at)
  }
}

# A statement that began a plot of a kind that is not traced must not pass in silence.
note_other_plots <- function() {
  is_blank <- any(c("plot.new", "frame") %in% reached)
  if (pages > 0 && length(plots) == plots_before && !is_blank) record_plot("plot", NULL, site_of())
  pages <<- 0
}

watch_plots <- function() {
  options(device = null_device)
  for (hook in c("plot.new", "grid.newpage")) setHook(hook, function() pages <<- pages + 1)
  watch <- function(package, ...) {
    for (name in names(readers[[package]])) {
      tracer <- as.call(list(note_plot, as.call(list(environment)), call("quote", readers[[package]][[name]])))
      # Tracing an attached function also traces it in its namespace, but not the reverse.
      attached <- paste0("package:", package)
      is_attached <- attached %in% search() && exists(name, attached, inherits = FALSE)
      where <- if (is_attached) as.environment(attached) else asNamespace(package)
      suppressMessages(trace(name, tracer, print = FALSE, where = where))
      # Dispatch would otherwise go on finding the method as it was.
      method <- strsplit(name, ".", fixed = TRUE)[[1]]
      if (is_attached && method[2] %in% c("default", "ecdf")) {
        registerS3method(method[1], method[2], where[[name]], asNamespace(package))
      }
    }
  }
  for (package in names(readers)) {
    if (isNamespaceLoaded(package)) watch(package) else setHook(packageEvent(package, "onLoad"), watch)
  }
}
