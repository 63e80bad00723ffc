# The columns that take no part in the fit but can describe its clusters, as a
# named list: labels, dates, excluded columns, and Bioconductor's annotations of
# the samples. Identifiers and free text are never kept.
aside_columns <- function(table, kind, names, annotations) {
  wanted <- which(kind %in% c("label", "date", "excluded"))
  columns <- if (is.data.frame(table)) {
    table_columns(table)[wanted]
  } else if (length(wanted) > 0) {
    table_columns(as.matrix(subtable(table, columns = wanted)))
  }
  columns <- c(stats::setNames(as.list(columns), names[wanted]), annotations)
  columns <- lapply(columns, without_labels)
  columns[as.logical(Map(describes_rows, columns, names(columns)))]
}

describes_rows <- function(column, name) {
  kind <- type_column(column, name, NA)$kind
  if (is.na(kind)) {
    values <- matrix(column_numbers(column))
    kind <- find_labels(values, name, TRUE, FALSE, NULL)
  }
  kind %in% c(NA, "label", "date", usable_kinds)
}

sample_annotations <- function(x) {
  if (isS4(x) && methods::is(x, "SummarizedExperiment")) {
    as.list(SummarizedExperiment::colData(x))
  } else if (isS4(x) && methods::is(x, "ExpressionSet")) {
    as.list(Biobase::pData(x))
  }
}
