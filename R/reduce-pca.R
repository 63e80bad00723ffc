#' Principal components
#'
#' Centres the columns, without scaling them, and finds the leading components
#' from the cross products of the columns or of the rows, whichever is the
#' smaller matrix. When a kept component is too small for that matrix to
#' resolve, it uses the singular value decomposition, as [stats::prcomp()] does.
#'
#' The largest loading of each component is positive, so signs are the same on
#' every run and in any row order.
#'
#' @inheritParams mcr_weights
#' @param dims The number of components. By default, those whose variance is at
#'   least the mean of the first `min(nrow(x) - 1, ncol(x))`.
#' @return A reducer that inherits from `prcomp`. `x` holds the scores, unless
#'   the table came in chunks; [predict()][predict.dimclust_fit] gives them for
#'   any rows. `sdev` covers all components, kept or not, so `summary()` gives
#'   shares of the total variance.
#' @family reducers
#' @export
#' @examples
#' wine <- scale_minmax(paper_data("wine")[1:13])
#' pca <- reduce_pca(wine)
#' pca
#' summary(pca)
#' head(pca$x)
reduce_pca <- function(x, dims = NULL) {
  moments <- as_moments(x)
  refuse_constant_table(moments)
  if (!is.null(dims)) {
    dims <- check_count(dims, "dims", most = most_components(moments))
  }
  components <- gram_components(moments, dims)
  if (!is_resolved(components)) {
    components <- svd_components(moments, ncol(components$rotation))
  }
  pca <- new_pca(components, moments)
  if (!is_chunked(x)) pca$x <- reduce_rows(pca, moments$x)
  pca
}

most_components <- function(moments) {
  min(moments$count - 1, ncol(moments$x))
}

gram_components <- function(moments, dims) {
  unit <- power_below(moments$sd)
  factor <- rep(1 / unit, ncol(moments$x))
  tall <- nrow(moments$x) >= ncol(moments$x)
  products <- gram(moments, factor, of_columns = tall)
  mean_value <- sum(diag(products)) / most_components(moments)
  eigen <- .Call(C_leading_eigen, products, dims, mean_value * (1 - 1e-10))

  lengths <- sqrt(abs(eigen$values))
  rotation <- eigen$vectors
  if (!tall) rotation <- column_axes(moments, factor, rotation, lengths)
  list(lengths = lengths * unit, rotation = rotation)
}

# From the eigenvectors of the rows' cross products to those of the columns'.
column_axes <- function(moments, factor, vectors, lengths) {
  vectors <- scale_columns(vectors, reciprocal(lengths[seq_len(ncol(vectors))]))
  project(moments$x, vectors, moments$shift, factor, of_columns = TRUE)
}

# Cross products square the ratio of sizes, and eight digits should be left.
is_resolved <- function(components) {
  lengths <- components$lengths
  lengths[[ncol(components$rotation)]] > 1e-4 * lengths[[1]]
}

svd_components <- function(moments, dims) {
  decomposition <- svd(centered_rows(moments), nu = 0, nv = dims)
  list(lengths = decomposition$d, rotation = decomposition$v)
}

# Loadings that tie, as those of two scaled columns do, go by the first.
orient_columns <- function(x) {
  for (j in seq_len(ncol(x))) {
    size <- abs(x[, j])
    if (x[which.max(size >= max(size) * (1 - 1e-8)), j] < 0) x[, j] <- -x[, j]
  }
  x
}

new_pca <- function(components, moments) {
  rotation <- orient_columns(components$rotation)
  names <- dimnames(moments$x)[[2L]]
  dimnames(rotation) <- list(names, paste0("PC", seq_len(ncol(rotation))))
  lengths <- components$lengths[seq_len(min(moments$count, nrow(rotation)))]
  fields <- list(
    sdev = cummin(lengths) / sqrt(moments$count - 1), rotation = rotation,
    center = stats::setNames(moments$mean, names), scale = FALSE
  )
  new_reducer(
    fields, inputs_of(moments$x), "Principal components", "dimclust_pca",
    "prcomp"
  )
}

#' @export
reduce_rows.dimclust_pca <- function(fit, x) {
  scores <- project(x, fit$rotation, fit$center)
  dimnames(scores) <- list(dimnames(x)[[1L]], dimnames(fit$rotation)[[2L]])
  scores
}

variance_shares <- function(fit) {
  variance <- (fit$sdev / fit$sdev[[1]])^2
  variance / sum(variance)
}

kept_share <- function(fit) {
  sum(variance_shares(fit)[seq_len(ncol(fit$rotation))])
}

#' @export
describe_fit.dimclust_pca <- function(fit) {
  sprintf("They hold %.1f%% of the variance.", 100 * kept_share(fit))
}

#' @export
glance_fit.dimclust_pca <- function(fit) {
  list(cumulative = kept_share(fit))
}
