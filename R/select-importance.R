# The share of each column's variance that lies between the clusters of some
# `rows`, once the column is scaled. For a category, that is over all its
# levels.
column_importance <- function(x, rows, kind, selection, cluster) {
  importance <- numeric(ncol(x))
  counts <- selection$profile
  if (length(counts) > 0) {
    table <- as_column_sparse(set_gaps(subtable(x, rows, counts), 0))
    importance[counts] <- explained_share(log_counts(table), cluster, counts)
  }
  # The selection's scaler saves sorting the same rows again.
  scaler <- if (identical(rows, selection$rows)) selection$scaler
  others <- setdiff(seq_len(ncol(x)), counts)
  for (block in column_blocks(others, length(rows))) {
    part <- as.matrix(subtable(x, rows, block))
    entries <- list_entries(part, kind[block])
    values <- entry_values(entries, part)
    own <- if (is.null(scaler) || anyNA(values)) {
      fit_scaler(with_seed(1, draw_into_gaps(values)))
    } else {
      scaler_of(scaler, which(scaler$source %in% block))
    }
    scaled <- with_means_in_gaps(apply_scaler(own, values))
    importance[block] <- explained_share(scaled, cluster, entries$columns)
  }
  importance
}

explained_share <- function(x, cluster, source) {
  moments <- column_moments(x)
  cluster <- renumber(cluster)
  sizes <- tabulate(cluster)
  member <- diag(1 / sqrt(sizes), length(sizes))[cluster, , drop = FALSE]
  between <- rowSums(centered_times(x, member, moments$mean, TRUE)^2)
  total <- moments$sd^2 * (nrow(x) - 1)
  c(rowsum(between, source) * reciprocal(rowsum(total, source)))
}
