# Write each data set of the installed LearnBayes as CSV:
#
#   Rscript export_tables.R FOLDER

folder <- commandArgs(trailingOnly = TRUE)[1]
for (name in data(package = "LearnBayes")$results[, "Item"]) {
  table <- get(data(list = name, package = "LearnBayes"))
  write.csv(table, file.path(folder, paste0(name, ".csv")), row.names = FALSE, na = "")
}
