#' Cluster rows and columns together
#'
#' Finds groups of rows and groups of columns such that each block, where a
#' group of rows meets a group of columns, is as uniform as it can be. `plot()`
#' draws the table as a heat map with its rows and columns in cluster order, and
#' `predict()` gives the cluster of new rows.
#'
#' The default method is `"contingency"` for counts and `"block"` for any other
#' table, and `print()` says which it was. A table is taken for counts if its
#' values are whole numbers, none negative, whose variance is above their mean
#' and whose maximum occurs in few cells. That leaves out tables of 0 and 1, and
#' ratings on a fixed scale. Counts also get `"block"` when there are no
#' proportions to compare: `k` or `k_cols` is 1, or a chi-squared test finds
#' that the rows differ only in their totals.
#'
#' @section Block:
#' Govaert's (1995) method for measurements. It minimises the squared error
#' around the block means, by k-means on the rows and on the columns in turn.
#' Each restart begins with k-means on the table's leading singular vectors. A
#' sparse table is made dense.
#'
#' @section Contingency:
#' Govaert's (1995) method for counts. It maximises Pearson's chi-squared
#' statistic of the table of block totals, so rows are grouped by how their
#' counts are shared among the columns, whatever their totals: a long and a
#' short document on one subject belong together. The same goes for columns.
#' Each restart begins with k-means on the axes of a correspondence analysis. It
#' takes any table without negative values. An empty row or column gets `NA`,
#' and a sparse table stays sparse.
#'
#' @section Spectral:
#' Dhillon's (2001) method, for counts and other non-negative tables in which
#' each group of rows has its own group of columns. It divides by the square
#' roots of the row and column sums, takes the singular vectors after the first,
#' scales them back, and runs k-means on rows and columns together. Row cluster
#' 1 thus belongs with column cluster 1, and so on. An empty row or column gets
#' `NA`. A sparse table stays sparse.
#'
#' Dhillon takes `ceiling(log2(k))` vectors, which from four clusters up can be
#' too few to separate them. So by default `k - 1` vectors, up to 32, are tried
#' too, and win if they give a smaller normalised cut: the share of a cluster's
#' total that lies outside its own block, summed over the clusters.
#'
#' A few rows and columns that share little with the rest would make a perfect
#' cluster by that measure. So by default, if the rest of the table clearly has
#' `k` groups of its own, such columns get `NA`, as does a row with no others.
#'
#' @section Ping-pong:
#' A reconstruction, from its abstract, of the method of Oyanagi, Kubota and
#' Nakase (2001), for sparse tables of 0 and 1. Starting from one row, it keeps
#' the columns that have enough ones in the current rows, then the rows that
#' have enough ones in those columns, and so on until nothing changes. It takes
#' the best block from several starting rows, and repeats on the rows and
#' columns that are left. Whatever lies in no block gets `NA`, and finding fewer
#' than `k` blocks gives a warning. No random numbers are drawn, and a sparse
#' table stays sparse.
#'
#' By default, "enough" is chosen by maximum likelihood, with one density of
#' ones inside the block and another outside, and a penalty for the number of
#' ways to pick so many rows and columns. A block whose gain in likelihood is
#' below that penalty could be chance, and is not reported. If fewer than `k`
#' blocks are found, one that holds two denser ones is split.
#'
#' @param x A numeric matrix, a data frame, or a sparse `Matrix`.
#' @param k The number of row clusters.
#' @param k_cols The number of column clusters. Only `"block"` and
#'   `"contingency"` let it differ from `k`.
#' @param method `"block"`, `"contingency"`, `"spectral"` or `"pingpong"`. By
#'   default, one of the first two is chosen from the values of `x`.
#' @param restarts The number of random starts or, for `"pingpong"`, of starting
#'   rows for each block.
#' @param max_iter The most passes over rows and columns from one start.
#'   Reaching it gives a warning.
#' @param vectors For `"spectral"`, the number of singular vectors after the
#'   first. `ceiling(log2(k))` gives exactly Dhillon's method. Giving any
#'   number also keeps every column in the fit.
#' @param density For `"pingpong"`, a fixed threshold: the least share of ones
#'   that each row and column must have within its block.
#' @return A list with `row_cluster` and `col_cluster`, the cluster of each row
#'   and column; `cluster`, a copy of the first; `means`, the mean of each
#'   block; and the `method`. `tidy()` has a row for each block. Some methods
#'   add more:
#' * `"block"`: the squared `error`, and the share of the variance `explained`.
#' * `"contingency"`: the share of the table's chi-squared `explained`.
#' * `"spectral"`: the `singular_values` used, and the normalised `cut`.
#' @family clusterers
#' @export
#' @examples
#' set.seed(1)
#' rows <- sample(3, 120, replace = TRUE)
#' cols <- sample(3, 60, replace = TRUE)
#' chance <- ifelse(outer(rows, cols, "=="), 0.7, 0.05)
#' x <- matrix(rbinom(length(chance), 1, chance), 120)
#'
#' fit <- cocluster(x, k = 3)
#' fit
#' tidy(fit)
#' plot(fit)
#' score_ari(cols, cocluster(x, k = 3, method = "spectral")$col_cluster)
#' score_ari(rows, cocluster(x, k = 3, method = "pingpong")$row_cluster)
#'
#' # Counts, in rows of very different totals
#' counts <- matrix(rpois(length(chance), chance * rlnorm(120, 2)), 120)
#' score_ari(rows, cocluster(counts, k = 3))
cocluster <- function(x, k = NULL, k_cols = k, method = NULL, restarts = 10,
                      max_iter = 100, vectors = NULL, density = NULL) {
  x <- as_sparse_features(x)
  k <- check_count(k, "k", most = nrow(x))
  k_cols <- check_count(k_cols, "k_cols", most = ncol(x))
  method <- method %||% default_cocluster_method(x, k, k_cols)
  check_choice(method, names(cocluster_titles), "method")
  check_cocluster_values(x, method, "x")
  restarts <- check_count(restarts, "restarts")
  max_iter <- check_count(max_iter, "max_iter")
  if (k_cols != k) {
    require_method(method, c("block", "contingency"), "A different `k_cols`")
  }
  if (!is.null(vectors)) require_method(method, "spectral", "`vectors`")
  if (!is.null(density)) require_method(method, "pingpong", "`density`")

  fit <- switch(method,
    block = fit_blocks(x, k, k_cols, restarts, max_iter),
    contingency = fit_contingency(x, k, k_cols, restarts, max_iter),
    spectral = fit_spectral(x, k, vectors, restarts, max_iter),
    pingpong = fit_pingpong(x, k, density, restarts, max_iter)
  )
  if (!fit$converged) warn_unconverged(cocluster_titles[[method]], max_iter)
  new_cocluster(fit, x, method)
}

cocluster_titles <- c(
  block = "Block co-clustering", contingency = "Contingency co-clustering",
  spectral = "Spectral co-clustering", pingpong = "Ping-pong co-clustering"
)

default_cocluster_method <- function(x, k, k_cols) {
  counts <- min(k, k_cols) > 1 && is_count_table(x)
  if (counts && !differs_only_in_level(x)) "contingency" else "block"
}

require_method <- function(method, needed, option) {
  if (!method %in% needed) {
    abort(
      "{option} needs method {paste(dQuote(needed, FALSE), collapse = ' or ')},
       not {.val {method}}.",
      "argument"
    )
  }
}

check_cocluster_values <- function(x, method, arg) {
  if (method != "block" && least_value(x) < 0) {
    refuse_values(
      x, function(values) values < 0, "negative",
      "Only {.code method = \"block\"} takes negative values.", arg
    )
  }
  if (method == "pingpong") {
    refuse_values(
      x, function(values) values != 0 & values != 1, "non-binary",
      "Ping-pong takes only 0 and 1. Pass {.code x > 0}, or use
       {.code method = \"spectral\"}.", arg
    )
  }
}

# `fit` holds `rows`, `cols`, the `shape` of the table of blocks, and the
# method's own fields.
new_cocluster <- function(fit, x, method) {
  means <- block_means(x, fit$rows, fit$cols, fit$shape)
  dimnames(means) <- lapply(fit$shape, seq_len)
  fields <- list(
    cluster = fit$rows,
    row_cluster = stats::setNames(fit$rows, rownames(x)),
    col_cluster = stats::setNames(fit$cols, colnames(x)),
    means = means, method = method
  )
  own <- fit[setdiff(names(fit), c("rows", "cols", "shape"))]
  class <- c(paste0("dimclust_", method), "dimclust_cocluster")
  new_clustering(c(fields, own), x, NULL, cocluster_titles[[method]], class)
}

#' @export
predict.dimclust_cocluster <- function(object, newdata = NULL, ...) {
  if (is.null(newdata)) {
    return(NextMethod())
  }
  check_prediction(object, ...)
  x <- as_new_sparse_rows(newdata, object$about$inputs)
  check_cocluster_values(x, object$method, "newdata")
  stats::setNames(assign_rows(object, x), rownames(x))
}

#' @export
describe_fit.dimclust_cocluster <- function(fit) {
  c(describe_sizes(fit$col_cluster, "columns"), describe_convergence(fit))
}

#' @export
glance_fit.dimclust_cocluster <- function(fit) {
  list(
    method = fit$method, k_cols = length(cluster_sizes(fit$col_cluster)),
    unassigned_cols = sum(is.na(fit$col_cluster))
  )
}

#' @rdname tidiers
#' @export
tidy.dimclust_cocluster <- function(x, ...) {
  means <- t(x$means)
  row <- as.vector(col(means))
  col <- as.vector(row(means))
  new_frame(list(
    row_cluster = factor(row), col_cluster = factor(col),
    rows = tabulate(x$row_cluster, ncol(means))[row],
    columns = tabulate(x$col_cluster, nrow(means))[col],
    mean = as.vector(means)
  ))
}
