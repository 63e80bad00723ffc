# Like `as_features()`, but a sparse Matrix stays sparse, stored by column.
as_sparse_features <- function(x, arg = "x", min_rows = 2) {
  if (!is_sparse(x)) {
    return(as_features(x, arg, min_rows))
  }
  for (class in c("CsparseMatrix", "generalMatrix", "dMatrix")) {
    x <- methods::as(x, class)
  }
  check_shape(dim(x), arg, min_rows)
  if (!isTRUE(max(-min(x@x, 0), x@x) <= largest_value)) refuse_cells(x, arg)
  x
}

as_new_sparse_rows <- function(x, inputs, arg = "newdata") {
  if (!is_sparse(x)) {
    return(as_new_rows(x, inputs, arg))
  }
  all <- seq_len(inputs$count)
  positions <- locate_inputs(colnames(x), ncol(x), inputs, all, arg)
  as_sparse_features(x[, positions, drop = FALSE], arg, min_rows = 1)
}

is_sparse <- function(x) {
  isS4(x) && inherits(x, "sparseMatrix")
}

# The rest of this file takes a checked table, whether dense or sparse.
stored_values <- function(x) {
  if (is_sparse(x)) x@x else x
}

least_value <- function(x) {
  min(if (is_sparse(x)) x@x else describe_columns(x)$min, 0)
}
