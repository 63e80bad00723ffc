# The one way from a user's table to a checked double matrix.
as_features <- function(x, arg = "x", min_rows = 2) {
  x <- as_unread_features(x, arg, min_rows)
  check_magnitude(x, largest_magnitude(x), arg)
}

# The same before any cell is read, for a caller that finds the ranges anyway.
as_unread_features <- function(x, arg, min_rows) {
  x <- as_double_matrix(as_table(x, arg), arg)
  check_shape(dim(x), arg, min_rows)
  x
}

# A plain matrix or a data frame, of whatever types.
as_table <- function(x, arg) {
  if (is.data.frame(x)) {
    return(x)
  }
  if (inherits(x, "Matrix")) {
    check_memory(
      prod(dim(x)), paste0("A dense copy of `", arg, "`"),
      "Use fewer rows or columns. {.fn dimclust}, {.fn reduce_pca}, and
       {.fn cocluster} by any method but blocks keep a table sparse."
    )
    return(Matrix::as.matrix(x))
  }
  if (!is_array_of_cells(x)) {
    refuse_argument(x, arg, "a numeric matrix, a data frame or a vector")
  }
  if (is.matrix(x)) {
    return(plain_matrix(x))
  }
  if (is.character(x) && length(x) == 1) {
    abort(c(
      "{.arg {arg}} must be a table, not the text {.val {x}}.",
      i = "If that is a file, read it first, as with {.fn read.csv}."
    ), "argument")
  }
  if (is.object(x)) {
    return(new_frame(list(V1 = x)))
  }
  matrix(x, dimnames = if (!is.null(names(x))) list(names(x), NULL))
}

# It makes no copy if there is nothing to strip.
plain_matrix <- function(x) {
  plain <- all(names(attributes(x)) %in% c("dim", "dimnames"))
  if (plain) x else matrix(x, nrow(x), ncol(x), dimnames = dimnames(x))
}

is_array_of_cells <- function(x) {
  is.atomic(x) && !is.null(x) && length(dim(x)) <= 2 && !inherits(x, "dist")
}

as_double_matrix <- function(x, arg) {
  if (is.matrix(x) && (is.numeric(x) || is.logical(x))) {
    if (!is.double(x)) storage.mode(x) <- "double"
    return(x)
  }
  columns <- x
  values <- if (is.list(x) && !is.matrix(x)) {
    .Call(C_bind_columns, x, .row_names_info(x, 2L))
  }
  if (is.null(values)) {
    columns <- table_columns(x)
    kinds <- vapply(columns, column_kind, "")
    if (any(kinds != "number")) refuse_columns(columns, kinds, arg)
    numbers <- lapply(columns, column_numbers)
    values <- .Call(C_bind_columns, numbers, nrow(x)) %||%
      abort("The columns of {.arg {arg}} differ in length.", "shape")
  }
  dimnames(values) <- list(row_labels(x), names(columns))
  values
}

# A list of vectors, with any matrix column split into its own columns.
table_columns <- function(x) {
  if (is.matrix(x)) {
    columns <- lapply(seq_len(ncol(x)), function(j) unname(x[, j]))
    return(stats::setNames(columns, colnames(x)))
  }
  columns <- as.list(x)
  nested <- lengths(lapply(columns, attr, "dim")) == 2
  if (!any(nested) && all(lengths(columns) == nrow(x))) {
    return(columns)
  }
  parts <- lapply(seq_along(columns), function(j) {
    column <- columns[[j]]
    if (length(dim(column)) != 2) {
      return(if (NROW(column) == length(column)) columns[j] else list(list()))
    }
    inner <- table_columns(column)
    suffix <- names(inner) %||% seq_along(inner)
    suffix <- if (length(inner) == 1) "" else sprintf(".%s", suffix)
    stats::setNames(inner, sprintf("%s%s", names(columns)[[j]], suffix))
  })
  unlist(parts, recursive = FALSE)
}

row_labels <- function(x) {
  if (is.matrix(x) || .row_names_info(x) > 0) rownames(x)
}

check_shape <- function(shape, arg, min_rows) {
  if (shape[[2]] == 0) abort("{.arg {arg}} has no columns.", "shape")
  if (shape[[1]] < min_rows) {
    abort(
      "{.arg {arg}} has {shape[[1]]} row{?s}, and needs at least {min_rows}.",
      "shape"
    )
  }
}

# The checks of `as_features()`, made in the pass that finds the means.
table_moments <- function(x, arg = "x", min_rows = 2) {
  x <- as_unread_features(x, arg, min_rows)
  columns <- describe_columns(x)
  check_magnitude(x, max(columns$max, -columns$min), arg)
  moments_of(x, columns)
}
