# A beta prior from two quantiles, its posterior and a prediction.
library(LearnBayes)
beliefs <- list(list(p = 0.5, x = 0.7), list(p = 0.9, x = 0.82))
ab <- beta.select(beliefs[[1]], beliefs[[2]])
made <- c(hits = 31, misses = 14)
post.ab <- ab + made
triplot(ab, made)
future <- 0:20
pred <- pbetap(post.ab, 20, future)
likely <- discint(cbind(future, pred), 0.9)
best <- which.max(pred)
mode.count <- future[best]
p.fifteen <- pred[16]
test <- pbetat(0.5, 0.5, ab, made)

set.seed(11)
p <- rbeta(200, post.ab[1], post.ab[2])
y <- rbinom(200, 20, p)
counts <- table(y)
p.sd <- sd(p)
interval <- quantile(p, c(0.05, 0.95))
