# Written by bench/fit-weights.R. A candidate's say in the vote is the
# exponential of its measures times one column of these.
vote_weights <- rbind(
  leak = c(-5.04, -6.45, -7.52, -3.64),
  likelihood = c(-2.5, -5.39, 1.45, 4.47),
  lead = c(-0.29, -0.2, 0.6, 0.44),
  all_deep = c(0.4, 0.9, 0.48, 0.49),
  surplus = c(-1.16, 0, -1.32, 0),
  thinning = c(4.98, 3.25, 0, 0),
  balance = c(7.88, 2.95, 0, 0),
  nested = c(7.8, 4.25, 0, 0)
)
colnames(vote_weights) <- c(
  "few_chosen", "few_given", "many_chosen", "many_given"
)
