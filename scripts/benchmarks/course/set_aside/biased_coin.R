library(LearnBayes)
probs = c(.6, .4)
betapar = rbind(c(20, 20), c(12, 4))
flips = c(13, 4)
post = binomial.beta.mix(probs, betapar, flips)
post
curve(post$probs[1] * dbeta(x, 33, 24) + post$probs[2] * dbeta(x, 25, 8),
      from = 0, to = 1, lwd = 3, xlab = "p", ylab = "density")
curve(.6 * dbeta(x, 20, 20) + .4 * dbeta(x, 12, 4), add = TRUE)
legend("topleft", legend = c("prior", "posterior"), lwd = c(1, 3))
pbetat(.5, .5, c(10, 10), flips)$post
