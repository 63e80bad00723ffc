least_value <- function(x) {
  min(describe_columns(x)$min, 0)
}

# A dgCMatrix, from any matrix.
as_column_sparse <- function(x) {
  loadNamespace("Matrix")
  if (identical(c(class(x)), "dgCMatrix")) {
    return(x)
  }
  for (class in c("CsparseMatrix", "generalMatrix", "dMatrix")) {
    x <- methods::as(x, class)
  }
  x
}

# Where a column's values stand among the stored ones.
column_cells <- function(x, column) {
  if (is_sparse(x)) {
    x@p[[column]] + seq_len(x@p[[column + 1]] - x@p[[column]])
  } else {
    (column - 1) * nrow(x) + seq_len(nrow(x))
  }
}

# The column of each stored value.
stored_columns <- function(x) {
  rep.int(seq_len(ncol(x)), diff(x@p))
}

# The same pattern with other values.
with_values <- function(x, values) {
  if (!is_sparse(x)) {
    return(values)
  }
  x@x <- values
  x
}

# `x` with the pattern and the values that an entry point gave.
with_slots <- function(x, slots, rows = nrow(x)) {
  x@Dim <- c(rows, length(slots$p) - 1L)
  x@p <- slots$p
  x@i <- slots$i
  x@factors <- list()
  with_values(x, slots$x)
}

# Puts `values` in the missing cells, column by column.
set_gaps <- function(x, values) {
  with_values(x, replace_gaps(stored_values(x), values))
}

# The number of missing cells in each row, or column.
margin_gaps <- function(x, of_columns = FALSE) {
  if (is_sparse(x)) {
    margin_sums(with_values(x, 0 + is.na(x@x)), of_columns)
  } else if (of_columns) {
    colSums(is.na(x))
  } else {
    rowSums(is.na(x))
  }
}

sparse_moments <- function(x) {
  columns <- describe_columns(x)
  # Products centre a sparse table afterwards, which loses a spread this small.
  columns$sd[columns$sd <= 1e-12 * abs(columns$mean)] <- 0
  moments_of(x, columns)
}

# `(x - center) %*% y`, or the same for the transposed table.
centered_times <- function(x, y, center, transposed = FALSE) {
  product <- times(x, y, transposed)
  if (transposed) {
    product - outer(center, colSums(y))
  } else {
    less_center(product, y, center)
  }
}

# A table's `product` with `y`, as it would be had the table been centred.
less_center <- function(product, y, center) {
  product - rep(colSums(y * center), each = nrow(product))
}

# `x %*% y`, or `t(x) %*% y`, as a plain matrix.
times <- function(x, y, transposed = FALSE) {
  if (is_sparse(x) || ncol(y) <= 16) {
    .Call(C_thin_product, table_parts(x), y, transposed)
  } else {
    project(x, y, of_columns = transposed)
  }
}

margin_sums <- function(x, of_columns = FALSE) {
  times(x, matrix(1, dim(x)[[2 - of_columns]]), of_columns)[, 1]
}

# The cross products of the centred columns, or rows.
sparse_gram <- function(x, center, of_columns) {
  check_square_memory(dim(x)[[1 + of_columns]])
  if (of_columns) {
    return(
      unname(as.matrix(Matrix::crossprod(x))) - nrow(x) * tcrossprod(center)
    )
  }
  along <- c(times(x, matrix(center)))
  unname(as.matrix(Matrix::tcrossprod(x))) -
    outer(along, along, "+") +
    sum(center^2)
}
