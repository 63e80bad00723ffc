#' Subspace clustering
#'
#' Entropy-weighted k-means, in which each cluster has its own column weights.
#' Use it when each cluster is tight in a few columns of its own and spread out
#' in the rest.
#'
#' A cluster weighs a column in proportion to `exp(-v / lambda)`, where `v` is
#' the column's variance within the cluster as a share of its variance in the
#' whole table. A row's cost in a cluster is its weighted squared distance from
#' the centre, in standard deviations, plus a penalty for uneven weights:
#' `lambda` times the amount by which their entropy falls short of that of equal
#' weights. Rows, centres and weights are improved in turn to lower the mean
#' cost.
#'
#' The usual form of this method takes raw sums of squares for `v`, so its
#' `lambda` must be tuned to the table's units and size. Here it depends on
#' neither, and rescaling a column changes nothing. A constant column has
#' weight 0.
#'
#' Random starts are tried on a sample of the rows, which grows until several
#' of them end at the same best fit or it holds every row. The best then runs to
#' convergence on all the rows. `predict()` gives the cluster of least cost, and
#' `plot()` shows the weights.
#'
#' @inheritParams cluster_kmeans
#' @param lambda How evenly weight is spread. Small values give each cluster few
#'   columns; large values tend to k-means on standardised columns.
#' @param restarts The most random starts on each sample. They stop once a fifth
#'   of this number, and at least two, have found the best fit.
#' @param max_iter The most passes over the rows in one restart. Reaching it
#'   gives a warning.
#' @return A list with the `cluster` of each row; `weights` and `centers`, which
#'   are matrices with a row for each cluster; the `size` of each cluster; the
#'   mean `cost`; and `iter`, the number of passes. Each row of `weights` sums
#'   to 1.
#' @family clusterers
#' @export
#' @examples
#' set.seed(1)
#' class <- rep(1:3, each = 50)
#' x <- matrix(runif(150 * 30), 150)
#' for (j in 1:12) x[class == (j + 3) %/% 4, j] <- rnorm(50, runif(1), 0.02)
#' fit <- cluster_subspace(x, k = 3)
#' fit
#' score_ari(class, fit)
#' head(tidy(fit, matrix = "weights"))
#' plot(fit)
cluster_subspace <- function(x, k = NULL, lambda = 0.2, restarts = 10,
                             max_iter = 1000) {
  x <- as_features(x)
  lambda <- check_number(lambda, "lambda", above = 0)
  restarts <- check_count(restarts, "restarts")
  max_iter <- check_count(max_iter, "max_iter")
  columns <- describe_columns(x)
  refuse_constant_table(columns)

  varying <- columns$sd > 0
  units <- list(origin = columns$mean[varying], unit = columns$sd[varying])
  descend <- function(rows, start, restarts) {
    .Call(
      C_subspace, rows, units$origin, 1 / units$unit, start, lambda, restarts,
      max_iter
    )
  }
  rows <- if (all(varying)) x else x[, varying, drop = FALSE]
  fit <- search_samples(rows, check_k(k, rows), restarts, descend)
  if (!fit$converged) warn_unconverged("Subspace k-means", max_iter)
  new_subspace(fit, x, c(units, list(varying = varying)), lambda)
}

subspace_parts <- c("centers", "weights", "offsets")

# Clear clusters show in a small sample, where starts are cheap. If the starts
# do not agree there, the sample grows.
search_samples <- function(x, k, restarts, descend) {
  size <- 50 * max(k, 5)
  while (1.5 * size < nrow(x)) {
    drawn <- x[sample_up_to(nrow(x), size), , drop = FALSE]
    fit <- if (count_distinct_rows(drawn, k) == k) descend(drawn, k, restarts)
    if (isTRUE(fit$confirmed)) {
      return(descend(x, fit[subspace_parts], 1L))
    }
    size <- 4 * size
  }
  descend(x, k, restarts)
}

new_subspace <- function(fit, x, model, lambda) {
  order <- unique(fit$cluster)
  cluster <- match(fit$cluster, order)
  k <- length(order)
  model$centers <- fit$centers[order, , drop = FALSE]
  model$offsets <- fit$offsets[order]

  names <- list(seq_len(k), colnames(x))
  weights <- matrix(0, k, ncol(x), dimnames = names)
  weights[, model$varying] <- fit$weights[order, ]
  centers <- matrix(x[1, ], k, ncol(x), byrow = TRUE, dimnames = names)
  centers[, model$varying] <- t(t(model$centers) * model$unit + model$origin)
  fields <- list(
    cluster = cluster, weights = weights, centers = centers,
    size = tabulate(cluster, k), cost = fit$cost, lambda = lambda,
    iter = fit$iter, converged = fit$converged, model = model
  )
  new_clustering(fields, x, NULL, "Subspace k-means", "dimclust_subspace")
}

#' @export
assign_rows.dimclust_subspace <- function(fit, x) {
  model <- fit$model
  rows <- new_rows_in_units(x[, model$varying, drop = FALSE], model)
  model$weights <- fit$weights[, model$varying, drop = FALSE]
  .Call(C_nearest_subspace, rows, model[subspace_parts])
}

#' @export
describe_fit.dimclust_subspace <- function(fit) {
  names <- encodeString(feature_names(fit$weights))
  shown <- seq_len(min(nrow(fit$weights), 10))
  sentences <- vapply(shown, function(cluster) {
    heavy <- names[heavy_columns(fit$weights[cluster, ])]
    paste0(
      "Cluster ", cluster, " has half its weight on ", list_some(heavy), "."
    )
  }, "")
  c(sentences, describe_convergence(fit))
}

# The fewest columns that hold half the weight, heaviest first.
heavy_columns <- function(weights) {
  order <- order(-weights)
  order[seq_len(which.max(cumsum(weights[order]) >= 0.5))]
}

#' @export
glance_fit.dimclust_subspace <- function(fit) {
  unclass(fit)[c("cost", "lambda", "iter")]
}

#' @rdname cluster_subspace
#' @param matrix For `tidy()` of the fit `x`: `"centers"` for a row for each
#'   cluster, or `"weights"` for a row for each `cluster` and `column`.
#' @param ... Not used.
#' @export
tidy.dimclust_subspace <- function(x, matrix = "centers", ...) {
  if (check_choice(matrix, c("centers", "weights"), "matrix") == "centers") {
    return(NextMethod())
  }
  k <- nrow(x$weights)
  new_frame(list(
    cluster = factor(rep(seq_len(k), each = ncol(x$weights))),
    column = rep(feature_names(x$weights), k),
    weight = as.vector(t(x$weights))
  ))
}
