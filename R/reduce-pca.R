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
  fields <- pca_fields(components, moments)
  pca <- new_reducer(
    fields, inputs_of(moments$x), "Principal components", "dimclust_pca",
    "prcomp"
  )
  if (!is_chunked(x)) pca$x <- pca_scores(fields, moments$x)
  pca
}

most_components <- function(moments) {
  min(moments$count - 1, ncol(moments$x))
}

# The cross products of the columns or of the rows, whichever are fewer, in a
# `unit` that keeps them finite.
smaller_gram <- function(moments) {
  shape <- dim(moments$x)
  unit <- power_below(moments$sd)
  factor <- rep(1 / unit, shape[[2]])
  tall <- shape[[1]] >= shape[[2]]
  list(
    products = gram(moments, factor, of_columns = tall), unit = unit,
    factor = factor, tall = tall
  )
}

gram_components <- function(moments, dims) {
  gram <- smaller_gram(moments)
  least <- if (is.null(dims)) {
    sum(diag(gram$products)) / most_components(moments) * (1 - 1e-10)
  }
  eigen <- .Call(C_leading_eigen, gram$products, dims, least %||% 0)
  lengths <- sqrt(abs(eigen$values))
  list(
    lengths = lengths * gram$unit,
    rotation = column_axes(moments, gram, eigen$vectors, lengths)
  )
}

# From the eigenvectors of `smaller_gram()` to those of the columns' products.
column_axes <- function(moments, gram, vectors, lengths) {
  if (gram$tall) {
    return(vectors)
  }
  vectors <- scale_columns(vectors, reciprocal(lengths[seq_len(ncol(vectors))]))
  project(moments$x, vectors, moments$shift, gram$factor, of_columns = TRUE)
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

# Makes each column's largest value positive.
orient_columns <- function(x) {
  .Call(C_orient_columns, x)
}

pca_fields <- function(components, moments) {
  rotation <- orient_columns(components$rotation)
  names <- dimnames(moments$x)[[2L]]
  dimnames(rotation) <- list(names, sprintf("PC%d", seq_len(ncol(rotation))))
  lengths <- components$lengths[seq_len(min(moments$count, nrow(rotation)))]
  center <- moments$mean
  names(center) <- names
  list(
    sdev = cummin(lengths) / sqrt(moments$count - 1), rotation = rotation,
    center = center, scale = FALSE
  )
}

#' @export
reduce_rows.dimclust_pca <- function(fit, x) {
  pca_scores(unclass(fit), x)
}

pca_scores <- function(fields, x) {
  scores <- project(x, fields$rotation, fields$center)
  dimnames(scores) <- list(dimnames(x)[[1L]], dimnames(fields$rotation)[[2L]])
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
