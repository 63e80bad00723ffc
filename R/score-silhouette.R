#' Mean silhouette width
#'
#' How much nearer each row is to its own cluster than to the next nearest, from
#' -1 to 1, averaged over the rows. Higher is better. It stores no distances.
#'
#' Unassigned rows are left out, and a row alone in its cluster has width 0.
#'
#' A fit can be given alone. Distances are then those that the fit used: with
#' its own weights and metric or, for [dimclust()], on the principal components
#' on which the clusters were found. Those differ from fit to fit, so use
#' [scan_k()] to compare numbers of clusters. Of a fit with more than 20,000
#' rows, 20,000 evenly spaced ones are measured.
#'
#' @param x A numeric matrix or data frame with a row for each item, or a fit
#'   from [dimclust()] or a `cluster_*()` function.
#' @inheritParams pairwise_dist
#' @inheritParams score_accuracy
#' @return One number, or `NA` if there are fewer than two clusters.
#' @export
#' @examples
#' wine <- scale_minmax(paper_data("wine")[1:13])
#' score_silhouette(wine, cluster_hierarchical(wine, k = 3))
#' score_silhouette(dimclust(wine, k = 3))
score_silhouette <- function(x, cluster, weights = NULL, metric = "euclidean") {
  if (inherits(x, "dimclust_clustering")) {
    if (nargs() > 1) {
      abort("Give a fit alone, or a table and its {.arg cluster}.", "argument")
    }
    return(silhouette_of_fit(x))
  }
  x <- as_features(x)
  space <- new_space(x, weights, metric)
  .Call(
    C_silhouette, engine_rows(x, space), engine_weights(space),
    is_angular(space), as_clusters(cluster, nrow(x), "x")
  )
}

# The time grows with the square of the rows.
silhouette_of_fit <- function(fit, most = 20000) {
  cluster <- fitted_clusters(fit, "x")
  rows <- which(!is.na(cluster))
  if (length(rows) < 2) {
    return(NA_real_)
  }
  rows <- rows[thin_rows(length(rows), most)]
  space <- fit[["space"]]
  score_silhouette(
    measured_rows(fit, rows), cluster[rows], space$weights,
    space$metric %||% "euclidean"
  )
}

# Some `rows` of a fit, as the numbers that it compared.
measured_rows <- function(fit, rows) {
  UseMethod("measured_rows")
}

#' @export
measured_rows.default <- function(fit, rows) {
  subtable(fitted_rows(fit, "x"), rows)
}
