# A Markov chain of sun, cloud and rain
P = matrix(c(.6, .3, .1,
             .3, .4, .3,
             .2, .4, .4), nrow = 3, byrow = TRUE)
set.seed(8)
days = 50000
state = rep(0, days)
state[1] = 1
for (j in 2:days) state[j] = sample(1:3, size = 1, prob = P[state[j - 1], ])
for (m in c(500, 5000, 50000)) print(table(state[1:m]) / m)

w = c(1, 0, 0)
for (k in 1:50) w = w %*% P
w
