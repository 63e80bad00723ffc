# `min`, `max`, `mean`, `sd` and the `remainder` that rounding left out of the
# mean.
describe_columns <- function(x) {
  .Call(C_describe_columns, table_parts(x))
}

reciprocal <- function(x) {
  inverse <- 1 / x
  inverse[x == 0] <- 0
  inverse
}

# The first two moments of a checked table: its `count` of rows, each column's
# `mean` and `sd`, and a matrix `x` that, less `shift`, has the same cross
# products as the centred table.
moments_of <- function(x, columns = describe_columns(x)) {
  list(
    x = x, shift = columns$mean, count = nrow(x), mean = columns$mean,
    remainder = columns$remainder, sd = columns$sd
  )
}

# Moments for the cross products of `x` as it stands.
uncentered <- function(x) {
  list(x = x, shift = numeric(ncol(x)))
}

# Multiplying the centred columns by this gives each length 1, or 0 if constant.
unit_factor <- function(moments) {
  reciprocal(moments$sd) / sqrt(max(moments$count - 1, 1))
}

centered_rows <- function(moments) {
  .Call(C_rescale_columns, moments$x, moments$shift, rep(1, ncol(moments$x)))
}

# Cross products of the centred columns, or rows, with columns times `factor`.
gram <- function(moments, factor, of_columns = TRUE) {
  check_square_memory(dim(moments$x)[[if (of_columns) 2 else 1]])
  .Call(C_gram, moments$x, moments$shift, factor, of_columns)
}

# `crossprod(x)` or `tcrossprod(x)`, at the kernel's speed with any BLAS.
cross_products <- function(x, of_columns = TRUE) {
  gram(uncentered(x), rep(1, ncol(x)), of_columns)
}

# The matrix, LAPACK's copy of it, and its eigenvectors.
check_square_memory <- function(side) {
  check_memory(
    3 * side^2, paste("Factorising a matrix of side", format_count(side)),
    "Use fewer rows or fewer columns: the smaller number sets the size."
  )
}

# `(x - shift) %*% directions`, with columns times `factor`; or the same for the
# transposed table.
project <- function(x, directions, shift = numeric(ncol(x)),
                    factor = rep(1, ncol(x)), of_columns = FALSE) {
  .Call(C_project, x, shift, factor, directions, of_columns)
}

refuse_constant_table <- function(moments) {
  if (all(moments$sd == 0)) {
    abort("Every column of {.arg x} is constant.", "constant")
  }
}

power_below <- function(values) {
  largest <- max(values, 0)
  if (largest > 0) 2^floor(log2(largest)) else 1
}

unit_columns <- function(x) {
  columns <- describe_columns(x)
  .Call(C_rescale_columns, x, columns$mean, columns$sd * sqrt(nrow(x) - 1))
}
