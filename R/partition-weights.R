# Written by bench/fit-weights.R. A candidate's say in the vote is the
# exponential of its measures times one column of these.
vote_weights <- rbind(
  leak = c(-5.19, -6.1, -7.65, -3.38),
  likelihood = c(-2.35, -5.27, 1.5, 4.27),
  lead = c(-0.29, -0.1, 0.6, 0.42),
  all_deep = c(0.31, 0.87, 0.36, 0.43),
  surplus = c(-1.19, 0, -1.3, 0),
  thinning = c(4.98, 3.01, 0, 0),
  balance = c(7.87, 3.08, 0, 0),
  nested = c(7.58, 3.58, 0, 0)
)
colnames(vote_weights) <- c(
  "few_chosen", "few_given", "many_chosen", "many_given"
)
