# The 18 log posteriors. Their made-up data come from EXAMPLES.

random <- function() {
  for (name in names(EXAMPLES)) {
    example <- EXAMPLES[[name]](sample(c(5, 12, 60), 1, prob = c(3, 3, 1)))
    example[[1]] <- example[[1]] * runif(length(example[[1]]), 0.9, 1.1)
    case(do.call(name, example))
  }
}

reference <- function() {
  for (i in 1:5) random()
  for (log_k in c(-3, 6, 11)) case(betabinexch(c(-7, log_k), cancermortality))
  case(poissgamexch(c(2, -7), list(data = hearttransplants, z0 = 0.53)))
  case(transplantpost(c(0, 3, -1), stanfordheart))
  patients <- as.matrix(chemotherapy[, -1])
  case(weibullregpost(c(-0.5, 9, 0.5, -0.05), patients))
  fault("weibullregpost: no covariates", weibullregpost(c(-0.5, 7), patients[, 1:2]))
  for (name in c("logpoissgamma", "logpoissnormal")) {
    case(do.call(name, list(c(0.5, 1, 1.5), list(data = soccergoals$goals, par = c(1, 0.5)))))
  }
  # Outside the parameter space.
  case(normchi2post(c(1, -1), 1:3))
  case(howardprior(c(0.5, 1.2), c(1, 1, 1, 1, 2)))
  for (theta in list(c(-0.1, 5), c(1.1, 5), c(0.5, -0.5))) case(betabinexch0(theta, cancermortality))

  groups <- cbind(c(3, 7, 5), c(20, 22, 19))
  counts <- rep(1:5, 200)
  heights <- list(int.lo = c(-Inf, 33:37 * 2), int.hi = c(33:37 * 2, Inf), f = c(14, 30, 49, 70, 33, 15))
  fault("betabinexch: huge K", betabinexch(c(-6.8, 45), cancermortality))
  fault("betabinexch: large logit", betabinexch(c(40, 2), groups))
  fault("betabinexch: beyond floats", betabinexch(c(-900, 800), groups))
  fault("betabinexch0: huge K", betabinexch0(c(0.001, 1e18), cancermortality))
  fault("bfexch: huge K", bfexch(-1, list(data = groups, K = 1e16)))
  fault("bfexch: large logit", bfexch(40, list(data = groups, K = 10)))
  fault("poissgamexch: huge alpha", poissgamexch(c(35, -7), list(data = hearttransplants, z0 = 0.53)))
  fault("transplantpost: huge p", transplantpost(c(0, 40, 34), stanfordheart))
  fault("logisticpost: large logit", logisticpost(c(1, 60), cbind(c(-0.86, -0.3, -0.05, 0.73), 5, c(0, 1, 3, 5))))
  fault("bradley.terry.post: large logit", bradley.terry.post(c(20, -20, 3), rbind(c(1, 2, 5, 1))))
  fault("logpoissgamma: many counts", logpoissgamma(0, list(data = counts, par = c(4.57, 1.43))))
  fault("logpoissnormal: far from the prior", logpoissnormal(1, list(data = 1:5, par = c(-3, 0.1))))
  fault("groupeddatapost: far bin", groupeddatapost(c(65, 0), heights))
  fault("groupeddatapost: empty far bin", groupeddatapost(c(1, 0), list(int.lo = c(0, 1, 20), int.hi = c(1, 20, 30), f = c(5, 3, 0))))
  fault("groupeddatapost: huge sd", groupeddatapost(c(70, 40), heights))
  fault("weibullregpost: at zero", weibullregpost(rep(0, 4), patients))
  fault("logctablepost: huge logit", logctablepost(c(0, 1500), c(6, 2, 3, 10)))
  fault("cauchyerrorpost: tiny scale", cauchyerrorpost(c(0, -400), 1:3))
  fault("normnormexch: huge sd", normnormexch(c(0, 400), cbind(1:3, 1)))
  scaled <- list(y = c(1, 2, 4), X = cbind(1, c(0, 1e9, 2e9)))
  fault("reg.gprior.post: bad scaling", reg.gprior.post(c(1, 1e-9, 0), list(data = scaled, prior = list(b0 = c(0, 0), c0 = 10))))
  fault("y above n", logisticpost(0:1, cbind(1:2, 5, c(2, 7))))
  fault("missing", cauchyerrorpost(0:1, c(1, NA)))
  fault("indefinite", lbinorm(0:1, list(m = 0:1, v = matrix(c(1, 2, 2, 1), 2))))
}

benchmark <- function() {
  for (name in names(EXAMPLES)) {
    if (name %in% c("logctablepost", "howardprior", "lbinorm")) {
      case(do.call(name, EXAMPLES[[name]](0)), label = "small: one point")
    } else for (n in c(20, 50000)) {
      example <- EXAMPLES[[name]](n)
      case(do.call(name, example), label = sized(n, 20, "rows"))
    }
  }
}
