# Naming the first bad cell of a double matrix, whether dense or sparse.

refuse_cells <- function(x, arg) {
  refuse_values(
    x, is.na, "missing",
    "Drop those rows with {.fn na.omit}, or use {.fn dimclust}, which fills them
     in.", arg
  )
  refuse_extreme_cells(x, arg)
}

refuse_extreme_cells <- function(x, arg) {
  refuse_values(
    x, is.infinite, "infinite", "Drop those rows, or correct the values.", arg
  )
  refuse_values(
    x, function(values) abs(values) > largest_value, "huge",
    "Values must lie between -1e300 and 1e300.", arg
  )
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

gappy_columns <- function(x) {
  if (anyNA(x)) which(margin_gaps(x, of_columns = TRUE) > 0) else integer()
}

check_magnitude <- function(x, magnitude, arg) {
  if (!isTRUE(magnitude <= largest_value)) refuse_cells(x, arg)
  x
}

# Infinite if any value is missing.
largest_magnitude <- function(x) {
  .Call(C_largest_magnitude, stored_values(x))
}
