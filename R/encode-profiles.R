# A profile view compares rows by their pattern over many `columns` of one unit.
# It takes out each row's level, and keeps the most variable columns.

most_variable <- function(spread, forced, count = method$variable_columns) {
  refuse_constant_table(list(sd = spread))
  best <- utils::head(order(-spread), count)
  which(spread > 0 & (forced | seq_along(spread) %in% best))
}

# The `count` most variable columns. Intensities go by their log above a
# `floor`, where noise takes over, which is given as a quantile of the positive
# cells.
level_view <- function(x, columns, forced, floor, count) {
  view <- list(type = "levels")
  x <- as.matrix(subtable(x, columns = columns))
  if (!is.na(floor)) {
    view$floor <- positive_quantile(x, floor)
    x <- log_above(x, view$floor)
  }
  spread <- describe_columns(x - rowMeans(x))$sd
  variable <- most_variable(spread, forced[columns], count)
  c(view, list(columns = columns[variable]))
}

positive_quantile <- function(x, share) {
  values <- x[thin_rows(length(x), 1e5)]
  if (any(values > 0)) {
    stats::quantile(values[values > 0], share, names = FALSE)
  } else {
    1
  }
}

log_above <- function(x, floor) {
  log(pmax(x, floor) / floor)
}

encode_levels <- function(view, x) {
  x <- as.matrix(subtable(x, columns = view$columns))
  if (!is.null(view$floor)) x <- log_above(x, view$floor)
  x <- x - rowMeans(x)
  x <- x / power_below(abs(range(x)))
  x * reciprocal(sqrt(rowSums(x^2)))
}
