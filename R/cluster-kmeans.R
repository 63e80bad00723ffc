#' k-means clustering
#'
#' Each restart picks its first centres by greedy k-means++. It then repeats
#' Lloyd's step, which gives every row to its nearest centre and recomputes the
#' centres, until few rows change cluster. Last, by Hartigan's method, it moves
#' one row at a time for as long as that lowers the sum of squares, which
#' escapes many of the local minima where Lloyd's step stops. The restart with
#' the least sum of squares wins.
#'
#' A cluster that falls empty starts again at the row farthest from any centre,
#' so `k` clusters always come back. `predict()` and `clue::cl_predict()` give
#' the nearest centre, by the fit's `weights` and `metric`. Use [set.seed()] for
#' the same starts each time.
#'
#' @inheritParams pairwise_dist
#' @param k The number of clusters.
#' @param centers A table of starting centres, in place of `k` and `restarts`.
#'   With `refine = FALSE` this is Lloyd's algorithm from those centres.
#' @param restarts The number of random starts.
#' @param refine Whether to finish with Hartigan's method.
#' @param max_iter The most passes over the rows in one restart. Reaching it
#'   gives a warning; each label is still the nearest centre.
#' @return A list that inherits from `kmeans`, with the fields of
#'   [stats::kmeans()] and the table as `data`. Centres are in the table's
#'   units, and sums of squares use any `weights`. From random starts, clusters
#'   are numbered in the order of their first rows.
#' @family clusterers
#' @export
#' @examples
#' wine <- paper_data("wine")
#' set.seed(1)
#' fit <- cluster_kmeans(scale_minmax(wine[1:13]), k = 3)
#' fit
#' score_accuracy(wine$class, fit)
cluster_kmeans <- function(x, k = NULL, centers = NULL, restarts = 10,
                           refine = TRUE, weights = NULL,
                           metric = "euclidean", max_iter = 10000) {
  x <- as_features(x)
  space <- new_space(x, weights, metric)
  restarts <- check_count(restarts, "restarts")
  max_iter <- check_count(max_iter, "max_iter")
  check_flag(refine, "refine")
  rows <- engine_rows(x, space)
  if (is.null(centers)) {
    start <- check_k(k, rows)
  } else {
    start <- as_centers(centers, k, x, space)
    check_distinct(
      nrow(start), count_distinct_rows(rows, nrow(start)), "centers"
    )
    restarts <- 1L
  }

  fit <- run_kmeans(
    rows, start, restarts, max_iter, refine, engine_weights(space)
  )
  if (!fit$converged) warn_unconverged("k-means", max_iter)
  if (is.null(centers)) fit <- number_by_first_row(fit)
  new_kmeans(fit, x, space)
}

# For checked rows. `start` is `k`, or a matrix of centres.
run_kmeans <- function(x, start, restarts = 1L, max_iter = 100L, refine = FALSE,
                       weights = NULL) {
  .Call(C_kmeans, x, weights, start, restarts, max_iter, refine)
}

# Labels alone, for as many of `k` clusters as there are distinct rows.
quick_kmeans <- function(x, k, restarts = 10L, ...) {
  run_kmeans(x, count_distinct_rows(x, k), restarts, refine = TRUE, ...)$cluster
}

as_centers <- function(centers, k, x, space) {
  if (is_number(centers) && is.null(dim(centers))) {
    abort(c(
      "{.arg centers} must be a table of starting centres.",
      i = "Give the number of clusters as {.arg k}."
    ), "argument")
  }
  centers <- as_new_rows(centers, inputs_of(x), "centers")
  if (!is.null(k) && check_count(k, "k") != nrow(centers)) {
    abort(
      "{.arg k} is {k}, but {.arg centers} has {nrow(centers)} row{?s}.",
      "argument"
    )
  }
  engine_rows(centers, space, "centers")
}

# The engine never saw the columns of weight 0.
complete_centers <- function(fit, x, space) {
  if (ncol(fit$centers) == ncol(x)) {
    return(fit$centers)
  }
  centers <- cluster_means(x, fit$cluster) * !is_angular(space)
  centers[, space$weights > 0] <- fit$centers
  centers
}

cluster_means <- function(x, cluster) {
  rowsum(x, cluster) / cluster_sizes(cluster)
}

number_by_first_row <- function(fit) {
  order <- unique(fit$cluster)
  fit$cluster <- match(fit$cluster, order)
  fit$centers <- fit$centers[order, , drop = FALSE]
  fit$withinss <- fit$withinss[order]
  fit
}

new_kmeans <- function(fit, x, space) {
  k <- length(fit$withinss)
  fit$centers <- complete_centers(fit, x, space)
  dimnames(fit$centers) <- list(seq_len(k), colnames(x))
  within <- sum(fit$withinss)
  fields <- list(
    cluster = fit$cluster, centers = fit$centers, totss = fit$totss,
    withinss = fit$withinss, tot.withinss = within,
    betweenss = if (is.finite(within)) fit$totss - within else Inf,
    size = tabulate(fit$cluster, k), iter = fit$iter,
    ifault = if (fit$converged) 0L else 2L
  )
  new_clustering(fields, x, space, "k-means", "dimclust_kmeans", "kmeans")
}

#' @export
assign_rows.dimclust_kmeans <- function(fit, x) {
  space <- fit$space
  nearest_rows(x, weighted_columns(fit$centers, space), space)$index
}

#' @export
describe_fit.dimclust_kmeans <- function(fit) {
  share <- fit$betweenss / fit$totss
  c(
    if (is.finite(share)) {
      sprintf("The clusters hold %.1f%% of the variance.", 100 * max(share, 0))
    },
    describe_convergence(list(converged = fit$ifault == 0))
  )
}

#' @export
glance_fit.dimclust_kmeans <- function(fit) {
  unclass(fit)[c("totss", "tot.withinss", "betweenss", "iter")]
}
