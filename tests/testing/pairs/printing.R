# Each way of printing. tests/testing/test_printed.py plants a slip in each line of the port.
x <- c(1.5, 2.25, 4.75, 9.125)
long <- sqrt(1:1200)
d <- data.frame(who = c("Ann Lee", "Bob", "Cy"), n = c(3.5, NA, 5.25))
m <- matrix(c(1.25, 2, 3, 4), 2)
1 - pbeta(0.5, 3, 7)
kept <- 2 / 3; print(kept); rm(kept)
sapply(c(36, 40), function(n) dbinom(0, n, 0.5))
sum(x / 7 - mean(x / 7))
x[1] / 4.4
cat(sprintf("95%% interval: (%.3f, %.3f)\n", x[2] / 7, x[3] / 7))
round(x / 3.3, 2)
cat("count:", sum(x > 2), "\n")
mean(x) > 4
if (x[1] < 2) cat("reject\n") else cat("do not reject\n")
if (x[1] > 2) cat("Beware of the outlier\n")
cat("Best:", d$who[which.max(d$n)], "\n")
for (k in 1:3) cat("city", k, "has", x[k] * 11, "\n")
x[1:3] * 13
long
m / 17
table(c(0, 0, 2, 5))
head(d, 2)
summary(d["n"])
t.test(x)
list(mean = 1.75 / 3, sd = 2.75 / 3)
1000001
sink(tempfile()); print(x[4] / 19); sink()
write.csv(data.frame(a = x / 23), tempfile())
message("done after ", x[4] / 29)
print.fit <- function(x, ...) cat("estimate", x$e, "\n"); structure(list(e = 1 / 31, unseen = 7), class = "fit")
invisible(capture.output(print(99.5))); str(d); class(d); print("The end")
started <- Sys.time(); cat("took", Sys.time() - started, "for", x[4] / 37, "\n")
