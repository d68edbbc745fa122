# sample(), in each of R's regimes.

# Weights that are made on the spot, to keep them out of the recorded inputs.
sample_cycle <- function(n, size, replace, cycle) sample(n, size, replace, rep_len(cycle, n))
sample_peak <- function(n, size, replace, sd) sample(n, size, replace, exp(-((1:n - n / 2) / sd)^2 / 2))
sample_normal_grid <- function(from, to, by, sd) {
  grid <- seq(from, to, by)
  sample(grid, 500, TRUE, dnorm(grid, (from + to) / 2, sd))
}

# As R sampled before version 3.6.
sample_rounding <- function(n, size, replace, cycle = NULL) {
  RNGkind(sample.kind = "Rounding")
  on.exit(RNGkind(sample.kind = "Rejection"))
  sample(n, size, replace, if (!is.null(cycle)) rep_len(cycle, n))
}

markov_chain <- function(steps, transitions) {
  state <- rep(1, steps)
  for (i in 2:steps) state[i] <- sample(nrow(transitions), 1, prob = transitions[state[i - 1], ])
  state
}
WALK <- rbind(c(0.5, 0.5, 0, 0), c(0.25, 0.5, 0.25, 0), c(0, 0.25, 0.5, 0.25), c(0.25, 0.25, 0.25, 0.25))

reference <- function() {
  case(markov_chain(200, WALK), seed = 1)
  for (replace in c(TRUE, FALSE)) {
    for (n in c(10, 5000, 2e7, 2^31 - 1, 2^31, 1e15)) {
      for (size in c(1, 10, min(n, 3000))) case(sample_rounding(n, size, replace), seed = size)
    }
    for (n in c(6, 3000)) case(sample_rounding(n, n, replace, c(1, 2, 4)), seed = 1)
  }
  case(sample_normal_grid(-3, 3, 0.1, 1), seed = 1)
  case(sample_normal_grid(0, 6, 0.05, 0.7), seed = 2)
  for (seed in 1:3) {
    case(sample(1), seed = seed)
    case(sample(10), seed = seed)
    case(sample(10, 1), seed = seed)
    case(sample(10, 0), seed = seed)
    case(sample(10.7, 2.9), seed = seed)
    case(sample(0.5, 3, TRUE), seed = seed)
    case(sample(c(2.5, -1, 7, 0), 9, replace = TRUE), seed = seed)
    case(sample(c("a", "b", "c"), 9, TRUE), seed = seed)
    case(sample(matrix(1:6, 2)), seed = seed)
    case(sample(6, 20, TRUE, matrix(c(1, 2, 3, 4, 5, 9), 2)), seed = seed)
    for (n in c(1, 16, 17, 32768, 32769, 2^31, 3e9, 1e15)) case(sample(n, 1000, TRUE), seed = seed)
    case(sample(1e7, 1e4), seed = seed)
    case(sample(1e7 + 1, 1e4), seed = seed, label = "repeats are skipped above 10^7 items")
    case(sample(5, 20, TRUE, c(2, 5, 0, 1, 9)), seed = seed)
    case(sample(5, 4, prob = c(2, 5, 0, 1, 9)), seed = seed)
    case(sample(1, 2, TRUE, 3), seed = seed)
    for (replace in c(TRUE, FALSE)) {
      for (n in c(2, 11, 200, 201, 700)) case(sample_cycle(n, n, replace, 1), seed = seed)
      case(sample_cycle(30, 20, replace, c(2, 3, 4, 1)), seed = seed)
      case(sample_cycle(3000, 1000, replace, c(0.1, 0.7, 0, 0.2, 3)), seed = seed)
      case(sample_peak(1000, 1, replace, 200), seed = seed)
      case(sample_peak(1000, 30, replace, 20), seed = seed)
    }
  }
  case(sample(2e5), seed = 4)
  case(sample(1000, 1e5, TRUE), seed = 5)
  case(sample_peak(2500, 1e5, TRUE, 20), seed = 6)
  case(sample_peak(2500, 1e5, TRUE, 300), seed = 7)

  for (seed in 1:2) {
    fault(paste("small weights are lost, seed", seed), sample(101, prob = c(1, rep(1e-20, 100))), seed = seed)
  }
  fault("the total overflows", sample(2, 500, TRUE, c(1e308, 1e308)), seed = 1)
}

random <- function() {
  n <- sample(c(2, 9, 150, 260, 900), 1) + sample(20, 1)
  weights <- round(rexp(n) + 0.5, sample(c(0, 1, 9), 1))
  case(sample(round(10^runif(1, 3, 10)), 50, runif(1) < 0.5), seed = sample(1e9, 1))
  for (replace in c(TRUE, FALSE)) {
    case(sample(rnorm(n), sample(n, 1), replace), seed = sample(1e9, 1))
    case(sample(n, sample(n, 1), replace, weights), seed = sample(1e9, 1))
  }
}

benchmark <- function() {
  time <- function(label, ...) case(do.call("sample", list(...)), seed = 1, label = label)
  case(markov_chain(20000, WALK), seed = 1, label = "large: a loop of 20,000 steps")
  time("small: 1 of 6", 6, 1)
  time("small: 100 of 100, replacing", rnorm(100), 100, TRUE)
  time("small: 1,000 of 50, weighted", 50, 1000, TRUE, runif(50))
  time("large: shuffle 10^6", 1e6)
  time("large: 10^5 of 10^9", 1e9, 1e5)
  time("large: 10^6 of 1,000, replacing", rnorm(1000), 1e6, TRUE)
  time("large: 10^6 of 100, weighted", 100, 1e6, TRUE, runif(100))
  time("large: 10^6 of 10^4, alias method", 1e4, 1e6, TRUE, runif(1e4))
  time("large: 10^5 of 10^5, alias method", 1e5, 1e5, TRUE, rexp(1e5))
  time("large: 5,000 of 10^4, weighted, not replacing", 1e4, 5000, FALSE, runif(1e4))
  time("large: 10 of 10^5, tied weights, not replacing", 1e5, 10, FALSE, rpois(1e5, 50))
}
