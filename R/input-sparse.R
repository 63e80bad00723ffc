# Like `as_features()`, but a sparse Matrix stays sparse, stored by column.
as_sparse_features <- function(x, arg = "x", min_rows = 2) {
  if (!is_sparse(x)) {
    return(as_features(x, arg, min_rows))
  }
  x <- as_column_sparse(x)
  check_shape(dim(x), arg, min_rows)
  check_magnitude(x, largest_magnitude(x), arg)
}

as_new_sparse_rows <- function(x, inputs, arg = "newdata") {
  if (!is_sparse(x)) {
    return(as_new_rows(x, inputs, arg))
  }
  all <- seq_len(inputs$count)
  positions <- locate_inputs(colnames(x), ncol(x), inputs, all, arg)
  as_sparse_features(x[, positions, drop = FALSE], arg, min_rows = 1)
}
