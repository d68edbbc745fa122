import numpy as np

import learnbayes as lb

donner = lb.data("donner")
X = lb.cbind(1, donner.age, donner.male)
fit = lb.glm("survival ~ age + male", family=lb.binomial(link="probit"), data=donner)
lb.set_seed(9)
post = lb.bayes_probit(donner.survival, X, 150)
means = lb.apply(post.beta, 2, np.mean)
sds = lb.apply(post.beta, 2, lb.sd)
ages = lb.seq(20, 60, by=20)
chances = lb.bprobit_probs(lb.cbind(1, ages, 1), post.beta)
counts = lb.matrix(lb.c(5, 20, 10, 10), 2, 2)
factor = lb.ctable(counts, lb.matrix(1, 2, 2))
cells = lb.rdirichlet(40, lb.c(counts) + 1)
