# LAPACK's time grows with the cube of the side, and it cannot be interrupted.
largest_direct_eigen <- 400

# The `count` largest `values` of a symmetric matrix of side `size`, and their
# `vectors`. `multiply()` takes vectors as rows; no value is below `lowest`.
leading_eigen <- function(multiply, size, count, lowest) {
  if (size <= max(largest_direct_eigen, 4 * count)) {
    return(direct_eigen(multiply(diag(size)), count))
  }
  # Spare vectors widen the gap that sets the speed of convergence.
  width <- count + max(8, count %/% 2)
  basis <- with_seed(1, matrix(stats::runif(width * size) - 0.5, width))
  kept <- seq_len(count)
  for (round in 1:20) {
    ritz <- ritz_pairs(multiply, basis)
    if (max(ritz$residuals[kept]) < 1e-5 * abs(ritz$values[[1]])) break
    basis <- chebyshev_filter(multiply, ritz, lowest)
  }
  list(values = ritz$values[kept], vectors = t(ritz$basis[kept, , drop = FALSE]))
}

direct_eigen <- function(symmetric, count) {
  eigen <- .Call(C_leading_eigen, symmetric, count, 0)
  list(values = eigen$values[seq_len(count)], vectors = eigen$vectors)
}

# The best estimates of eigenvectors that lie in the span of `basis`.
ritz_pairs <- function(multiply, basis) {
  basis <- t(qr.Q(qr(t(basis), LAPACK = TRUE)))
  image <- multiply(basis)
  eigen <- eigen(tcrossprod(basis, image), symmetric = TRUE)
  basis <- crossprod(eigen$vectors, basis)
  gap <- crossprod(eigen$vectors, image) - eigen$values * basis
  list(basis = basis, values = eigen$values, residuals = sqrt(rowSums(gap^2)))
}

# Applies a polynomial of the matrix that is small on the unwanted values, and
# grows as fast as any can above them.
chebyshev_filter <- function(multiply, ritz, lowest) {
  values <- ritz$values
  cut <- max(values[[length(values)]], lowest + 1e-9 * (values[[1]] - lowest))
  middle <- (cut + lowest) / 2
  mapped <- function(basis) (multiply(basis) - middle * basis) / (cut - middle)
  # Growth beyond about 1e8 would drown the lesser vectors in the first.
  growth <- acosh(max(1, (values[[1]] - middle) / (cut - middle)))
  before <- ritz$basis
  basis <- mapped(before)
  for (degree in seq_len(max(0, min(24, floor(18 / growth)) - 1))) {
    after <- 2 * mapped(basis) - before
    before <- basis
    basis <- after
  }
  basis
}
