#' Keep the columns that the others predict least
#'
#' The column selection of Hao, Gao and Meng (2012). Each column is weighted by
#' the reciprocal of its multiple correlation with the others (MCR), and those
#' with the largest [mcr_weights()] are kept.
#'
#' @section Warning:
#' This thins out redundant columns, but it prefers noise to anything else,
#' because nothing predicts noise. If 50 noise columns are added to the 13 of
#' `paper_data("wine")`, its first 13 choices are all noise. `print()` warns
#' when most of the kept columns are no more correlated than chance. To find the
#' columns that show clusters, use [reduce_signal()].
#'
#' @inheritParams scale_minmax
#' @param threshold Keep the columns whose weight is strictly above this.
#' @param dims The number of columns to keep, in place of `threshold`. With
#'   neither, a column is kept if its weight is at least the mean weight of the
#'   columns that vary.
#' @return A list with:
#' * `x`: the kept columns, in their own order, and `kept`, their positions.
#' * `features`: the result of [mcr_weights()], with whether each column was
#'   `kept`.
#'
#' [predict()][predict.dimclust_fit] takes the same columns from new rows.
#' @family reducers
#' @export
#' @examples
#' wdbc <- scale_minmax(paper_data("wdbc")[1:30])
#' reduce_mcr(wdbc, dims = 6)
#' reduce_mcr(wdbc, threshold = 0.033)
reduce_mcr <- function(x, threshold = NULL, dims = NULL) {
  x <- as_features(x)
  weights <- mcr_weights(x)
  kept <- choose_by_weight(weights, threshold, dims)
  new_selector(
    x, kept, weights, "Selection by MCR", "dimclust_mcr",
    regularised = attr(weights, "regularised"),
    at_chance = is_at_chance(weights, kept, x)
  )
}

choose_by_weight <- function(weights, threshold, dims) {
  weight <- weights$weight
  varying <- !is.na(weights$rho)
  if (!is.null(threshold) && !is.null(dims)) {
    abort("Give {.arg threshold} or {.arg dims}, not both.", "argument")
  }
  if (!is.null(dims)) {
    return(choose_best(-weights$rho, varying, dims))
  }
  if (is.null(threshold)) {
    # The allowance for rounding keeps every one of equal weights.
    return(which(weight >= (1 - 1e-10) / sum(varying)))
  }
  kept <- which(varying & weight > check_number(threshold, "threshold"))
  if (length(kept) == 0) {
    abort(c(
      "{.arg threshold} is {threshold}, which keeps no column.",
      i = "The weights run from {signif(min(weight), 6)} to
           {signif(max(weight), 6)}."
    ), "threshold")
  }
  kept
}

# Whether most kept columns are predicted no better than noise would be. For
# noise, the squared multiple correlation has a beta distribution.
is_at_chance <- function(weights, kept, x) {
  others <- sum(!is.na(weights$rho)) - 1
  chance <- stats::qbeta(0.99, others / 2, max(nrow(x) - others - 1, 1) / 2)
  others > 0 && mean(weights$rho[kept]^2 <= chance) >= 0.5
}

#' @export
describe_fit.dimclust_mcr <- function(fit) {
  c(
    NextMethod(),
    if (fit$regularised) regularised_note,
    if (fit$at_chance) {
      paste(
        "Warning: most of these columns are no more correlated with the rest",
        "than chance, so they may be noise. reduce_signal() keeps the columns",
        "that carry structure."
      )
    }
  )
}
