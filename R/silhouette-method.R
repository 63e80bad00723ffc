# Lets `cluster::silhouette()` take a fit. Unassigned rows are left out.
#' @exportS3Method cluster::silhouette
silhouette.dimclust_clustering <- function(x, dist = NULL, ...) {
  cluster <- fitted_clusters(x, "x")
  dist <- dist %||%
    pairwise_dist(fitted_rows(x, "x"), x$space$weights, x$space$metric)
  assigned <- !is.na(cluster)
  if (!all(assigned)) {
    dist <- stats::as.dist(as.matrix(dist)[assigned, assigned])
  }
  cluster::silhouette(cluster[assigned], dist, ...)
}
