# Every cell of every data set, taken from R's memory and not from the exported CSV.

set_names <- function() sort(names(DATA_SETS))

contents <- function(name) {
  table <- DATA_SETS[[name]]
  numeric <- sapply(table, is.numeric)
  list(
    columns = names(table),
    numbers = setNames(table[numeric], which(numeric)),
    text = lapply(table[!numeric], function(x) ifelse(is.na(x), "<missing>", as.character(x)))
  )
}

reference <- function() {
  case(set_names())
  for (name in set_names()) case(contents(name), rtol = 0, why = "data are exact")
}
