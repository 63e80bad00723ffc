# Like `as_features()`, but a sparse Matrix stays sparse, stored by column.
as_sparse_features <- function(x, arg = "x", min_rows = 2) {
  if (!is_sparse(x)) {
    return(as_features(x, arg, min_rows))
  }
  for (class in c("CsparseMatrix", "generalMatrix", "dMatrix")) {
    x <- methods::as(x, class)
  }
  check_shape(dim(x), arg, min_rows)
  if (!isTRUE(max(-min(x@x, 0), x@x) <= largest_value)) refuse_stored(x, arg)
  x
}

refuse_stored <- function(x, arg) {
  refuse_values(x, is.na, "missing", "Drop those rows, or fill them in.", arg)
  refuse_values(
    x, is.infinite, "infinite", "Drop those rows, or correct the values.", arg
  )
  refuse_values(
    x, function(values) abs(values) > largest_value, "huge",
    "Values must lie between -1e300 and 1e300.", arg
  )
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

# The `row` and `col` of the cells that pass `test`, which 0 must fail.
find_cells <- function(x, test) {
  found <- which(test(stored_values(x))) - 1L
  if (is_sparse(x)) {
    list(row = x@i[found + 1L] + 1L, col = findInterval(found, x@p))
  } else {
    list(row = found %% nrow(x) + 1L, col = found %/% nrow(x) + 1L)
  }
}

refuse_values <- function(x, test, kind, advice, arg) {
  cells <- find_cells(x, test)
  if (length(cells$row) == 0) {
    return(invisible())
  }
  first <- lapply(cells, `[[`, which.min(cells$row))
  first$col <- describe_column(as.matrix(x[0, , drop = FALSE]), first$col)
  abort(c(
    "{.arg {arg}} has {count_of(length(cells$row), paste(kind, 'value'))}, the
     first in row {first$row} of {first$col}.",
    i = advice
  ), kind)
}
