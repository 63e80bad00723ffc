# Up to `count` principal components, leaving out those with no variance. `sd`
# and `scores` are in units of the first component's standard deviation.
principal_axes <- function(x, count) {
  moments <- table_moments(x)
  refuse_constant_table(moments)
  gram <- smaller_gram(moments)
  products <- gram$products
  count <- min(count, nrow(products))
  eigen <- if (is_small_eigenproblem(nrow(products), count)) {
    direct_eigenpairs(products, count)
  } else {
    operator <- function(vectors) project(products, vectors)
    leading_eigenpairs(operator, nrow(products), count, tolerance = 1e-6)
  }
  real <- eigen$values > 1e-9 * eigen$values[[1]]
  lengths <- sqrt(eigen$values[real])
  vectors <- eigen$vectors[, real, drop = FALSE]
  axes <- list(
    center = moments$mean,
    rotation = orient_columns(column_axes(moments, gram, vectors, lengths)),
    sd = lengths / lengths[[1]], unit = gram$unit * lengths[[1]] / sqrt(nrow(x))
  )
  c(axes, list(scores = axis_scores(axes, x)))
}

axis_scores <- function(axes, x) {
  project(x, axes$rotation, axes$center, rep(1 / axes$unit, ncol(x)))
}
