# The contract of a clusterer: a function of `(x, k)` whose fit holds `cluster`,
# numbered from 1 with `NA` for an outlier. Its class has a method for
# `assign_rows()`, and may have one for `describe_fit()` and `glance_fit()`.
new_clustering <- function(fields, x, space, title, class, inherits = NULL) {
  if (!is.null(x) && !is.null(fields$cluster)) {
    names(fields$cluster) <- rownames(x)
  }
  fields$data <- x
  fields$space <- space
  inputs <- if (!is.null(x)) inputs_of(x)
  new_fit(fields, title, inputs, c(class, "dimclust_clustering"), inherits)
}

# The clusters of checked new rows.
assign_rows <- function(fit, x) {
  UseMethod("assign_rows")
}

# Sentences for `print()`.
describe_fit <- function(fit) {
  UseMethod("describe_fit")
}

#' @export
describe_fit.default <- function(fit) {
  character()
}

fitted_clusters <- function(fit, arg) {
  fit[["cluster"]] %||% abort(c(
    "{.arg {arg}} holds no clusters.",
    i = "Give {.arg k} when you fit a tree, or use {.fn cutree} on it."
  ), "fit")
}

fitted_rows <- function(fit, arg) {
  fit[["data"]] %||% refuse_fit_to_distances(arg)
}

refuse_fit_to_distances <- function(arg) {
  abort(c(
    "{.arg {arg}} was fitted to distances, so it has no rows to compare with.",
    i = "Fit it to the table itself."
  ), "fit")
}

cluster_sizes <- function(cluster) {
  count <- max(0, cluster, na.rm = TRUE)
  if (count > length(cluster)) {
    abort("The fit has been altered: it has more clusters than members.", "fit")
  }
  tabulate(cluster, count)
}

#' @rdname predict.dimclust_fit
#' @export
predict.dimclust_clustering <- function(object, newdata = NULL, ...) {
  check_prediction(object, ...)
  cluster <- fitted_clusters(object, "object")
  if (is.null(newdata)) {
    return(cluster)
  }
  fitted_rows(object, "object")
  x <- as_new_rows(newdata, object$about$inputs)
  cluster <- assign_rows(object, x)
  names(cluster) <- rownames(x)
  cluster
}

#' @export
print.dimclust_clustering <- function(x, ...) {
  rows <- max(length(x$cluster), length(x$order))
  width <- x$about$inputs$count
  say(
    x$about$title, " of ", count_of(rows, "row"),
    if (!is.null(width)) paste(" on", count_of(width, "column"))
  )
  if (!is.null(x$cluster)) say(describe_sizes(x$cluster))
  for (sentence in c(describe_space(x$space), describe_fit(x))) say(sentence)
  invisible(x)
}

describe_sizes <- function(cluster, items = "rows") {
  sizes <- cluster_sizes(cluster)
  paste0(
    count_of(length(sizes), "cluster"),
    if (length(sizes) > 0) {
      paste0(" of ", list_some(format_count(sizes), 15), " ", items)
    },
    if (anyNA(cluster)) paste0("; ", sum(is.na(cluster)), " unassigned"),
    "."
  )
}

describe_space <- function(space) {
  c(
    if (!is.null(space$weights)) "Columns are weighted.",
    if (!is.null(space) && is_angular(space)) {
      paste0("Rows are compared by ", space$metric, ".")
    }
  )
}
