# Written by bench/fit-weights.R. A candidate's say in the vote is the
# exponential of its measures times one column of these.
vote_weights <- rbind(
  leak = c(-5.04, -6.45, -7.54, -3.97),
  likelihood = c(-2.5, -5.39, 1.43, 4.42),
  lead = c(-0.29, -0.2, 0.63, 0.47),
  all_deep = c(0.4, 0.9, 0.48, 0.48),
  surplus = c(-1.16, 0, -1.33, 0),
  thinning = c(4.98, 3.25, 0, 0),
  balance = c(7.88, 2.95, 0, 0),
  nested = c(7.8, 4.25, 0, 0)
)
colnames(vote_weights) <- c(
  "few_chosen", "few_given", "many_chosen", "many_given"
)
