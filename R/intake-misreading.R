# Signs that a reader turned a file into other numbers than it held.
warn_of_misreading <- function(original, intake) {
  regrouped <- intersect(readr_grouped(original), intake$names[intake$used])
  if (length(regrouped) > 0) {
    warn(c(
      "readr took the commas or points in {list_some(quote_names(regrouped))} to
       group digits, and dropped them.",
      i = "If they are decimal marks, these are not the file's numbers. Read it
           again with {.code locale = readr::locale(decimal_mark = )}."
    ), "misread")
  }
  if (has_row_for_names(intake$x)) {
    warn(c(
      "The column names of {.arg x} look like a row of its data.",
      i = "If the file has no header, read it with {.code header = FALSE}."
    ), "misread")
  }
}

readr_grouped <- function(table) {
  spec <- attr(table, "spec", exact = TRUE)
  if (inherits(spec, "col_spec")) {
    names(Filter(function(type) inherits(type, "collector_number"), spec$cols))
  }
}

# Wavelengths and years make numeric names too, but lie outside their columns.
has_row_for_names <- function(x) {
  leading <- seq_len(min(ncol(x), 50))
  names <- colnames(x)[leading]
  pattern <- "^X?(-?[0-9]+([.][0-9]+)?)([.]+[0-9]+)?$"
  if (length(names) < 3 || !all(grepl(pattern, names, useBytes = TRUE))) {
    return(FALSE)
  }
  values <- as.double(sub(pattern, "\\1", names))
  ends <- function(j) range(column_values(x, j), na.rm = TRUE)
  ranges <- vapply(leading, ends, numeric(2))
  inside <- values >= ranges[1, ] & values <= ranges[2, ]
  is.unsorted(values, strictly = TRUE) && mean(inside) >= 0.75
}
