# A profile view compares rows by their pattern over many `columns` of one unit.
# It takes out each row's depth or level, and keeps the `variable` columns, each
# times its `factor`. A row's `length` is then made 1 if the view says so.

# Counts, and other tables of mostly zeros, stay sparse throughout.
count_views <- function(x, columns, forced) {
  counts <- as_column_sparse(subtable(x, columns = columns))
  view <- list(type = "counts", columns = columns, depth = usual_depth(counts))
  logs <- log_counts(counts, view$depth)
  moments <- sparse_moments(logs)
  seen <- diff(counts@p)
  often_seen <- seen > min(2, max(seen) - 1)
  variable <- most_variable(moments$sd * often_seen, forced[columns])
  view$variable <- variable
  rarity <- log(1 + nrow(x) / pmax(seen[variable], 1))
  with_factor <- function(factor, ...) c(view, list(factor = factor, ...))
  list(
    log = with_factor(rep(1, length(variable)), length = FALSE),
    rarity = with_factor(rarity, length = TRUE),
    scaled = with_factor(1 / moments$sd[variable], length = FALSE, cap = 10)
  )
}

row_depths <- function(counts) {
  if (is_sparse(counts)) {
    .Call(C_row_depths, table_parts(counts))
  } else {
    margin_sums(abs(counts))
  }
}

# The usual total, in units of the least amounts that are recorded. So shares
# give what the counts behind them would.
usual_depth <- function(counts) {
  depth <- row_depths(counts)
  if (!any(depth > 0)) {
    return(1)
  }
  amounts <- abs(counts@x[thin_rows(length(counts@x), 1e5)])
  stats::median(depth[depth > 0]) / positive_quantile(amounts, 0.05)
}

# The logs of some `columns`, once each row's depth is the `usual` one. See
# src/columns/counts.h for the rest.
log_counts <- function(counts, usual, columns = seq_len(ncol(counts)),
                       factor = rep(1, length(columns)), cap = Inf,
                       to_unit = FALSE) {
  slots <- .Call(
    C_log_counts, table_parts(counts), columns,
    usual * reciprocal(row_depths(counts)), factor, cap, to_unit
  )
  counts@Dimnames <- list(rownames(counts), colnames(counts)[columns])
  with_slots(counts, slots)
}

most_variable <- function(spread, forced, count = method$variable_columns) {
  refuse_constant_table(list(sd = spread))
  best <- utils::head(order(-spread), count)
  which(spread > 0 & (forced | seq_along(spread) %in% best))
}

encode_counts <- function(view, x) {
  counts <- as_column_sparse(subtable(x, columns = view$columns))
  log_counts(
    counts, view$depth, view$variable, view$factor, view$cap %||% Inf,
    view$length
  )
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
