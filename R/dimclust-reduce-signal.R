#' Keep the columns that show clusters
#'
#' Drops the columns that are noise. Clusters make columns depend on each other,
#' or give one column several peaks, so a column that shows neither is dropped.
#' The table needs no scaling first, and the answer is the same each time.
#'
#' A column is kept if any of these holds:
#'
#' * It is correlated with other columns. Either its strongest correlation or
#'   the sum of its squared correlations must be significant, at a false
#'   discovery rate of 0.5%. The rate is raised to 5% if nothing is found, and
#'   up to 25% if that adds far more columns than chance would.
#' * Its distribution has two peaks, with a deeper valley between them than
#'   chance gives or than any correlated column has. If there are correlated
#'   columns and more than three others pass this test, none of those others is
#'   added by it, since each would split the rows in its own way.
#' * It is correlated with the columns kept so far, taken together, or differs
#'   between the groups that k-means finds in them, of which there are up to 12.
#'
#' Correlation alone does not make clusters. So a set of columns that are
#' correlated only with each other, and show no clusters, is dropped if other
#' columns clearly do show some.
#'
#' If no column passes, all that vary are kept. The tests use at most 2,000
#' rows. Of more than 4,000 columns, only the most promising 4,000 are tested
#' for their strongest correlation, so time grows in proportion to the columns.
#'
#' [dimclust()] uses these tests for any table but one of counts. It also keeps
#' a column in which a few rows lie far from the rest, which this does not.
#'
#' @inheritParams scale_minmax
#' @param dims The number of columns to keep, in place of letting the tests
#'   decide. Those that pass the tests come first, and then the most important.
#' @return A list with:
#' * `x`: the kept columns, unscaled, and `kept`, their positions.
#' * `features`: a data frame with a row for each column. It gives the name as
#'   `feature`; the `importance`, which is the share of the column's variance
#'   that lies between those k-means groups; the `reason` why it passed or
#'   failed the tests; and whether it was `kept`.
#'
#' [predict()][predict.dimclust_fit] takes the same columns from new rows.
#' @family reducers
#' @export
#' @examples
#' set.seed(1)
#' noisy <- cbind(iris[1:4], noise = matrix(rnorm(150 * 50), 150))
#' reduce_signal(noisy)
reduce_signal <- function(x, dims = NULL) {
  x <- as_features(x)
  schema <- number_schema(ncol(x))
  signal <- with_seed(1, {
    rows <- draw_sample(x, schema)$rows
    select_related(subtable(x, rows), schema$kind)
  })
  kept <- if (is.null(dims)) {
    which(signal$kept)
  } else {
    choose_best(signal$kept + signal$importance, signal$varying, dims)
  }
  features <- c(
    list(feature = feature_names(x)), signal[c("importance", "reason")]
  )
  new_selector(x, kept, features, "Selection of signal", "dimclust_signal")
}
