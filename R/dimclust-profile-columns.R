# The columns that can describe a fit's clusters, as a typed table: a matrix `x`
# with levels as numbers, and each column's `name`, `kind`, `levels` and `role`.

is_from_dist <- function(fit) {
  isTRUE(fit$settings$from_dist)
}

# Coordinates that stand in for distances mean nothing to the reader.
used_table <- function(fit) {
  if (is_from_dist(fit)) {
    return(NULL)
  }
  features <- fit$features
  list(
    x = fit$data, name = features$feature[fit$used], kind = fit$schema$kind,
    levels = fit$schema$levels,
    role = ifelse(features$kept[fit$used], "kept", "dropped")
  )
}

aside_table <- function(fit) {
  labels <- fit$features$feature[fit$features$kind == "label"]
  names <- names(fit$aside)
  typed <- Map(type_aside, fit$aside, names, names %in% labels)
  readable <- !vapply(typed, is.null, TRUE)
  if (!any(readable)) {
    return(NULL)
  }
  typed <- unname(typed[readable])
  list(
    x = do.call(cbind, lapply(typed, `[[`, "values")), name = names[readable],
    kind = vapply(typed, `[[`, "", "kind"),
    levels = lapply(typed, `[[`, "levels"), role = rep("aside", length(typed))
  )
}

# One column's `values`, `kind` and `levels`, or `NULL` if it cannot be read.
type_aside <- function(column, name, is_label = FALSE) {
  type <- type_column(column, name, if (is_label) "category" else NA)
  if (type$kind %in% leveled_kinds) {
    values <- unique(column)
    codes <- match(level_keys(values), level_keys(type$levels))
    return(c(type, list(values = as.double(codes[match(column, values)]))))
  }
  values <- if (is.na(type$kind)) {
    as.double(column_numbers(column))
  } else if (type$kind == "date") {
    as_days(column)
  }
  values[!is.finite(values)] <- NA
  if (all(is.na(values))) {
    return(NULL)
  }
  if (is.na(type$kind)) {
    type$kind <- if (has_two_values(matrix(values), 1)) "flag" else "number"
  }
  c(type, list(values = values))
}

# Text is read only if exactly one order of day, month and year fits all of it.
as_days <- function(column) {
  if (inherits(column, c("Date", "POSIXt"))) {
    return(as.double(as.Date(column)))
  }
  text <- unique(as.character(column))
  text <- text[grepl("[0-9]{4}", text, useBytes = TRUE)]
  dashed <- gsub("[/.]", "-", text, useBytes = TRUE)
  year_first <- all(grepl("^[0-9]{4}", text, useBytes = TRUE))
  formats <- if (year_first) "%Y-%m-%d" else c("%d-%m-%Y", "%m-%d-%Y")
  readings <- lapply(formats, function(format) as.Date(dashed, format))
  readings <- unique(Filter(Negate(anyNA), readings))
  if (length(readings) == 1) as.double(readings[[1]])[match(column, text)]
}

# Some `columns` of a typed table, as people read them.
restore_columns <- function(table, columns = seq_along(table$name)) {
  values <- table_columns(as.matrix(subtable(table$x, columns = columns)))
  restored <- Map(restore_column, values, table$kind[columns],
                  table$levels[columns])
  stats::setNames(restored, table$name[columns])
}

restore_column <- function(values, kind, levels) {
  if (length(levels) > 0) {
    factor(values, seq_along(levels), levels, ordered = kind == "ordinal")
  } else if (kind == "date") {
    as.Date(values, origin = "1970-01-01")
  } else {
    values
  }
}
