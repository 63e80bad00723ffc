#' The likelihood of a clustering
#'
#' Where [dimclust()] or [cluster_mixture()] assigns rows by a Gaussian mixture,
#' `logLik()` gives its log likelihood, and [stats::AIC()] and [stats::BIC()]
#' work too. Clusters that no Gaussians fit, such as curved ones, have no
#' likelihood, and give an error.
#'
#' The likelihood is that of the principal components on which the clusters were
#' found, rescaled to have unit covariance. It is not that of the table's own
#' columns, so it cannot be compared with another package's. Outlying rows are
#' left out, and so are rare clusters that the fit separated before it divided
#' the other rows. The degrees of freedom count a full covariance matrix for
#' each cluster. That overstates them, since the matrices are shrunk towards
#' each other.
#'
#' Two fits can be compared only if they have the same `nobs` and `components`,
#' and then only roughly, since each may have scaled the columns in its own way.
#' To choose the number of clusters, use [scan_k()].
#'
#' @param object A result of [dimclust()] or [cluster_mixture()].
#' @param ... Not used.
#' @return A `logLik` object, with the attributes `df`, `nobs` and `components`.
#'   The last is the number of principal components, not of Gaussians.
#' @importFrom stats logLik
#' @export
#' @examples
#' fit <- dimclust(faithful, k = 2)
#' logLik(fit)
#' BIC(fit)
logLik.dimclust <- function(object, ...) {
  fit <- migrate_fit(object)
  level <- main_level(fit$model)
  if (is.null(level$coefficients)) {
    abort(c(
      "{.arg object} has no likelihood, since its clusters are not Gaussian.",
      i = "Use {.fn score_silhouette} or {.fn scan_k} to compare fits."
    ), "fit")
  }
  own <- match(replace(fit$cluster, fit[["wild"]], NA), level$outcome)
  rows <- which(!is.na(own))
  scores <- fitted_scores(fit, rows)
  k <- length(level$outcome)
  count <- ncol(scores)
  weights <- tabulate(own, k) / length(rows)
  densities <- over_rows(length(rows), count + k, function(part) {
    own <- subtable(scores, part)
    list(logs = log_mixture_density(own, level$coefficients, weights))
  })$logs
  centered <- scores - rep(colMeans(scores), each = length(rows))
  whitening <- log_determinant(crossprod(centered) / length(rows)) / 2
  structure(
    sum(densities) + length(rows) * whitening,
    df = k * choose(count + 2, 2) - 1, nobs = length(rows),
    components = count, class = "logLik"
  )
}

#' @rdname logLik.dimclust
#' @export
logLik.dimclust_mixture <- function(object, ...) {
  logLik.dimclust(object)
}

log_mixture_density <- function(x, coefficients, weights) {
  logs <- vapply(seq_along(weights), function(i) {
    log(weights[[i]]) + log_gaussian_density(x, coefficients[, i])
  }, numeric(nrow(x)))
  dim(logs) <- c(nrow(x), length(weights))
  top <- logs[cbind(seq_len(nrow(x)), max.col(logs, "first"))]
  top + log(rowSums(exp(logs - top)))
}

# The coefficients are on the terms of src/linalg/terms.h. Their constant holds
# a penalty, so the density is normalised afresh.
log_gaussian_density <- function(x, coefficients) {
  linear <- 1 + seq_len(ncol(x))
  half <- diag(ncol(x))
  half[upper.tri(half, diag = TRUE)] <- -coefficients[-c(1, linear)]
  precision <- half + t(half)
  center <- solve(precision, coefficients[linear])
  squares <- stats::mahalanobis(x, center, precision, inverted = TRUE)
  (log_determinant(precision / (2 * pi)) - squares) / 2
}

log_determinant <- function(x) {
  c(determinant(x)$modulus)
}
