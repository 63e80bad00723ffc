# How far a new row may lie from the fitted rows and still get a cluster. `x` is
# complete, and has these `scores`. No fitted row is beyond these limits.
fit_limits <- function(x, scores, cluster, kind, rows) {
  centers <- cluster_means(scores, cluster)
  away <- distance_to_center(scores, centers, cluster)
  # A small cluster's own rows understate how far its others may lie.
  farthest <- vapply(split(away, cluster), max, 0, USE.NAMES = FALSE)
  radius <- pmax(farthest, stats::quantile(away, 0.9, names = FALSE))
  limits <- list(centers = centers, radius = method$far_radius * radius + 1e-6)
  by_pattern <- is_sparse(x) && is_profile_table(x, kind)
  if (by_pattern || any(kind %in% c("count", "intensity"))) {
    return(limits)
  }
  measured <- !kind %in% leveled_kinds
  halves <- split(rows, seq_along(rows) %% 2)
  one <- subtable(x, halves[[1]])
  other <- subtable(x, halves[[length(halves)]])
  by_one <- column_limits(one, seq_len(nrow(one)), measured)
  by_chance <- count_outside(by_one, other)$rows
  tolerated <- stats::quantile(by_chance, 0.99, type = 1, names = FALSE)
  c(limits, column_limits(x, rows, measured), list(tolerated = tolerated))
}

distance_to_center <- function(scores, centers, cluster) {
  sqrt(rowSums((scores - centers[cluster, , drop = FALSE])^2))
}

# Each column's range, widened by half, or by three times its outer tenth if it
# has a long tail.
column_limits <- function(x, rows, measured) {
  ends <- describe_columns(x)
  tenths <- inner_ends(as.matrix(subtable(x, rows)), ceiling(length(rows) / 10))
  half <- (ends$max - ends$min) / 2
  below <- pmax(half, 3 * (tenths$low - ends$min))
  above <- pmax(half, 3 * (ends$max - tenths$high))
  list(
    low = ifelse(measured, ends$min - below, -Inf),
    high = ifelse(measured, ends$max + above, Inf)
  )
}

# The number of cells beyond the limits in each of the `rows` and `columns`.
count_outside <- function(limits, x) {
  counts <- list(rows = numeric(nrow(x)), columns = numeric(ncol(x)))
  if (is.null(limits$low)) {
    return(counts)
  }
  ends <- describe_columns(x)
  for (j in which(ends$min < limits$low | ends$max > limits$high)) {
    values <- column_values(x, j)
    outside <- which(values < limits$low[[j]] | values > limits$high[[j]])
    counts$rows[outside] <- counts$rows[outside] + 1
    counts$columns[[j]] <- length(outside)
  }
  counts
}

# Whether each row whose `memberships()` were `found` is beyond the limits.
is_far <- function(limits, found) {
  cluster <- found$cluster
  away <- distance_to_center(found$scores, limits$centers, cluster)
  outside <- count_outside(limits, found$complete)$rows
  far <- away > limits$radius[cluster] | outside > (limits$tolerated %||% 0)
  far & !is.na(cluster)
}

# The columns that are most to blame for the far rows `x`, worst first.
columns_to_blame <- function(model, x, cluster) {
  limits <- model$limits
  x <- fill_gaps(model$donors, x)
  blame <- count_outside(limits, x)$columns
  if (all(blame == 0)) {
    space <- model$levels[[1]]$space
    rows <- seq_len(min(nrow(x), 100))
    centers <- limits$centers[cluster[rows], , drop = FALSE]
    offsets <- embed_rows(space, subtable(x, rows)) - centers
    entries <- rowSums(project(space$axes$rotation, t(offsets))^2)
    worst <- order(-entries)[seq_len(sum(entries >= max(entries) / 2))]
    blame[rev(entry_columns(space$view)[worst])] <- rev(entries[worst])
  }
  order(-blame)[seq_len(sum(blame > 0))]
}
