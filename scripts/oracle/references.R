# What a record holds beyond a golden file's values: functions and data sets by name, calls to
# repeat, and digests of long results. records.py and agreement.py read these tags.

DATA_SETS <- sapply(data(package = "LearnBayes")$results[, "Item"], function(name) {
  get(data(list = name, package = "LearnBayes", envir = environment()))
}, simplify = FALSE)

function_name <- function(f) {
  for (place in list(topic, asNamespace("LearnBayes"), asNamespace("stats"), baseenv())) {
    for (name in ls(place)) if (identical(get(name, place), f)) return(name)
  }
  stop("a function passed as an argument must be defined at the top level of its topic")
}

# A long result keeps its ends and a checksum that depends on the order, row after row.
json_digest <- function(x) {
  flat <- as.vector(if (is.matrix(x)) t(x) else x)
  finite <- ifelse(is.finite(flat), flat, 0)
  json_object(list(
    "$size" = length(flat), "$first" = to_json(head(flat, 6)), "$last" = to_json(tail(flat, 6)),
    "$checksum" = to_json(mean(abs(finite) * (seq_along(flat) / length(flat))))
  ))
}

record_json <- function(x, longest = Inf) {
  to_json(x, function(x) {
    if (!is.null(attr(x, "made_by"))) return(attr(x, "made_by"))
    if (is.function(x)) return(json_object(list("$fn" = json_text(function_name(x)))))
    if (is.numeric(x) && length(x) > longest) return(json_digest(x))
    if (!is.data.frame(x)) return(NULL)
    known <- Position(function(set) identical(set, x), DATA_SETS)
    if (is.na(known)) to_json(x) else json_object(list("$data" = json_text(names(DATA_SETS)[known])))
  })
}
