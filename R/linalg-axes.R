# Up to `count` principal components, leaving out those with no variance. `sd`,
# `scores` and the `total` variance are in units of the first component's
# standard deviation.
principal_axes <- function(x, count) {
  moments <- column_moments(x)
  refuse_constant_table(moments)
  # Further steps would only sort out the components of the noise.
  components <- principal_components(
    moments, count, quick_eigenpairs,
    tolerance = 1e-3, max_steps = 6
  )
  lengths <- components$lengths
  unit <- lengths[[1]] / sqrt(nrow(x))
  axes <- list(
    center = moments$mean, rotation = components$rotation,
    sd = lengths / lengths[[1]], unit = unit,
    total = sum((moments$sd / unit)^2) * (1 - 1 / nrow(x))
  )
  c(axes, list(scores = axis_scores(axes, x)))
}

axis_scores <- function(axes, x) {
  if (is_sparse(x)) {
    return(centered_times(x, axes$rotation / axes$unit, axes$center))
  }
  project(x, axes$rotation, axes$center, rep(1 / axes$unit, ncol(x)))
}

# Directions with no variance are left at zero.
symmetric_power <- function(symmetric, power) {
  pairs <- eigen(symmetric, symmetric = TRUE)
  real <- pairs$values > 1e-10 * pairs$values[[1]]
  vectors <- pairs$vectors[, real, drop = FALSE]
  vectors %*% (t(vectors) * pairs$values[real]^power)
}
