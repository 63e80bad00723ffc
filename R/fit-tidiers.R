#' @importFrom generics tidy
#' @export
generics::tidy

#' @importFrom generics glance
#' @export
generics::glance

#' @importFrom generics augment
#' @export
generics::augment

#' Tidy a fit
#'
#' `tidy()`, `glance()` and `augment()` turn a fit into plain data frames, with
#' the column names that the broom package uses.
#'
#' * `tidy()` of a clustering has a row for each cluster: the mean of each
#'   column, `size`, `withinss` for k-means, and `cluster`. A category has its
#'   commonest level in place of a mean. Missing values are left out, and so are
#'   the outlying rows that [dimclust()] lists in `$wild`.
#' * `tidy()` of [cocluster()] has a row for each block. Of [reduce_signal()],
#'   [reduce_mcr()] or [reduce_random()] it has one for each `column`, and of
#'   another `reduce_*()` fit one for each cell of the reduced matrix.
#' * `glance()` has one row for the whole fit.
#' * `augment()` adds `.cluster` to the rows, or their reduced values as
#'   `.fittedPC1` and so on. For [dimclust()] and [cluster_mixture()] it also
#'   adds the `.probability` of the row's own cluster, and that of each cluster
#'   as `.prob_1`, `.prob_2` and so on.
#' * `fitted()` gives each row's cluster, or with `method = "centers"` its
#'   cluster's row of `tidy()`. For k-means it is that of [stats::kmeans()],
#'   which gives the centres by default.
#'
#' Without `data`, `augment()` of a [dimclust()] fit rebuilds your table from
#' the fit, with categories as factors. The fit holds no identifiers or free
#' text, so give `data` to keep those. The columns of a sparse matrix are left
#' out.
#'
#' @param x,object A fit from [dimclust()], [cocluster()], a `cluster_*()`
#'   function or a `reduce_*()` function.
#' @param data The table that was fitted, with any other columns that you want
#'   to keep. By default, what the fit holds.
#' @param newdata New rows to [predict()][predict.dimclust_fit], in place of
#'   `data`.
#' @param adjust For a [dimclust()] fit that was adjusted for a vector or a data
#'   frame, the values of the same for `newdata`.
#' @param matrix For principal components: `"scores"`, `"loadings"` or
#'   `"eigenvalues"`, or any of broom's other names for these.
#' @param method For `fitted()`: `"classes"` or `"centers"`.
#' @param ... Not used.
#' @return A data frame, or from `fitted()` a vector of clusters.
#' @name tidiers
#' @examples
#' fit <- cluster_kmeans(iris[1:4], k = 3)
#' tidy(fit)
#' glance(fit)
#' head(augment(fit, iris))
#' tidy(reduce_pca(iris[1:4], dims = 2), matrix = "eigenvalues")
NULL

#' @rdname tidiers
#' @export
tidy.dimclust_clustering <- function(x, ...) {
  cluster <- fitted_clusters(x, "x")
  sizes <- cluster_sizes(cluster)
  means <- if (!is.null(x$data)) observed_means(x$data, cluster, length(sizes))
  own <- list(size = sizes, withinss = x[["withinss"]])
  bind_columns(means, c(own, list(cluster = factor(seq_along(sizes)))))
}

#' @rdname tidiers
#' @export
glance.dimclust_clustering <- function(x, ...) {
  cluster <- x[["cluster"]]
  new_frame(c(glance_fit(x), list(
    k = if (is.null(cluster)) NA_integer_ else length(cluster_sizes(cluster)),
    unassigned = sum(is.na(cluster)),
    nobs = max(length(cluster), length(x[["order"]]))
  )))
}

#' @rdname tidiers
#' @export
augment.dimclust_clustering <- function(x, data = NULL, newdata = NULL, ...) {
  clusters <- seq_along(cluster_sizes(fitted_clusters(x, "x")))
  cluster <- factor(unname(predict(x, newdata)), levels = clusters)
  bind_columns(newdata %||% data %||% x[["data"]], list(.cluster = cluster))
}

#' @rdname tidiers
#' @importFrom stats fitted
#' @export
fitted.dimclust_clustering <- function(object, method = "classes", ...) {
  if (inherits(object, "kmeans")) {
    return(NextMethod())
  }
  check_choice(method, c("classes", "centers"), "method")
  cluster <- predict(object)
  if (method == "classes") {
    return(cluster)
  }
  centers <- cluster_centers(object)
  if (length(centers) == 0) {
    abort("{.arg object} was fitted to distances, so it has no centres.", "fit")
  }
  new_frame(lapply(centers, `[`, cluster))
}

# The user's own columns of `tidy()`.
cluster_centers <- function(fit) {
  centers <- tidy(fit)
  centers[!names(centers) %in% c("size", "withinss", "cluster")]
}

#' @rdname tidiers
#' @export
tidy.dimclust_reducer <- function(x, ...) {
  tidy_matrix(predict(x), "row", "dimension")
}

#' @rdname tidiers
#' @export
tidy.dimclust_selector <- function(x, ...) {
  stats::setNames(x$features, c("column", names(x$features)[-1]))
}

#' @rdname tidiers
#' @export
glance.dimclust_reducer <- function(x, ...) {
  new_frame(c(glance_fit(x), list(
    columns = x$about$inputs$count %||% NA_integer_, dims = reduced_dims(x),
    nobs = nrow(x[["x"]]) %||% NA_integer_
  )))
}

#' @rdname tidiers
#' @export
augment.dimclust_reducer <- function(x, data = NULL, newdata = NULL, ...) {
  reduced <- predict(x, newdata)
  columns <- table_columns(reduced)
  names(columns) <- paste0(".fitted", feature_names(reduced))
  bind_columns(newdata %||% data, columns)
}

# A method's own figures for `glance()`, as a list of single values.
glance_fit <- function(fit) {
  UseMethod("glance_fit")
}

#' @export
glance_fit.default <- function(fit) {
  list()
}

# The `sums` and `counts` of each cluster's cells in each column, without
# unassigned rows and missing cells.
cluster_totals <- function(x, cluster, k) {
  counts <- matrix(tabulate(cluster, k), k, ncol(x))
  cluster <- replace_gaps(unname(cluster), k + 1L)
  sum_of <- function(x) {
    sums <- matrix(0, k + 1, ncol(x), dimnames = list(NULL, colnames(x)))
    if (is_sparse(x)) {
      member <- Matrix::sparseMatrix(cluster, seq_along(cluster), x = 1)
      sums[seq_len(nrow(member)), ] <- as.matrix(member %*% set_gaps(x, 0))
    } else {
      sums[tabulate(cluster, k + 1) > 0, ] <- rowsum(x, cluster, na.rm = TRUE)
    }
    sums[seq_len(k), , drop = FALSE]
  }
  if (anyNA(x)) counts <- counts - sum_of(0 + is.na(x))
  list(sums = sum_of(x), counts = counts)
}

observed_means <- function(x, cluster, k) {
  totals <- cluster_totals(x, cluster, k)
  replace_gaps(totals$sums / totals$counts, NA)
}

tidy_matrix <- function(x, row_name, column_name) {
  long <- list(
    rep(rownames(x) %||% seq_len(nrow(x)), each = ncol(x)),
    rep(seq_len(ncol(x)), nrow(x)), as.vector(t(x))
  )
  new_frame(stats::setNames(long, c(row_name, column_name, "value")))
}

# A user's column gives way if it has one of our names.
bind_columns <- function(data, added) {
  added <- added[!vapply(added, is.null, TRUE)]
  if (is.null(data)) {
    return(new_frame(added))
  }
  rows <- length(added[[1]])
  if (is.null(dim(data)) && rows == 1) data <- t(data)
  data <- as_table(data, "data")
  if (nrow(data) != rows) {
    abort(
      "{.arg data} has {nrow(data)} row{?s}, but the fit has {rows}.", "shape"
    )
  }
  columns <- if (is.matrix(data)) table_columns(data) else as.list(data)
  names <- make.unique(c(names(added), fill_names(names(columns), ncol(data))))
  names(columns) <- names[-seq_along(added)]
  bound <- new_frame(c(columns, added))
  if (!anyDuplicated(row_labels(data))) rownames(bound) <- row_labels(data)
  bound
}
