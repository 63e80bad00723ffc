# A table is a double matrix or a dgCMatrix.

is_sparse <- function(x) {
  isS4(x) && inherits(x, "sparseMatrix")
}

stored_values <- function(x) {
  if (is_sparse(x)) x@x else x
}

# As the entry points take it.
table_parts <- function(x) {
  if (is_sparse(x)) list(x@Dim, x@p, x@i, x@x) else x
}
