# Raise this, and add a step to `migrate_fit()`, when a saved fit would no
# longer work.
fit_format <- 2L

# Every reducer and clusterer keeps what shared code needs under `about`, so
# that it cannot clash with the fields of `kmeans`, `hclust` or `prcomp`.
new_fit <- function(fields, title, inputs, class, inherits = NULL) {
  fields$about <- list(format = fit_format, title = title, inputs = inputs)
  class(fields) <- c(class, "dimclust_fit", "dimclust_result", inherits)
  fields
}

check_fit <- function(fit, arg = "object") {
  about <- if (is.list(fit)) fit[["about"]]
  format <- if (is.list(about)) about$format
  if (!is_number(format)) {
    abort("{.arg {arg}} is not a dimclust fit, or has been altered.", "fit")
  }
  if (format > fit_format) {
    abort(c(
      "{.arg {arg}} was saved by a newer version of dimclust.",
      i = "Update dimclust to use it."
    ), "fit")
  }
}

# A misspelt `newdata` would otherwise give the fitted rows' result.
check_prediction <- function(fit, ...) {
  check_fit(fit)
  if (...length() > 0) {
    abort(c(
      "{.fn predict} does not take {.arg {c(...names(), '...')[[1]]}}.",
      i = "Give the new rows as {.arg newdata}."
    ), "argument")
  }
}

#' Apply a fit to new rows
#'
#' Gives the clusters of new rows, or reduces them as the fitted rows were.
#'
#' Columns are matched by name when both tables have names, so they may come in
#' any order and among others. Otherwise they are matched by position. When
#' matching by name, [reduce_signal()], [reduce_mcr()] and [reduce_random()]
#' need only the columns that they kept. So does [dimclust()], except that it
#' needs all the counts of a table of counts.
#'
#' @section New rows for dimclust():
#' New rows are read as the fitted ones were, and missing values are allowed. A
#' level that the fit never saw counts as missing.
#'
#' A row that is unlike any in the fit gets `NA`, with a message. That happens
#' in two cases:
#'
#' * It is over 2.5 times as far from its cluster's centre as the cluster's
#'   farthest fitted row. A very tight cluster is given more room than that.
#' * It lies far outside the fitted range in more columns than chance explains.
#'   Far means by half the range, or by more where the column has a long tail.
#'   Counts and intensities are not checked in this way.
#'
#' @param object A fit from [dimclust()], [cocluster()], a `cluster_*()`
#'   function or a `reduce_*()` function.
#' @param newdata A matrix or data frame, or a vector that holds one row. By
#'   default, the rows that were fitted.
#' @param type For [dimclust()] and [cluster_mixture()]: `"cluster"`, or
#'   `"prob"` for a matrix with the probability of each cluster.
#' @param adjust For a [dimclust()] fit that was adjusted for a vector or a data
#'   frame, the values of the same for `newdata`. If the fit was given the names
#'   of columns, they are taken from `newdata`.
#' @param ... Must be empty.
#' @return For a clustering, the cluster of each row. For a `reduce_*()` fit,
#'   the reduced matrix. Each method's help page says how it treats a new row.
#' @name predict.dimclust_fit
#' @examples
#' wine <- scale_minmax(paper_data("wine")[1:13])
#' fit <- cluster_kmeans(wine[-(1:5), ], k = 3)
#' predict(fit, wine[1:5, ])
#' predict(reduce_pca(wine, dims = 2), wine[1, ])
NULL
