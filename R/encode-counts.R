# A count view is the profile of counts. It scales each row to one `depth`, and
# takes the logs of the `variable` columns, each times its `factor`. A row's
# `length` is then made 1 if the view says so.

# Counts, and other tables of mostly zeros, stay sparse throughout.
count_views <- function(x, columns, forced) {
  view <- list(type = "counts", columns = columns)
  counts <- counts_in(view, x)
  view$depth <- usual_depth(counts)
  logs <- log_counts(counts, view)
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

# What the entry points need to take the logs of the `variable` columns of
# `counts`, once each row has the `view`'s depth; see src/columns/counts.h.
log_parts <- function(counts, view) {
  columns <- view$variable %||% seq_len(ncol(counts))
  list(
    table_parts(counts), columns, view$depth * reciprocal(row_depths(counts)),
    view$factor %||% rep(1, length(columns)), view$cap %||% Inf,
    isTRUE(view$length)
  )
}

log_counts <- function(counts, view = list(depth = usual_depth(counts))) {
  slots <- .Call(C_log_counts, log_parts(counts, view))
  counts@Dimnames <- list(
    rownames(counts), colnames(counts)[view$variable %||% TRUE]
  )
  with_slots(counts, slots)
}

is_count_view <- function(view) {
  identical(view$type, "counts")
}

counts_in <- function(view, x) {
  as_column_sparse(subtable(x, columns = view$columns))
}

# The encoded rows times `directions`, with no copy of a sparse table.
project_counts <- function(view, x, directions) {
  own <- seq_along(view$variable)
  product <- t(.Call(
    C_project_log_counts, log_parts(counts_in(view, x), view),
    t(subtable(directions, own))
  ))
  if (is.null(view$beside)) {
    return(product)
  }
  product +
    project(encode_columns(view$beside, x), directions[-own, , drop = FALSE])
}
