# Written by bench/fit-weights.R. A candidate's say in the vote is the
# exponential of its measures times one column of these.
vote_weights <- rbind(
  leak = c(-6.34, -9.33, -5.79, -3.17),
  thinning = c(4.12, 2.43, 0.15, -0.12),
  likelihood = c(-2.47, -3.57, 1.7, 4.42),
  second_likelihood = c(-0.25, -0.14, 0.56, 0.32),
  within = c(-0.21, 0.7, 1.57, 4.46),
  all_deep = c(0.16, 0.82, 0.59, 0.74),
  balance = c(4.1, -1.18, -0.71, 1.61),
  smallest = c(0.66, 0.87, 0.24, -0.19),
  nested = c(6.83, 3.11, 1.26, -0.97),
  surplus = c(-0.8, 0, -0.92, 0),
  from_mixture = c(-0.04, 0.06, 0.14, -0.02)
)
colnames(vote_weights) <- c(
  "few_chosen", "few_given", "many_chosen", "many_given"
)
