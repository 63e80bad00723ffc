# Written by bench/fit-weights.R. A candidate's say in the vote is the
# exponential of its measures times one column of these.
vote_weights <- rbind(
  leak = c(-5.44, -7.27, -5.96, -1.59),
  thinning = c(3.84, 2.64, 0.23, -2.4),
  likelihood = c(-1.77, -1.96, 1.67, 4.36),
  second_likelihood = c(-0.25, -0.22, 0.58, 0.32),
  within = c(-0.3, -0.75, 0.78, 3.65),
  between = c(-3.56, -4.8, -4.85, 0.34),
  all_deep = c(0.6, 0.72, 0.53, -0.14),
  balance = c(1.8, 0.29, 1.57, 1.3),
  nested = c(6.25, 1.3, 1.91, -1.28),
  surplus = c(-0.72, 0, -0.57, 0)
)
colnames(vote_weights) <- c(
  "few_chosen", "few_given", "many_chosen", "many_given"
)
