#' Weights for columns
#'
#' `mcr_weights()` weights each column by the reciprocal of `rho`, its multiple
#' correlation with all the other columns. MCR stands for this reciprocal, and
#' `rho^2` is the R-squared of a regression of the column on the others.
#' `inverse_variance_weights()` uses the reciprocal of the column's variance.
#' Both sets of weights sum to 1, and can be given to any function here that has
#' a `weights` argument.
#'
#' A constant column has weight 0 and no `rho`. A column that is a linear
#' combination of others has a `rho` of 1. If any columns have a `rho` of 0,
#' they share all the weight equally.
#'
#' With at least as many varying columns as rows, the others would predict each
#' column exactly. Every correlation is then halved first, which is ridge
#' regression with a penalty of 1, and the result's attribute `"regularised"` is
#' `TRUE`.
#'
#' MCR favours the columns that the others predict least, and noise is the least
#' predictable of all. See [reduce_mcr()] before you rely on it.
#'
#' @param x A numeric matrix or data frame. For a table too large for memory, a
#'   list of chunks of its rows, or a function that returns the next chunk each
#'   time that it is called and `NULL` at the end.
#' @return A data frame with a row for each column of `x`: `feature`, `weight`,
#'   and `rho` or `variance`.
#' @export
#' @examples
#' wine <- scale_minmax(paper_data("wine")[1:13])
#' mcr_weights(wine)
#' inverse_variance_weights(wine)
#'
#' in_chunks <- mcr_weights(list(wine[1:100, ], wine[101:178, ]))
#' all.equal(in_chunks, mcr_weights(wine))
mcr_weights <- function(x) {
  moments <- as_moments(x)
  refuse_constant_table(moments)
  varying <- moments$sd > 0
  regularised <- sum(varying) >= moments$count
  rho <- rep(NA_real_, length(varying))
  rho[varying] <- multiple_correlations(moments, varying, regularised)

  weights <- new_weights(moments, reciprocal_shares(rho), list(rho = rho))
  attr(weights, "regularised") <- regularised
  weights
}

#' @rdname mcr_weights
#' @export
inverse_variance_weights <- function(x) {
  moments <- as_moments(x)
  refuse_constant_table(moments)
  sd <- moments$sd
  # Ratios first, since the variances themselves may overflow or vanish.
  precision <- (min(sd[sd > 0]) * reciprocal(sd))^2
  new_weights(moments, precision / sum(precision), list(variance = sd^2))
}

multiple_correlations <- function(moments, varying, regularised) {
  factor <- unit_factor(moments)
  if (regularised) {
    check_square_memory(nrow(moments$x))
    rho <- .Call(
      C_shrunken_multiple_correlations, moments$x, moments$shift, factor
    )
    return(rho[varying])
  }
  if (!all(varying)) {
    moments$x <- moments$x[, varying, drop = FALSE]
    moments$shift <- moments$shift[varying]
  }
  .Call(C_multiple_correlations, gram(moments, factor[varying]))
}

# In the limit, a `rho` of 0 outweighs every other.
reciprocal_shares <- function(rho) {
  inverse <- 1 / rho
  inverse[is.na(inverse)] <- 0
  if (any(inverse == Inf)) inverse <- as.double(inverse == Inf)
  inverse / sum(inverse)
}

new_weights <- function(moments, weight, basis) {
  columns <- list(feature = feature_names(moments$x), weight = weight)
  new_frame(c(columns, basis), "dimclust_weights")
}

#' @export
print.dimclust_weights <- function(x, ...) {
  NextMethod()
  if (isTRUE(attr(x, "regularised"))) say(regularised_note)
  invisible(x)
}

regularised_note <- paste(
  "There are at least as many columns as rows, so the multiple correlations",
  "are regularised."
)
