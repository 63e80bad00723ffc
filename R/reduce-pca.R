#' Principal components
#'
#' Replaces the columns with their leading principal components. Columns are
#' centred but not scaled.
#'
#' It works from the cross products of the columns or of the rows, whichever is
#' the smaller matrix. If a kept component has too little variance to be found
#' accurately that way, it uses the singular value decomposition, as
#' [stats::prcomp()] does.
#'
#' A large sparse matrix stays sparse. If it has many rows and many columns, and
#' `dims` is given, only that many components are computed. In `sdev` the others
#' then share the remaining variance equally.
#'
#' The largest loading of each component is positive, so signs are the same on
#' every run and in any row order.
#'
#' @param x A numeric matrix, data frame or sparse `Matrix`. For a table too
#'   large for memory, a list of chunks of its rows, or a function that returns
#'   the next chunk each time that it is called and `NULL` at the end.
#' @param dims The number of components to keep. By default, those with at least
#'   the mean variance of all `min(nrow(x) - 1, ncol(x))` components.
#' @return A list that inherits from `prcomp`. `x` holds the scores, unless the
#'   table came in chunks; [predict()][predict.dimclust_fit] gives them for any
#'   rows. `sdev` covers all components, kept or not, so `summary()` gives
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
  # A small table is quicker dense.
  moments <- if (is_sparse(x) && prod(dim(x)) > 2^16) {
    sparse_moments(as_sparse_features(x))
  } else {
    as_moments(x)
  }
  refuse_constant_table(moments)
  if (!is.null(dims)) {
    dims <- check_count(dims, "dims", most = most_components(moments))
  }
  components <- principal_components(moments, dims)
  dims <- dims %||% ncol(components$rotation)
  if (!is_resolved(components, dims)) {
    moments$x <- as_table(moments$x, "x")
    components <- svd_components(moments, dims)
  }
  fields <- pca_fields(components, moments)
  pca <- new_reducer(
    fields, inputs_of(moments$x), "Principal components", "dimclust_pca",
    "prcomp"
  )
  if (!is_chunked(x)) pca$x <- pca_scores(fields, moments$x)
  pca
}

pca_fields <- function(components, moments) {
  rotation <- components$rotation
  names <- colnames(moments$x)
  dimnames(rotation) <- list(names, sprintf("PC%d", seq_len(ncol(rotation))))
  lengths <- all_lengths(components$lengths, moments)
  center <- moments$mean
  names(center) <- names
  list(
    sdev = cummin(lengths) / sqrt(moments$count - 1), rotation = rotation,
    center = center, scale = FALSE
  )
}

# Components that were not computed share the rest of the variance equally.
all_lengths <- function(lengths, moments) {
  count <- min(moments$count, ncol(moments$x))
  if (length(lengths) >= count) {
    return(lengths[seq_len(count)])
  }
  unit <- lengths[[1]]
  rest <- sum((moments$sd / unit)^2) *
    (moments$count - 1) -
    sum((lengths / unit)^2)
  left <- count - length(lengths)
  c(lengths, rep(unit * sqrt(max(rest, 0) / left), left))
}

#' @export
reduce_rows.dimclust_pca <- function(fit, x) {
  pca_scores(fit, x)
}

pca_scores <- function(fields, x) {
  scores <- axis_scores(c(fields[c("rotation", "center")], unit = 1), x)
  dimnames(scores) <- list(rownames(x), colnames(fields$rotation))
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

#' @rdname tidiers
#' @export
tidy.dimclust_pca <- function(x, matrix = "scores", ...) {
  parts <- c(
    scores = "u", samples = "u", u = "u", x = "u",
    loadings = "v", rotation = "v", variables = "v", v = "v",
    eigenvalues = "d", pcs = "d", d = "d"
  )
  shares <- variance_shares(x)
  switch(parts[[check_choice(matrix, names(parts), "matrix")]],
    u = tidy_matrix(predict(x), "row", "PC"),
    v = tidy_matrix(x$rotation, "column", "PC"),
    d = data.frame(
      PC = seq_along(shares), std.dev = x$sdev, percent = shares,
      cumulative = cumsum(shares)
    )
  )
}
