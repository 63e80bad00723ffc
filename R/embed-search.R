# The spaces in which clusters are sought: one for each view, and `varied` ones
# for the first two. Whitening brings out the small components, and the sphere
# keeps a long tail from passing for a cluster.
search_spaces <- function(views, x, k = NULL) {
  least <- if (length(k) == 1) min(k + 2, 40) else 0
  count <- max(usual_components(nrow(x)), least)
  spaces <- unname(lapply(views, fit_space, x = x, count = count))
  first <- spaces[[1]]
  second <- spaces[[min(2, length(spaces))]]
  # Along a thin cloud chance alone leaves curved gaps, so only a varied space
  # `shows_curves`. Whitened ranks would open gaps beside tied values.
  varied <- function(space, shows_curves = TRUE) {
    c(space, varied = TRUE, shows_curves = shows_curves)
  }
  c(spaces, if (!has_few_components(first)) {
    list(
      varied(sphere_space(second)),
      varied(whiten_locally(first, from_whitened = FALSE)),
      varied(whiten_locally(second, from_whitened = TRUE), FALSE)
    )
  } else if (length(first$sd) > 1) {
    list(
      varied(stretch_space(first, count, 0.5)),
      varied(stretch_space(second, count, 1), FALSE)
    )
  })
}

# The same with every row at one distance from the centre.
sphere_space <- function(space) {
  space$axes$sphere <- TRUE
  space$floor <- space$floor / mean(rowSums(space$scores^2))
  space$scores <- on_sphere(space$scores)
  space
}

# Where one or two components dominate, the sphere pulls a cloud's ends apart.
invents_gaps <- function(space) {
  isTRUE(space$axes$sphere) && sum(space$sd^2)^2 < 4 * sum(space$sd^4)
}

# Neighbouring rows mostly share a cluster, so the steps between them show the
# spread within clusters. Making that equal in every direction stretches those
# in which clusters differ, and so gives better neighbours for the next round.
# A start `from_whitened` components can find a gap that is narrower than those
# steps, but makes more of noise.
whiten_locally <- function(space, from_whitened) {
  rows <- thin_rows(nrow(space$scores), method$whitening_rows)
  rows <- blur_scores(subtable(space$scores, rows), space$floor)
  by <- diag(space$sd^-from_whitened, ncol(rows))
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
