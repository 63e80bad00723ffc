# Written by bench/fit-weights.R. A candidate's say in the vote is the
# exponential of its measures times one column of these.
vote_weights <- rbind(
  leak = c(-6.04, -8.89, -6.36, -3.71),
  thinning = c(4.11, 2.48, 0.08, -0.59),
  likelihood = c(-2.28, -3.9, 1.56, 3.92),
  second_likelihood = c(-0.24, -0.17, 0.62, 0.34),
  between = c(0, 0, -5.77, -5.01),
  all_deep = c(0.19, 0.65, 0.59, 0.54),
  balance = c(4.23, -1.28, 1.08, 1.76),
  smallest = c(0.63, 0.86, 0.03, -0.14),
  nested = c(7.22, 3.13, 1.46, -1.03),
  surplus = c(-0.73, 0, -0.6, 0)
)
colnames(vote_weights) <- c(
  "few_chosen", "few_given", "many_chosen", "many_given"
)
