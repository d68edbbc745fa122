# What LearnBayes exports, and the arguments of those functions and of the base R that we port.

arguments_of <- function(name) {
  setdiff(names(formals(get(name))), "...")
}

reference <- function() {
  for (name in sort(getNamespaceExports("LearnBayes"))) case(arguments_of(name), label = "LearnBayes")
  families <- c("norm", "beta", "gamma", "binom", "pois", "exp", "cauchy", "hyper", "nbinom", "geom", "t",
                "chisq", "unif", "lnorm", "weibull", "logis")
  for (name in setdiff(c(outer(c("d", "p", "q", "r"), families, paste0), "sample"), "rhyper")) {
    case(arguments_of(name), label = "base")
  }
}
