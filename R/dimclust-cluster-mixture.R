#' Clustering by Gaussian mixtures and other flexible methods
#'
#' Finds clusters that are stretched, tilted, unequal or curved, which k-means
#' cuts through. It searches as [dimclust()] does, but uses every column, in the
#' units that you give. So the result need not be a Gaussian mixture: k-means,
#' spectral clustering and methods that link near neighbours compete with it.
#'
#' The search works on the leading principal components. Each Gaussian's
#' covariance is shrunk towards a multiple of the pooled covariance, most of all
#' for a cluster that has few rows for that many dimensions. It is never
#' narrower than the steps to which the columns were rounded.
#'
#' `predict()` gives the most probable cluster, or with `type = "prob"` the
#' probability of each. Use [set.seed()] for the same result each time.
#'
#' @inheritParams scale_minmax
#' @param k The number of clusters, which must be given. [scan_k()] chooses one.
#' @return A list with:
#' * `cluster`: the cluster of each row. Cluster 1 is the largest.
#' * `probability`: for each row, the probability of its own cluster.
#' * `size`: the number of rows in each cluster.
#' * `loglik`: the mean log likelihood of a row under Gaussians fitted to the
#'   clusters, less a constant. For AIC or BIC, use [logLik()][logLik.dimclust].
#' * `leak`: how much the clusters intermingle. It is the share of the rows' 10
#'   nearest neighbours that are in another cluster, divided by the share that
#'   random clusters of the same sizes would give. So 0 is a clean separation,
#'   and 1 is no better than chance.
#' * `curved`: whether the clusters have gaps between them that are not
#'   straight, as two rings do.
#' * `data`: `x` as a matrix.
#' @family clusterers
#' @export
#' @examples
#' set.seed(1)
#' fit <- cluster_mixture(iris[1:4], k = 3)
#' fit
#' score_ari(iris$Species, fit)
cluster_mixture <- function(x, k = NULL) {
  x <- as_features(x)
  k <- check_k(k, x)
  chain <- fit_numbers(x, k)
  fields <- list(
    cluster = chain$cluster, size = tabulate(chain$cluster, k),
    probability = stats::setNames(chain$probability, rownames(x)),
    model = chain$model, loglik = main_level(chain$model)$loglik,
    leak = chain$verdict$leak, curved = chain$verdict$curved
  )
  new_clustering(
    fields, x, new_space(x), "Gaussian mixture", "dimclust_mixture"
  )
}

#' @rdname predict.dimclust_fit
#' @export
predict.dimclust_mixture <- function(object, newdata = NULL, type = "cluster",
                                     ...) {
  check_prediction(object, ...)
  check_choice(type, c("cluster", "prob"), "type")
  model <- migrate_fit(object)$model
  x <- object$data
  if (!is.null(newdata)) x <- as_new_rows(newdata, object$about$inputs)
  predict_rows(model, subtable(x, columns = model$needed), type)
}

#' @export
describe_fit.dimclust_mixture <- function(fit) {
  if (fit$curved) "The clusters are curved, so they follow the neighbour graph."
}

#' @export
glance_fit.dimclust_mixture <- function(fit) {
  list(logLik = fit$loglik, leak = fit$leak)
}
