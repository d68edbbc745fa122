# Homework: predict the next 25 free throws
library(LearnBayes)
ab <- beta.select(list(p = 0.25, x = 0.6), list(p = 0.75, x = 0.8))
made <- 31
missed <- 9
y <- 0:25
pred <- pbetap(ab + c(made, missed), 25, y)
discint(cbind(y, pred), 0.9)
sum(pred[y >= 20])

set.seed(2)
p <- rbeta(5000, ab[1] + made, ab[2] + missed)
ys <- rbinom(5000, 25, p)
freq <- table(ys)
round(freq / sum(freq), 3)
pbetat(0.7, 0.5, c(7, 3), c(made, missed))
