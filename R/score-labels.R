#' Agreement between classes and clusters
#'
#' Three measures of how well clusters match known classes. Each is 1 for a
#' perfect match, however the clusters are numbered.
#'
#' * `score_accuracy()` is the share of rows on which class and cluster agree,
#'   under the best one-to-one matching of the two. Rows in a cluster that is
#'   left unmatched are wrong.
#' * `score_ari()` is the adjusted Rand index (ARI), which is 0 on average for
#'   random clusters.
#' * `score_nmi()` is the normalised mutual information (NMI): the mutual
#'   information, divided by the mean of the two entropies.
#'
#' A cluster of `NA` means unassigned. Such a row counts as wrong for accuracy,
#' and as a cluster of its own for the other two. 0 is an ordinary label.
#'
#' @param truth The known class of each row, with none missing.
#' @param cluster The cluster of each row, or a fit that holds them as
#'   `cluster`.
#' @return One number.
#' @seealso [score_silhouette()] when the classes are not known.
#' @export
#' @examples
#' truth <- c("a", "a", "a", "b", "b", "b")
#' cluster <- c(2, 2, 1, 1, 1, NA)
#' score_accuracy(truth, cluster)
#' score_ari(truth, cluster)
#' score_nmi(truth, cluster)
score_accuracy <- function(truth, cluster) {
  truth <- as_truth(truth)
  .Call(C_accuracy, truth, as_clusters(cluster, length(truth), "truth"))
}

#' @rdname score_accuracy
#' @export
score_ari <- function(truth, cluster) {
  truth <- as_truth(truth)
  .Call(C_ari, truth, as_clusters(cluster, length(truth), "truth"))
}

#' @rdname score_accuracy
#' @export
score_nmi <- function(truth, cluster) {
  truth <- as_truth(truth)
  .Call(C_nmi, truth, as_clusters(cluster, length(truth), "truth"))
}

score_all <- function(truth, cluster) {
  c(
    accuracy = score_accuracy(truth, cluster), ari = score_ari(truth, cluster),
    nmi = score_nmi(truth, cluster)
  )
}
