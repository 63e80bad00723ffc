#' Clustering by a Gaussian mixture, from several starts
#'
#' The clustering step of [dimclust()], on the numbers as you give them. It
#' finds clusters that are stretched, tilted or unequal, which k-means cuts
#' through.
#'
#' 1. Up to 3,000 rows are sampled, or 20 for each cluster if that is more. They
#'    are reduced to 20 principal components: fewer if there are under 8 rows
#'    for each, and up to 40 if `k` is large.
#' 2. Six partitions are made: k-means on plain, half-whitened and whitened
#'    components, Ward on the first two of those, and spectral clustering of the
#'    graph that links each row to its 10 nearest.
#' 3. EM refines each. Covariances are shrunk at least halfway to the pooled
#'    one, and are no tighter than the rounding of the columns.
#' 4. The winner has the highest log likelihood for each row, less twice its
#'    *leak*: the share of the graph's links that it cuts, relative to chance.
#' 5. If the graph falls cleanly into `k` parts that the Gaussians cut through,
#'    the clusters are curved, and those parts are used instead.
#'
#' `predict()` gives the most likely cluster or, for curved clusters, that of
#' the nearest sampled row. Use [set.seed()] for the same result each time.
#'
#' @inheritParams scale_minmax
#' @param k The number of clusters.
#' @return A list with `cluster`, numbered from the largest; `size`; `loglik`,
#'   for each row and less a constant; `leak`; `curved`; and the table as
#'   `data`.
#' @family clusterers
#' @export
#' @examples
#' set.seed(1)
#' fit <- cluster_mixture(iris[1:4], k = 3)
#' fit
#' score_ari(iris$Species, fit)
cluster_mixture <- function(x, k = NULL) {
  x <- as_features(x)
  k <- check_k(k, x)
  model <- fit_mixture(take_rows(x, sample_for_k(x, k)), k)
  cluster <- mixture_clusters(model, x)
  fields <- c(
    list(cluster = cluster, size = tabulate(cluster, k), model = model),
    model[c("loglik", "leak", "curved")]
  )
  new_clustering(
    fields, x, new_space(x), "Gaussian mixture", "dimclust_mixture"
  )
}

# Row numbers of a sample that is sure to hold `k` distinct rows.
sample_for_k <- function(x, k) {
  rows <- sample_up_to(nrow(x), rows_for_k(k))
  if (count_distinct_rows(take_rows(x, rows), k) < k) {
    distinct <- match(seq_len(k), .Call(C_rank_distinct_rows, x))
    rows <- sort(union(rows, distinct))
  }
  rows
}

fit_mixture <- function(x, k) {
  if (k == 1 && all(describe_columns(x)$sd == 0)) {
    return(list(k = k, loglik = 0, leak = 0, curved = FALSE))
  }
  views <- mixture_views(x, k)
  best <- best_partition(views, k)
  by_size <- order(-tabulate(best$cluster, k))
  model <- c(
    list(k = k, axes = views$axes[c("center", "rotation", "sd", "unit")]),
    best[c("loglik", "leak", "curved")]
  )
  if (best$by_neighbour) {
    c(model, list(rows = views$half, labels = match(best$cluster, by_size)))
  } else {
    c(model, list(coefficients = best$coefficients[, by_size, drop = FALSE]))
  }
}

mixture_clusters <- function(model, x) {
  if (model$k == 1) {
    return(rep(1L, nrow(x)))
  }
  scores <- axis_scores(model$axes, x)
  if (is.null(model$labels)) {
    return(.Call(C_assign_to_mixture, scores, model$coefficients))
  }
  half <- whiten(scores, model$axes$sd, 0.5, ncol(model$rows))
  model$labels[.Call(C_nearest_rows, half, NULL, model$rows)$index]
}

#' @export
assign_rows.dimclust_mixture <- function(fit, x) {
  mixture_clusters(fit$model, x)
}

#' @export
describe_fit.dimclust_mixture <- function(fit) {
  if (fit$curved) "The clusters are curved, so they follow the neighbour graph."
}

#' @export
glance_fit.dimclust_mixture <- function(fit) {
  list(logLik = fit$loglik, leak = fit$leak)
}
