# A column from SPSS or Stata, as haven reads it, becomes a factor if all its
# values have labels, and otherwise plain. Its own missing values are missing.
without_labels <- function(column) {
  if (!inherits(column, "haven_labelled")) {
    return(column)
  }
  values <- as.vector(unclass(column))
  range <- attr(column, "na_range")
  values[values %in% attr(column, "na_values")] <- NA
  if (length(range) == 2) {
    values[values >= range[[1]] & values <= range[[2]]] <- NA
  }
  labels <- attr(column, "labels", exact = TRUE)
  if (length(labels) > 0 && all(is.na(values) | values %in% labels)) {
    labels <- labels[!is.na(labels)]
    return(factor(values, labels, names(labels)))
  }
  values
}

# Spellings that differ only in case or spaces mean the same, and a blank means
# nothing.
level_keys <- function(text) {
  text <- iconv(enc2utf8(as.character(text)), "UTF-8", "UTF-8", sub = "byte")
  keys <- tolower(trimws(gsub("[\\s\u00a0]+", " ", text, perl = TRUE)))
  replace(keys, keys %in% "", NA)
}

# The first spelling of each value that occurs, in an order that depends on
# neither the rows' order nor the locale.
levels_of <- function(column) {
  values <- unique(column)
  if (is.character(values)) {
    values <- values[order(level_keys(values), method = "radix")]
  } else {
    values <- sort(values)
  }
  keys <- level_keys(values)
  as.character(values)[!is.na(keys) & !duplicated(keys)]
}

# A matrix of the `columns` of `table`, with each level as its number.
code_columns <- function(columns, levels, table, arg) {
  coded <- lapply(columns, without_labels)
  leveled <- which(lengths(levels) > 0)
  unseen <- character()
  for (j in leveled) {
    values <- unique(coded[[j]])
    keys <- level_keys(values)
    codes <- match(keys, level_keys(levels[[j]]))
    new <- encodeString(as.character(values[is.na(codes) & !is.na(keys)]))
    if (length(new) > 0) {
      name <- fill_names(names(columns), length(columns))[[j]]
      unseen <- c(unseen, label_columns(name, list_some(new, 3)))
    }
    coded[[j]] <- codes[match(coded[[j]], values)]
  }
  if (length(unseen) > 0) {
    inform(
      "Read as missing, since the fit never saw them: {list_some(unseen)}.",
      "intake"
    )
  }
  values <- as_gappy_matrix(new_frame(coded), arg)
  dimnames(values) <- list(row_labels(table), names(columns))
  values
}

# Like `as_sparse_features()`, but missing cells may stay.
as_gappy_matrix <- function(x, arg) {
  if (!is_sparse(x)) x <- as_double_matrix(as_table(x, arg), arg)
  if (largest_magnitude(x) > largest_value) refuse_extreme_cells(x, arg)
  x
}

usable_kinds <- c("number", "count", "intensity", "flag", "ordinal", "category")

leveled_kinds <- c("flag", "ordinal", "category")
