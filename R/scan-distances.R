#' How distances change as columns are added
#'
#' Summarises the Euclidean distances between all pairs of rows on the first
#' column, the first two, and so on. It takes one pass over the pairs, and
#' stores no distances.
#'
#' Distances can only grow as columns are added. What hurts clustering is that
#' they become alike. `plot()` therefore also shows their contrast, `sd / mean`.
#'
#' @inheritParams pairwise_dist
#' @param dims The numbers of leading columns to report; all by default.
#' @param order The columns, by name or number, in the order to add them.
#' @return A data frame with a row for each of `dims`, in increasing order, and
#'   the columns `dims`, `max`, `mean`, `min` and `sd`.
#' @export
#' @examples
#' libras <- scale_minmax(paper_data("libras")[1:90])
#' scan_distances(libras, dims = c(1, 10, 45, 90))
#' plot(scan_distances(libras))
scan_distances <- function(x, dims = NULL, order = NULL, weights = NULL) {
  x <- as_features(x)
  weights <- new_space(x, weights)$weights
  if (!is.null(order)) {
    order <- locate_columns(order, feature_names(x), "order")
    x <- x[, order, drop = FALSE]
    weights <- weights[order]
  }
  dims <- if (is.null(dims)) {
    seq_len(ncol(x))
  } else {
    check_counts(dims, "dims", most = ncol(x))
  }
  summaries <- .Call(C_scan_distances, x, weights, dims)
  new_frame(c(list(dims = dims), summaries), "dimclust_distance_scan")
}
