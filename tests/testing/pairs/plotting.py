import matplotlib.pyplot as plt
import numpy as np

import learnbayes as lb

x = lb.c(1, 2, 4, 7)
y = lb.c(2, 1, 5, 3)
g = ["a", "a", "b", "b"]
lb.curve(lambda p: lb.dbeta(p, 3, 7), n=11, main="Another title", col="red")
lb.hist(x)
lb.hist(y, prob=True)
lb.plot("y ~ x", xlim=(0, 8))
lb.abline(lb.lm("y ~ x"))
lb.abline(h=[1, 2])
for i in range(3):
    lb.lines([i + 1, i + 1], [0, y[i]])
lb.segments(x, 0, x, y)
lb.polygon(x, y)
lb.text(x, y, g)
lb.boxplot("y ~ g")
lb.barplot(y)
lb.plot(lb.density(x, n=8))
lb.matplot(x, np.column_stack([x + y, x - y]))
lb.contour([1, 2], [1, 2, 3], lb.matrix(range(1, 7), 2))
lb.triplot([3, 7], [4, 5])
plt.scatter(y, x)
lb.traceplot(lb.mcmc(x))
