# Written by bench/fit-weights.R. A candidate's say in the vote is the
# exponential of its measures times one column of these.
vote_weights <- rbind(
  leak = c(-4.58, -4.7, -5.88, -3.57),
  thinning = c(4.27, 2.65, 0.15, -0.13),
  likelihood = c(-2.66, -3.89, 1.72, 4.74),
  second_likelihood = c(-0.24, -0.14, 0.56, 0.31),
  within = c(-0.14, 1.13, 1.58, 4.61),
  all_deep = c(0.22, 1.17, 0.59, 0.81),
  balance = c(4.24, -0.94, -0.69, 1.63),
  smallest = c(0.66, 0.82, 0.23, -0.19),
  nested = c(6.9, 3.08, 1.28, -1.11),
  surplus = c(-0.81, 0, -0.92, 0),
  from_mixture = c(0.02, 0.17, 0.12, -0.06)
)
colnames(vote_weights) <- c(
  "few_chosen", "few_given", "many_chosen", "many_given"
)
