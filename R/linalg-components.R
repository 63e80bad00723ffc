most_components <- function(moments) {
  min(moments$count - 1, ncol(moments$x))
}

# The `rotation` to `dims` principal components, and the `lengths` of their
# scores, from the cross products of the columns or of the rows, whichever are
# fewer. `solve` gives the leading eigenpairs of those. A large sparse table
# goes to `sparse_components()`, with the other arguments.
principal_components <- function(moments, dims, solve = exact_eigenpairs, ...) {
  x <- moments$x
  by_products <- is_sparse(x) &&
    !is_small_eigenproblem(min(dim(x)), dims %||% Inf)
  # Dense products are many times faster for each cell, so they win on a sample
  # that is not very sparse.
  if (is_sparse(x) && prod(dim(x)) <= min(2^22, 10 * length(x@x))) {
    x <- moments$x <- unname(as.matrix(x))
  }
  if (by_products) {
    return(sparse_components(moments, dims, ...))
  }
  # This keeps the products finite.
  unit <- power_below(moments$sd)
  factor <- rep(1 / unit, ncol(x))
  tall <- nrow(x) >= ncol(x)
  products <- if (is_sparse(x)) {
    sparse_gram(x / unit, moments$mean / unit, of_columns = tall)
  } else {
    gram(moments, factor, of_columns = tall)
  }
  pairs <- solve(products, dims, most_components(moments))
  lengths <- sqrt(abs(pairs$values))
  rotation <- pairs$vectors
  if (!tall) {
    inverse <- reciprocal(lengths[seq_len(ncol(rotation))])
    rotation <- scale_columns(rotation, inverse)
    rotation <- if (is_sparse(x)) {
      centered_times(x, rotation / unit, moments$shift, transposed = TRUE)
    } else {
      project(x, rotation, moments$shift, factor, of_columns = TRUE)
    }
  }
  list(lengths = lengths * unit, rotation = orient_columns(rotation))
}

# Every value, and `count` vectors: by default, those of the values that are at
# least the mean of the first `rank`.
exact_eigenpairs <- function(products, count, rank) {
  mean_value <- sum(diag(products)) / rank
  .Call(C_leading_eigen, products, count, mean_value * (1 - 1e-10))
}

# Up to `count` pairs, less those with no variance.
quick_eigenpairs <- function(products, count, rank) {
  count <- min(count, nrow(products))
  pairs <- if (is_small_eigenproblem(nrow(products), count)) {
    direct_eigenpairs(products, count)
  } else {
    operator <- function(vectors) project(products, vectors)
    leading_eigenpairs(operator, nrow(products), count, tolerance = 1e-5)
  }
  real <- pairs$values > 1e-9 * pairs$values[[1]]
  list(
    values = pairs$values[real], vectors = pairs$vectors[, real, drop = FALSE]
  )
}

# Cross products square the ratio of sizes, and eight digits should be left.
is_resolved <- function(components, dims) {
  lengths <- components$lengths
  isTRUE(lengths[dims] > 1e-4 * lengths[1])
}

svd_components <- function(moments, dims) {
  decomposition <- svd(centered_rows(moments), nu = 0, nv = dims)
  list(lengths = decomposition$d, rotation = orient_columns(decomposition$v))
}

# Makes each column's largest value positive.
orient_columns <- function(x) {
  .Call(C_orient_columns, x)
}

column_moments <- function(x) {
  if (is_sparse(x)) sparse_moments(x) else moments_of(x)
}

# The table is known only by its products, so that it is never centred.
sparse_components <- function(moments, dims, tolerance = 1e-10,
                              max_steps = 1000) {
  unit <- power_below(moments$sd)
  multiply <- function(y, transposed) {
    centered_times(moments$x, y / unit, moments$mean, transposed)
  }
  size <- sqrt(sum((moments$sd / unit)^2) * moments$count)
  found <- with_seed(1, leading_singular(
    multiply, dim(moments$x), dims, size,
    tolerance = tolerance, max_steps = max_steps
  ))
  list(lengths = found$d * unit, rotation = orient_columns(found$v))
}
