import numpy as np

import learnbayes as lb

lambda_ = lb.seq(0.5, 4, by=0.5)
prior = lb.setNames(lb.rep(1 / 8, 8), lambda_)
y = lb.c(2, 0, 3, 1, 4, 2, 2, 5, 1, 0, 3, 2, 6, 1, 2, 3, 0, 2, 4, 1)
post = lb.discrete_bayes(lb.dpois, prior, y)
likelihood = lb.sapply(lambda_, lambda rate: np.prod(lb.dpois(y, rate)))
post_mean = np.sum(lambda_ * post.prob)
leftover = np.sum(post.prob) - 1
bars = lb.barplot(post.prob)
smooth = lb.dgamma(lambda_, 45, 20)

p1 = lb.c(0.2, 0.4, 0.6)
p2 = lb.c(0.1, 0.3, 0.5, 0.7)
joint = lb.outer(lb.dbinom(4, 10, p1), lb.dbinom(7, 12, p2))
joint = joint / np.sum(joint)
margin = lb.apply(joint, 2, np.sum)
