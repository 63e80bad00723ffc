#' Compare numbers of clusters
#'
#' Fits [cluster_mixture()] for each `k`, on the numbers as you give them and at
#' most 1,000 sampled rows. This is how [dimclust()] chooses `k`.
#'
#' The choice is the best `score`: the log likelihood for each row, less BIC's
#' penalty, less `(k - 1) * leak / 20` for each component. Curved clusters
#' win if most of the Gaussians touch another. The choice is 1 unless, for some
#' `k`, the table clusters more tightly by 5 standard deviations than 19 single
#' Gaussians with the same rank correlations.
#'
#' A `k` above the number of distinct rows is skipped. The fits run on the
#' [future::plan()] that you have set, if any, with the same results under every
#' plan. One that fails is left out with a warning.
#'
#' @inheritParams scale_minmax
#' @param k The numbers of clusters to try. By default 1 to 15, but no more than
#'   one for each 5 rows.
#' @return A data frame with a row for each `k`: `score`, `leak`, the mean
#'   `silhouette` width on the components, `evidence` (those standard
#'   deviations), `curved`, and `chosen`, which is true in one row.
#' @export
#' @examples
#' set.seed(1)
#' scan <- scan_k(scale_minmax(paper_data("wine")[1:13]), k = 1:6)
#' scan
#' plot(scan)
scan_k <- function(x, k = NULL) {
  x <- as_features(x)
  if (!is.null(k)) k <- check_counts(k, "k")
  run_k_scan(x, x, k)
}

most_clusters_tried <- 15
usual_evidence <- 5

# The test for any structure scales `raw` in its own way.
run_k_scan <- function(x, raw, k = NULL, needed = usual_evidence) {
  refuse_constant_table(table_moments(x))
  x <- x[sample_up_to(nrow(x), max(1000, 10 * k)), , drop = FALSE]
  k <- k %||% seq_len(max(2, min(most_clusters_tried, nrow(x) %/% 5)))
  distinct <- count_distinct_rows(x, max(k))
  check_distinct(k[[1]], distinct)
  k <- k[k <= distinct]

  fits <- map_tasks(k, rate_k, "Choosing k", views = mixture_views(x, max(k)))
  if (all(has_failed(fits))) {
    abort("{conditionMessage(fits[[1]])}", "failure")
  }
  failures <- report_failures(fits, paste("k =", k), "fit")
  scan <- table_columns(do.call(rbind, fits[!has_failed(fits)]))
  scan$k <- k[!has_failed(fits)]
  scan$curved <- scan$curved == 1
  scan$evidence <- structure_evidence(raw, scan$k)
  scan$chosen <- seq_along(scan$k) == choose_k(scan, needed)
  shown <- c("k", "score", "leak", "silhouette", "curved", "evidence", "chosen")
  structure(new_frame(scan[shown], "dimclust_k_scan"), failures = failures)
}

rate_k <- function(k, views) {
  fit <- best_partition(views, k)
  rows <- nrow(views$axes$scores)
  dims <- ncol(views$axes$scores)
  # Real clusters are not Gaussian, so BIC alone goes on cutting them up.
  penalty <- k * (dims + 4) * log(rows) / (2 * rows) +
    (k - 1) * fit$leak * dims / 20
  c(
    score = fit$loglik - penalty, leak = fit$leak, graph_leak = fit$graph_leak,
    silhouette = score_silhouette(views$axes$scores, fit$cluster),
    curved = fit$curved, touching = touching_share(views$graph, fit$cluster)
  )
}

# The position of the chosen `k`.
choose_k <- function(scan, needed) {
  several <- which(scan$k > 1)
  if (scan$k[[1]] == 1 && !any(scan$evidence >= needed, na.rm = TRUE)) {
    return(1L)
  }
  best <- several[[which.max(scan$score[several])]]
  cuts_through <- scan$touching[[best]] > 0.5 &&
    scan$leak[[best]] > 1.5 * clean_leak
  if (cuts_through && any(scan$curved)) {
    best <- order(!scan$curved, scan$graph_leak, -scan$k)[[1]]
  }
  best
}
