# The spaces in which clusters are sought: one for each view, and `whitened`
# ones for the first two, which bring out the small components.
search_spaces <- function(views, x, k = NULL) {
  least <- if (length(k) == 1) min(k + 2, 40) else 0
  count <- max(usual_components(nrow(x)), least)
  spaces <- unname(lapply(views, fit_space, x = x, count = count))
  if (length(spaces[[1]]$sd) == 1) {
    return(spaces)
  }
  whitened <- Map(function(space, power) {
    space$whitened <- TRUE
    if (has_few_components(space)) {
      stretch_space(space, count, power)
    } else {
      whiten_locally(space)
    }
  }, spaces[pmin(1:2, length(spaces))], c(0.5, 1))
  c(spaces, whitened)
}

# Neighbouring rows mostly share a cluster, so the steps between them show the
# spread within clusters. Making that equal in every direction stretches those
# in which clusters differ, and so gives better neighbours for the next round.
whiten_locally <- function(space) {
  rows <- thin_rows(nrow(space$scores), method$whitening_rows)
  rows <- blur_scores(take_rows(space$scores, rows), space$floor)
  by <- diag(ncol(rows))
  for (round in seq_len(method$whitening_rounds)) {
    by <- symmetric_power(local_covariance(rows, by), -0.5)
  }
  axes <- eigen(stats::cov(project(rows, by)), symmetric = TRUE)
  # Each direction counts by the share of its variance that is not local.
  beyond <- pmax(1 - reciprocal(axes$values), 0.02)
  transform_space(space, scale_columns(by %*% axes$vectors, sqrt(beyond)))
}

# Of the steps between `rows` that are neighbours once multiplied by `by`.
local_covariance <- function(rows, by) {
  count <- min(method$whitening_neighbours, nrow(rows) - 1)
  near <- nearest_neighbours(project(rows, by), count)$index
  steps <- rows[row(near), , drop = FALSE] - rows[near, , drop = FALSE]
  local <- cross_products(steps) / (2 * nrow(steps))
  # Equal rows have no steps between them.
  ridge <- method$whitening_ridge * mean(diag(local)) + 1e-8
  local + diag(ridge, ncol(rows))
}
