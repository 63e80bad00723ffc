#' Compare ways of reducing and clustering against known classes
#'
#' Tries every combination of a way to reduce the columns, a number of
#' dimensions, and a way to cluster the reduced table. Each looks for as many
#' clusters as there are classes, and is scored against those classes. No method
#' sees `truth`.
#'
#' A combination that fails has `NA` scores and gives a warning. The attribute
#' `"failures"` holds each reason.
#'
#' The work runs on the [future::plan()] that you have set, if any, with the
#' same results under every plan. The variables and packages that your own
#' functions use are sent to the workers. If a worker dies, only the reduction
#' that it was running is lost.
#'
#' @inheritParams scale_minmax
#' @inheritParams score_accuracy
#' @param reducers Names such as `"pca"` for [reduce_pca()], or `"none"` for all
#'   the columns. Or a named list of these and of your own functions
#'   `function(x, dims)`, which return a matrix or a fit that holds one as `x`.
#' @param clusterers Names such as `"kmeans"` for [cluster_kmeans()]. Or a named
#'   list of these and of your own functions `function(x, k)`, which return
#'   labels or a fit that holds them as `cluster`.
#' @param dims The numbers of dimensions to try. By default, up to eight that
#'   are evenly spaced on a log scale.
#' @return A data frame with a row for each combination: `reducer`,
#'   `clusterer`, `dims`, and the scores `accuracy`, `ari` and `nmi`, which
#'   [score_accuracy()] explains.
#' @export
#' @examples
#' wine <- paper_data("wine")
#' set.seed(1)
#' scan <- scan_accuracy(
#'   scale_minmax(wine[1:13]), wine$class,
#'   reducers = list("pca", "mcr", first = function(x, dims) x[, 1:dims]),
#'   dims = c(2, 4, 8, 13)
#' )
#' head(scan)
#' plot(scan)
scan_accuracy <- function(x, truth, reducers = c("mcr", "pca", "random"),
                          clusterers = c("kmeans", "hierarchical"),
                          dims = NULL) {
  x <- as_features(x)
  truth <- as_truth(truth, nrow(x))
  reducers <- as_methods(reducers, "reduce_", "reducers", none = keep_all)
  clusterers <- as_methods(clusterers, "cluster_", "clusterers")
  dims <- check_counts(dims %||% default_dims(x), "dims", most = ncol(x))

  steps <- reduction_steps(reducers, dims, ncol(x))
  results <- map_tasks(
    steps, score_reduction, "Scanning accuracy",
    x = x, truth = truth, clusterers = clusterers
  )
  new_accuracy_scan(steps, names(clusterers), results, truth)
}

keep_all <- function(x, dims) {
  x
}

default_dims <- function(x) {
  most <- max(1, min(sum(describe_columns(x)$sd > 0), nrow(x) - 1))
  round(exp(seq(0, log(most), length.out = 8)))
}

# A named list of functions. A name stands for the export that ends in it, so a
# new method needs no entry here.
as_methods <- function(methods, prefix, arg, ...) {
  if (is.function(methods)) methods <- list(methods)
  if (length(methods) == 0 || !(is.character(methods) || is.list(methods))) {
    refuse_argument(methods, arg, "names of methods, or a list of functions")
  }
  labels <- names(methods) %||% character(length(methods))
  methods <- as.list(methods)
  for (i in seq_along(methods)) {
    name <- "custom"
    if (!is.function(methods[[i]])) {
      name <- methods[[i]]
      methods[[i]] <- find_method(name, prefix, arg, list(...))
    }
    if (labels[[i]] %in% c("", NA)) labels[[i]] <- name
  }
  stats::setNames(methods, make.unique(labels, sep = " "))
}

find_method <- function(name, prefix, arg, others) {
  exports <- getNamespaceExports(topenv())
  known <- substring(exports[startsWith(exports, prefix)], nchar(prefix) + 1)
  if (!isTRUE(name %in% c(known, names(others)))) {
    check_choice(name, c(sort(known), names(others)), arg)
  }
  others[[name]] %||% topenv()[[paste0(prefix, name)]]
}

reduction_steps <- function(reducers, dims, width) {
  steps <- lapply(names(reducers), function(name) {
    reduce <- reducers[[name]]
    lapply(if (identical(reduce, keep_all)) width else dims, function(dims) {
      list(name = name, reduce = reduce, dims = dims)
    })
  })
  unlist(steps, recursive = FALSE)
}

# The scores, or the failure, of each clusterer on one reduction.
score_reduction <- function(step, x, truth, clusterers) {
  reduced <- if ("dims" %in% names(formals(args(step$reduce)))) {
    step$reduce(x, dims = step$dims)
  } else {
    step$reduce(x, step$dims)
  }
  if (is.list(reduced) && !is.data.frame(reduced)) reduced <- reduced[["x"]]
  reduced <- as_features(reduced, "reduced x")
  k <- length(unique(truth))
  lapply(clusterers, function(cluster) {
    tryCatch(score_all(truth, cluster(reduced, k)), error = as_failure)
  })
}

new_accuracy_scan <- function(steps, clusterers, results, truth) {
  each <- length(clusterers)
  lost <- has_failed(results)
  results[lost] <- lapply(results[lost], function(error) rep(list(error), each))
  cells <- unlist(results, recursive = FALSE, use.names = FALSE)
  scan <- list(
    reducer = rep(vapply(steps, `[[`, "", "name"), each = each),
    clusterer = rep(clusterers, length(steps)),
    dims = rep(vapply(steps, `[[`, 0L, "dims"), each = each)
  )
  labels <- sprintf(
    "%s to %d, then %s", scan$reducer, scan$dims, scan$clusterer
  )
  failures <- report_failures(cells, labels, "combination")
  cells[has_failed(cells)] <- list(rep(NA_real_, 3))
  scores <- matrix(unlist(cells), nrow = 3)
  scan[c("accuracy", "ari", "nmi")] <- lapply(1:3, function(i) scores[i, ])
  structure(
    new_frame(scan, "dimclust_accuracy_scan"),
    majority = majority_share(truth), failures = failures
  )
}

# The accuracy of putting every row in one cluster.
majority_share <- function(truth) {
  max(tabulate(truth)) / length(truth)
}
