# A refit costs nearly as much as the fit, unless the fit spent most of its time
# on other numbers of clusters. In a wide table it goes on the columns.
check_resamples <- function(resamples, fit) {
  if (!is.null(resamples)) {
    return(check_count(resamples, "resamples", least = 0))
  }
  searched <- is.null(fit$settings$k) && ncol(fit$data) < method$wide_columns
  if (searched) 6L else 3L
}

# The Jaccard overlaps, with a row for each cluster and a column for each refit
# that succeeded.
refit_overlaps <- function(fit, resamples) {
  if (resamples == 0 || fit$k == 1) {
    return(matrix(0, fit$k, 0))
  }
  rows <- rows_of_each(fit$cluster, searched_rows(fit))
  overlaps <- with_seed(fit$seed, map_tasks(
    seq_len(resamples), overlap_after_refit, "Resampling",
    x = adjusted_rows(fit, rows), cluster = fit$cluster[rows],
    schema = fit$schema,
    settings = utils::modifyList(fit$settings, list(k = fit$k))
  ))
  report_failures(overlaps, paste("sample", seq_len(resamples)), "refit")
  matrix(as.double(unlist(overlaps[!has_failed(overlaps)])), nrow = fit$k)
}

overlap_after_refit <- function(number, x, cluster, schema, settings) {
  rows <- sample.int(nrow(x), ceiling(0.8 * nrow(x)))
  model <- fit_chain(x[rows, , drop = FALSE], schema, settings)$model
  again <- assign_clusters(model, subtable(x, columns = model$needed))$cluster
  shared <- count_levels(again, model$k, cluster, settings$k)
  either <- outer(tabulate(cluster, settings$k), colSums(shared), "+") - shared
  apply(shared / either, 1, max)
}

describe_stability <- function(stability) {
  verdicts <- c("unstable", "fairly stable", "stable")
  verdict <- verdicts[findInterval(round(stability, 2), c(0.6, 0.85)) + 1]
  ifelse(is.na(stability), "", sprintf("%s (%.2f)", verdict, stability))
}

explain_stability <- function(refits) {
  if (refits > 0) {
    paste0(
      "Stability is a cluster's mean overlap, from 0 to 1, with its best ",
      "match in ", count_of(refits, "refit"), " to a random 80% of the rows."
    )
  }
}
