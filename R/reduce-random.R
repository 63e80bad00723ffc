#' Keep random columns
#'
#' Draws columns at random, as a baseline: a way of choosing columns that does
#' no better than this has found nothing. Constant columns are never drawn.
#'
#' @inheritParams scale_minmax
#' @param dims The number of columns to keep, which must be given.
#' @return A list. `x` holds the kept columns in their own order, and `kept`
#'   their positions. [predict()][predict.dimclust_fit] takes the same columns
#'   from new rows.
#' @family reducers
#' @export
#' @examples
#' set.seed(1)
#' reduce_random(paper_data("wdbc")[1:30], dims = 6)
reduce_random <- function(x, dims = NULL) {
  x <- as_features(x)
  kept <- choose_best(stats::runif(ncol(x)), describe_columns(x)$sd > 0, dims)
  new_selector(
    x, kept, list(feature = feature_names(x)), "Random selection",
    "dimclust_random"
  )
}
