#' Compare numbers of clusters
#'
#' Chooses the number of clusters, `k`, and describes the best clustering that
#' it found for each number. It searches as [dimclust()] does, but uses every
#' column, in the units that you give.
#'
#' A `k` above the number of distinct rows is skipped. Use [set.seed()] for the
#' same result each time. The search runs on the [future::plan()] that you have
#' set, if any, with the same results under every plan. A part of it that fails
#' is left out with a warning.
#'
#' @inheritParams scale_minmax
#' @param k The numbers of clusters to try. By default these are 1 to 10, if
#'   there are five rows for each cluster; some more up to 50, if there are ten
#'   rows for each; and the number of groups with low density between them.
#' @return A data frame with a row for each `k`:
#' * `score`: how well the clustering agrees with all the others that were
#'   tried, as a mean [adjusted Rand index][score_ari] in which the more
#'   plausible ones count more. Higher is better. If valleys of low density
#'   alone decided `k`, it is the index with the groups that they divide. It is
#'   1 for `k = 1` if no clusters were found.
#' * `leak`: how much the clusters intermingle. It is the share of the rows' 10
#'   nearest neighbours that are in another cluster, divided by the share that
#'   random clusters of the same sizes would give. So 0 is a clean separation,
#'   and 1 is no better than chance.
#' * `silhouette`: the mean [silhouette width][score_silhouette] of up to 500
#'   rows, on the leading principal components.
#' * `curved`: whether the clusters have gaps between them that are not
#'   straight, as two rings do.
#' * `evidence`: how far the density falls between the two least separated
#'   neighbouring clusters, in standard errors.
#' * `chosen`: `TRUE` for the one `k` that was chosen.
#' * `distinct`: whether all the clusters have clear gaps between them.
#' @export
#' @examples
#' set.seed(1)
#' scan <- scan_k(scale_minmax(paper_data("wine")[1:13]), k = 1:6)
#' scan
#' plot(scan)
scan_k <- function(x, k = NULL) {
  x <- as_features(x)
  if (!is.null(k)) k <- check_wanted(check_counts(k, "k"), x)
  fit_numbers(x, k)$scan
}
