#' Distances between all rows
#'
#' Like [stats::dist()], but on several threads, with weights for the columns,
#' and with cosine and correlation distances. Large values cost no accuracy:
#' rows near 1e8 that differ by 1 are at distance 1.
#'
#' @inheritParams scale_minmax
#' @param weights A weight for each column, or a result of [mcr_weights()] or
#'   [inverse_variance_weights()]. The distance is then
#'   `sqrt(sum(weights * (a - b)^2))`. Named weights are matched to the columns.
#' @param metric `"euclidean"`, or `"cosine"` or `"correlation"` for one minus
#'   that similarity between rows. k-means, Ward and CADD need Euclidean
#'   distances, so for those two metrics they work on the rows scaled to length
#'   1, after centring each row for `"correlation"`.
#' @return A [dist] object.
#' @seealso [dimclust_limits] for the memory that this needs.
#' @export
#' @examples
#' wine <- scale_minmax(paper_data("wine")[1:13])
#' pairwise_dist(wine[1:4, ])
#' pairwise_dist(wine[1:4, ], weights = mcr_weights(wine))
#' pairwise_dist(wine[1:4, ], metric = "correlation")
pairwise_dist <- function(x, weights = NULL, metric = "euclidean") {
  x <- as_features(x)
  space <- new_space(x, weights, metric)
  check_memory(
    choose(nrow(x), 2), paste("A `dist` of", count_of(nrow(x), "row")),
    "{.fn scan_distances}, {.fn score_silhouette} and Ward or single linkage
     work from the table itself, with no {.cls dist}."
  )
  distances <- .Call(
    C_pairwise_dist,
    engine_rows(x, space), engine_weights(space), is_angular(space)
  )
  attributes(distances) <- list(
    Size = nrow(x), Labels = rownames(x), Diag = FALSE, Upper = FALSE,
    method = metric, call = match.call(), class = "dist"
  )
  distances
}
