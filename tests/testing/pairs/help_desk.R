# A gamma posterior for calls a day, read from a file, and a check by prediction.
log <- read.csv("help_desk.csv", stringsAsFactors = TRUE)
shift <- log$shift
calls <- log$calls[!is.na(log$calls)]
by.shift <- tapply(log$calls, shift, mean, na.rm = TRUE)
shape <- 6.25 + sum(calls)
rate <- 0.5 + length(calls)

set.seed(3)
lambda <- rgamma(300, shape, rate)
wait <- rexp(50, 4)
replicated <- rpois(300, lambda)
spread <- var(replicated)
extreme <- mean(replicated >= max(calls))
verdict <- if (extreme < 0.05) "dépassé" else "à l'heure"
