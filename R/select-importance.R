# The share of each column's variance that lies between the clusters, once the
# column is scaled. For a category, that is over all its levels. A `scaler` that
# was fitted to these same rows saves sorting them again.
column_importance <- function(x, kind, counts, cluster, scaler = NULL) {
  importance <- numeric(ncol(x))
  if (length(counts) > 0) {
    table <- as_column_sparse(set_gaps(subtable(x, columns = counts), 0))
    logs <- log_counts(table, usual_depth(table))
    variance <- split_variance(logs, cluster)
    importance[counts] <- variance$between * reciprocal(variance$total)
  }
  others <- setdiff(seq_len(ncol(x)), counts)
  if (length(others) > 0) {
    entries <- list_entries(x, kind, others)
    values <- entry_values(entries, x)
    if (is.null(scaler) || anyNA(values)) {
      scaler <- fit_scaler(with_seed(1, draw_into_gaps(values)))
    }
    blocks <- column_blocks(seq_len(ncol(values)), nrow(values))
    variance <- bind_blocks(lapply(blocks, function(block) {
      scaled <- apply_scaler(scaler_of(scaler, block), values, block)
      split_variance(with_means_in_gaps(scaled), cluster)
    }))
    sums <- lapply(variance, rowsum, entries$columns)
    importance[others] <- sums$between * reciprocal(sums$total)
  }
  importance
}

# Each column's `total` sum of squares, and the part `between` the clusters.
split_variance <- function(x, cluster) {
  moments <- column_moments(x)
  cluster <- renumber(cluster)
  sizes <- tabulate(cluster)
  member <- diag(1 / sqrt(sizes), length(sizes))[cluster, , drop = FALSE]
  list(
    between = rowSums(centered_times(x, member, moments$mean, TRUE)^2),
    total = moments$sd^2 * (nrow(x) - 1)
  )
}
