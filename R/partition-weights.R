# Written by bench/fit-weights.R. A candidate's say in the vote is the
# exponential of its measures times one column of these.
vote_weights <- rbind(
  leak = c(-5, -5.95, -7.5, -1.83),
  likelihood = c(-2.48, -4.68, 1.28, 4.71),
  second_likelihood = c(-0.28, -0.19, 0.57, 0.28),
  all_deep = c(0.33, 0.94, 0.32, 0.77),
  surplus = c(-1.19, 0, -1.32, 0),
  thinning = c(4.92, 2.99, 0, 0),
  balance = c(7.96, 3.25, 0, 0),
  nested = c(7.57, 3.58, 0, 0)
)
colnames(vote_weights) <- c(
  "few_chosen", "few_given", "many_chosen", "many_given"
)
