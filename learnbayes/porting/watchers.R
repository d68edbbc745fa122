# The functions that observe.R wraps around a script's expressions, to note what each one gives.
#
# Every node of the script's tree has a number, `id`. In a long loop only some passes are looked
# at: the first few, then ever fewer, and the first few of each odd case, such as an empty vector.

# The cases of a node: empty, one value, several values, NA or Inf, and a range that descends.
CASES <- 5L
runs <- passes <- next_look <- numeric()
kinds <- events <- list()

# A statement is watched on its first 2,000 passes and then on one in 101, to keep long loops quick.
.is_watched <- function(id) (count <- runs[id] <<- runs[id] + 1) < 2000 || count %% 101 == 0

make_room <- function(nodes) {
  runs <<- numeric(nodes)
  passes <<- numeric((nodes + 1) * CASES)
  next_look <<- numeric((nodes + 1) * CASES)
  kinds <<- events <<- vector("list", nodes)
}

# The fields of `SeenValue` in kinds.py.
describe <- function(x, is_part = FALSE) {
  numbers <- if ((is.numeric(x) || is.logical(x)) && !is.factor(x)) as.vector(unclass(x)) else numeric()
  finite <- if (all(is.finite(numbers))) numbers else numbers[is.finite(numbers)]
  labels <- if (is.list(x)) names(x) else if (is.matrix(x)) colnames(x) else if (is.atomic(x)) names(x)
  list(
    classes = oldClass(x),
    type = typeof(x),
    dim = dim(x),
    length = length(x),
    names = if (is.list(x) || length(labels) <= 20) labels,
    column_types = if (is.data.frame(x)) vapply(x, function(column) if (is.factor(column)) "factor" else typeof(column), ""),
    named = !is.null(labels) || !is.null(dimnames(x)),
    named_axes = if (is.array(x) && !is.null(dimnames(x))) !vapply(unname(dimnames(x)), is.null, NA),
    missing = (is.atomic(x) || is.data.frame(x)) && anyNA(x),
    infinite = length(finite) < length(numbers) && any(is.infinite(numbers)),
    whole = all(finite == trunc(finite)),
    range = if (length(finite)) range(finite),
    descends = length(finite) > 1 && finite[1] > finite[2],
    part = if (is.list(x) && length(x) && !is.object(x) && !is_part) replace(describe(x[[1]], TRUE), "range", NULL)
  )
}

# Add a description of x to what has been seen at a node.
look <- function(id, case, x) {
  next_look[case] <<- 1.2 * passes[case]
  # Values that differ only in their numbers count as one, with the range of them all.
  new <- describe(x)
  is_alike <- function(old) identical(old[names(old) != "range"], new[names(new) != "range"])
  place <- Position(is_alike, kinds[[id]], nomatch = length(kinds[[id]]) + 1)
  ends <- c(new$range, if (place <= length(kinds[[id]])) kinds[[id]][[place]]$range)
  if (length(ends)) new$range <- range(ends)
  kinds[[id]][place] <<- list(new)
}

record <- function(id, event) if (!event %in% events[[id]]) events[[id]] <<- c(events[[id]], event)

# The usual watcher: it returns the value of its node, and now and then looks at it.
.note <- function(id, x) {
  size <- length(x)
  case <- id * CASES + if (size > 1L) 2L else if (is.double(x) && size && !is.finite(x)) 3L else size
  if ((passes[case] <<- passes[case] + 1) > next_look[case]) look(id, case, x)
  x
}

# For a:b, which runs backwards when b is the smaller, often on the last pass of a loop alone.
.note_range <- function(id, x) {
  case <- id * CASES + 4L
  if (is.numeric(x) && length(x) > 1L && x[1L] > x[2L] && !passes[case]) {
    passes[case] <<- 1
    look(id, case, x)
  }
  .note(id, x)
}

# For the last value of a function or a statement, which R prints only if it is visible.
.note_last <- function(id, x) {
  shown <- withVisible(x)
  .note(id, shown$value)
  record(id, if (shown$visible) "visible" else "invisible")
  if (shown$visible) shown$value else invisible(shown$value)
}

# For a name that must stay as it is in its call, and may have no value.
.peek <- function(id, x) tryCatch(.note(id, x), error = function(error) NULL)

# These two go around x[i] <- value. They keep no hold on x, or R would copy it on every pass.
.size <- function(x) list(if (inherits(x, "data.frame")) nrow(x) else length(x), typeof(x))

.note_change <- function(id, before, assignment, after) {
  force(before)
  force(assignment)
  growth <- after[[1L]] - before[[1L]]
  record(id, if (growth == 0) "stays" else if (growth == 1) "appends" else if (growth > 0) "grows" else "shrinks")
  if (after[[2L]] != before[[2L]]) record(id, paste(before[[2L]], "to", after[[2L]]))
  invisible(assignment)
}

# A variable of the workspace hides an attached column of the same name.
.hidden <- function(id, x) for (name in intersect(names(x), ls(globalenv()))) record(id, paste("hides", name))

# eigen() takes another route for a symmetric matrix.
.note_symmetry <- function(id, x) {
  if (isSymmetric(unname(as.matrix(x)))) record(id, "symmetric")
  x
}

WATCHERS <- c(".is_watched", ".note_symmetry", ".note", ".note_range", ".note_last", ".peek", ".size", ".note_change", ".hidden")
