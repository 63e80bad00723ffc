#' dimclust() as a tidyclust model
#'
#' `dim_clust()` specifies a [dimclust()] fit for tidyclust, to use in a
#' workflow or to tune. Categories reach the fit as they are, without dummy
#' columns. Other arguments of `dimclust()`, such as `exclude` or `seed`, can be
#' given to `set_engine("dimclust")`.
#'
#' Clusters are numbered from the largest, as in `dimclust()`. Their centroids
#' are those of [tidy()][tidiers], and their sums of squares are measured on the
#' principal components on which they were found. Given `new_data`, tidyclust's
#' metrics measure the raw columns instead, so these must all be numeric and
#' none may have been set aside.
#'
#' tidyclust drops the rows with missing values when it is given a formula. To
#' keep them, use `fit_xy()` or a recipe.
#'
#' @param mode,engine The only mode and engine, `"partition"` and `"dimclust"`.
#' @param num_clusters The number of clusters. By default the fit chooses it.
#' @param object A specification from `dim_clust()`.
#' @param parameters A data frame of one row, or a list, with `num_clusters`.
#' @param fresh Whether to replace all the arguments, or only those given.
#' @param ... Arguments for the engine.
#' @return A tidyclust specification.
#' @seealso [dimclust_engine] for k-means.
#' @export
#' @examplesIf requireNamespace("tidyclust", quietly = TRUE)
#' model <- generics::fit(dim_clust(num_clusters = 3), ~., iris[1:4])
#' tidyclust::extract_centroids(model)
#' predict(model, iris[c(1, 51, 101), ])
dim_clust <- function(mode = "partition", engine = "dimclust",
                      num_clusters = NULL) {
  need_package("tidyclust", "for `dim_clust()`")
  tidyclust::new_cluster_spec(
    "dim_clust",
    args = list(num_clusters = rlang::enquo(num_clusters)), eng_args = NULL,
    mode = mode, method = NULL, engine = engine
  )
}

#' @rdname dim_clust
#' @importFrom stats update
#' @export
update.dim_clust <- function(object, parameters = NULL, num_clusters = NULL,
                             fresh = FALSE, ...) {
  args <- parsnip::update_main_parameters(
    list(num_clusters = rlang::enquo(num_clusters)), parameters
  )
  if (fresh || !parsnip::null_value(args$num_clusters)) object$args <- args
  engine <- parsnip::update_engine_parameters(object$eng_args, fresh, ...)
  if (fresh) object["eng_args"] <- list(NULL)
  if (length(engine) > 0) object$eng_args[names(engine)] <- engine
  object["method"] <- list(NULL)
  object
}

#' @export
print.dim_clust <- function(x, ...) {
  cat("dimclust Cluster Specification (", x$mode, ")\n\n", sep = "")
  parsnip::model_printer(x, ...)
  invisible(x)
}

# tidyclust's own method for k-means names the clusters and checks the names.
#' @exportS3Method tidyclust::extract_fit_summary dimclust
extract_fit_summary.dimclust <- function(object, ...) {
  fit <- migrate_fit(object)
  rows <- which(!is.na(fit$cluster))
  scores <- fitted_scores(fit, rows)
  squares_about <- function(cluster) {
    away <- scores - cluster_means(scores, cluster)[cluster, , drop = FALSE]
    c(rowsum(rowSums(away^2), cluster))
  }
  as_kmeans <- list(
    cluster = fit$cluster, size = fit$size, centers = cluster_centers(fit),
    withinss = squares_about(fit$cluster[rows]),
    totss = squares_about(rep(1L, length(rows)))
  )
  tidyclust::extract_fit_summary(structure(as_kmeans, class = "kmeans"), ...)
}

#' @exportS3Method tidyclust::extract_cluster_assignment dimclust
extract_cluster_assignment.dimclust <- function(object, ...) {
  tibble::tibble(.cluster = name_clusters(object, object$cluster, ...))
}

register_tidyclust_model <- function() {
  if ("dim_clust" %in% modelenv::get_from_env("models")) {
    return(invisible())
  }
  modelenv::set_new_model("dim_clust")
  modelenv::set_model_mode("dim_clust", "partition")
  register_engine("dim_clust", "dimclust", "data.frame")
}

register_with_tidyclust <- function() {
  register_tidyclust_engine()
  register_tidyclust_model()
}
