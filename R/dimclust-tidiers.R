#' @rdname tidiers
#' @export
tidy.dimclust <- function(x, ...) {
  fit <- migrate_fit(x, "x")
  bind_columns(
    usual_values(fit), list(size = fit$size, cluster = factor(seq_len(fit$k)))
  )
}

# Each cluster's mean of each number, and its commonest level of the rest.
usual_values <- function(fit) {
  table <- used_table(fit)
  if (is.null(table)) {
    return(NULL)
  }
  cluster <- replace(fit$cluster, fit$wild, NA)
  usual <- observed_means(table$x, cluster, fit$k)
  for (j in which(lengths(table$levels) > 0)) {
    count <- length(table$levels[[j]])
    counts <- count_levels(table$x[, j], count, cluster, fit$k)
    usual[, j] <- replace(max.col(counts, "first"), rowSums(counts) == 0, NA)
  }
  table$x <- usual
  new_frame(restore_columns(table))
}

#' @rdname tidiers
#' @export
augment.dimclust <- function(x, data = NULL, newdata = NULL, adjust = NULL,
                             ...) {
  fit <- migrate_fit(x, "x")
  if (!is.null(adjust) && is.null(newdata)) {
    abort(c(
      "{.arg adjust} is for new rows, but {.arg newdata} was not given.",
      i = "The fit holds the values for its own rows."
    ), "argument")
  }
  data <- newdata %||% data %||% restore_table(fit)
  add_memberships(fit, data, newdata, adjust = adjust)
}

#' @rdname tidiers
#' @export
augment.dimclust_mixture <- function(x, data = NULL, newdata = NULL, ...) {
  add_memberships(x, newdata %||% data %||% x$data, newdata)
}

add_memberships <- function(fit, data, newdata, ...) {
  shares <- predict(fit, newdata, type = "prob", ...)
  cluster <- max.col(shares, "first")
  if (is.null(newdata)) cluster <- unname(fit$cluster)
  added <- c(
    list(
      .cluster = factor(cluster, seq_len(ncol(shares))),
      .probability = shares[cbind(seq_along(cluster), cluster)]
    ),
    stats::setNames(table_columns(shares), paste0(".prob_", colnames(shares)))
  )
  # Sparse matrices and Bioconductor's objects are too wide for a data frame.
  if (isS4(data) && !is.data.frame(data)) data <- NULL
  bound <- bind_columns(data, added)
  if (is.null(newdata) || is.null(data)) {
    labels <- row_labels(bound) %||% rownames(shares)
    if (!anyDuplicated(labels) && !anyNA(labels)) rownames(bound) <- labels
  }
  bound
}

# The columns that the fit holds, in the order in which they came.
restore_table <- function(fit) {
  too_wide <- is_sparse(fit$data) && is_profile_table(fit$data, fit$schema$kind)
  used <- if (!too_wide) used_table(fit)
  columns <- c(if (!is.null(used)) restore_columns(used), fit$aside)
  if (length(columns) > 0) {
    places <- match(names(fit$aside), fit$features$feature)
    new_frame(columns[order(c(if (!is.null(used)) fit$used, places))])
  }
}

#' @export
measured_rows.dimclust <- function(fit, rows) {
  fitted_scores(migrate_fit(fit, "x"), rows)
}
