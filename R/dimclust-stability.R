check_resamples <- function(resamples) {
  if (!is.null(resamples)) check_count(resamples, "resamples", least = 0)
}

# The Jaccard overlaps, with a row for each cluster and a column for each refit
# that succeeded. With no number of `resamples`, it refits until they settle.
refit_overlaps <- function(fit, resamples) {
  if (isTRUE(resamples == 0) || fit$k == 1) {
    return(matrix(0, fit$k, 0))
  }
  rows <- rows_of_each(fit$cluster, searched_rows(fit))
  x <- adjusted_rows(fit, rows)
  refit <- function(count) {
    map_tasks(
      seq_len(count), overlap_after_refit, "Resampling",
      x = x, cluster = fit$cluster[rows], schema = fit$schema,
      settings = utils::modifyList(fit$settings, list(k = fit$k))
    )
  }
  found <- with_seed(fit$seed, {
    if (is.null(resamples)) until_settled(refit, fit$k) else refit(resamples)
  })
  report_failures(found, paste("sample", seq_along(found)), "refit")
  bind_overlaps(found, fit$k)
}

until_settled <- function(refit, k) {
  found <- list()
  while (length(found) < method$most_refits) {
    found <- c(found, refit(method$refits_at_once))
    overlaps <- bind_overlaps(found, k)
    errors <- apply(overlaps, 1, stats::sd) / sqrt(ncol(overlaps))
    if (isTRUE(all(errors <= method$stability_error))) break
  }
  found
}

bind_overlaps <- function(found, k) {
  matrix(as.double(unlist(found[!has_failed(found)])), nrow = k)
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
