# LAPACK's time grows with the cube of the side, and it cannot be interrupted.
is_small_eigenproblem <- function(order, count) {
  order <= max(400, 12 * count)
}

# The leading `count` `values` and `vectors` of a symmetric matrix.
direct_eigenpairs <- function(symmetric, count) {
  eigen <- .Call(C_leading_eigen, symmetric, count, 0)
  list(values = eigen$values[seq_len(count)], vectors = eigen$vectors)
}

# The leading `count` eigenpairs of a positive semidefinite operator, by block
# Lanczos with restarts. It finds every copy of a repeated value, as a table
# whose blocks do not touch has. RSpectra and irlba start from a single vector,
# and miss some of those copies.
leading_eigenpairs <- function(operator, order, count, tolerance = 1e-3,
                               max_steps = 100) {
  basis <- images <- matrix(0, order, 0)
  fresh <- matrix(stats::runif(order * count, -1, 1), order)
  for (step in seq_len(max_steps)) {
    fresh <- orthonormal_rest(fresh, basis)
    if (ncol(fresh) == 0) break
    basis <- cbind(basis, fresh)
    images <- cbind(images, operator(fresh))
    ritz <- eigen(project(basis, images, of_columns = TRUE), symmetric = TRUE)
    values <- ritz$values[seq_len(count)]
    leading <- ritz$vectors[, seq_len(count), drop = FALSE]
    vectors <- project(basis, leading)
    residuals <- project(images, leading) - vectors * rep(values, each = order)
    open <- sqrt(colSums(residuals^2)) > tolerance * abs(values[[1]])
    if (!any(open)) break
    fresh <- residuals[, open, drop = FALSE]
    if (ncol(basis) >= 4 * count + 8) {
      kept <- ritz$vectors[, seq_len(2 * count + 2)]
      basis <- project(basis, kept)
      images <- project(images, kept)
    }
  }
  list(values = pmax(values, 0), vectors = vectors)
}

# Orthonormal columns for what `x` adds to the span of `basis`. The second pass
# removes what rounding left in the first.
orthonormal_rest <- function(x, basis) {
  x <- x[, seq_len(min(ncol(x), nrow(x) - ncol(basis))), drop = FALSE]
  for (pass in seq_len(if (ncol(x) > 0) 2 else 0)) {
    if (ncol(basis) > 0 && ncol(x) > 0) {
      x <- x - project(basis, project(basis, x, of_columns = TRUE))
    }
    x <- orthonormal_columns(x)
  }
  x
}

# Cholesky's factor is much faster than QR on long columns, but it squares the
# condition number, so it declines columns that are nearly collinear.
orthonormal_columns <- function(x) {
  if (nrow(x) > 200 && ncol(x) > 4) {
    unit <- reciprocal(sqrt(colSums(x^2)))
    cosines <- gram(uncentered(x), unit)
    root <- suppressWarnings(chol(cosines, pivot = TRUE, tol = 1e-6))
    if (attr(root, "rank") == ncol(x)) {
      inverse <- backsolve(root, diag(ncol(x)))
      return(project(x, unit * inverse[order(attr(root, "pivot")), ]))
    }
  }
  factors <- qr(x)
  qr.Q(factors)[, seq_len(factors$rank), drop = FALSE]
}

# The leading `d` and `v` of `svd()`, for a matrix of the given `shape` that is
# known by its products: `multiply(y, transposed)`. Values that rounding cannot
# tell from 0 on the scale of `size` are left out.
leading_singular <- function(multiply, shape, count, size, ...) {
  wide <- shape[[1]] < shape[[2]]
  pairs <- leading_eigenpairs(
    function(y) multiply(multiply(y, wide), !wide),
    min(shape), min(count, shape), ...
  )
  kept <- sqrt(pairs$values) > 1e-7 * size
  d <- sqrt(pairs$values[kept])
  v <- pairs$vectors[, kept, drop = FALSE]
  if (wide && any(kept)) v <- multiply(v, TRUE) / rep(d, each = shape[[2]])
  list(d = d, v = matrix(v, shape[[2]], length(d)))
}
