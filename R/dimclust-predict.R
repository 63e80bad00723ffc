#' @rdname predict.dimclust_fit
#' @export
predict.dimclust <- function(object, newdata = NULL, type = "cluster",
                             adjust = NULL, ...) {
  check_prediction(object, ...)
  check_choice(type, c("cluster", "prob"), "type")
  if (is.null(newdata) && !is.null(adjust)) {
    abort("{.arg adjust} is for new rows, so give {.arg newdata}.", "argument")
  }
  if (is.null(newdata) && type == "cluster") {
    return(object$cluster)
  }
  fit <- migrate_fit(object)
  if (is.null(newdata)) {
    x <- adjusted_rows(fit, seq_along(fit$cluster), fit$model$needed)
    return(predict_rows(fit$model, x, type))
  }
  x <- read_new_rows(fit, newdata, adjust)
  # Fits in the first format have no limits.
  predict_rows(fit$model, x, type, fit$model$limits, function(rows, cluster) {
    tell_of_far_rows(fit, rows, subtable(x, rows), cluster)
  })
}

read_new_rows <- function(fit, newdata, adjust) {
  if (is_from_dist(fit)) refuse_fit_to_distances("object")
  needed <- fit$model$needed
  x <- take_in_new(
    newdata, fit$about$inputs, fit$used[needed], schema_of(fit$schema, needed)
  )
  if (is.null(fit$adjustment)) {
    if (!is.null(adjust)) {
      abort(
        "{.arg adjust} was given, but the fit was not adjusted.",
        "argument"
      )
    }
    return(x)
  }
  design <- new_rows_design(fit$adjustment, newdata, adjust)
  remove_effects(adjustment_of(fit$adjustment, needed), x, design)
}

new_rows_design <- function(adjustment, newdata, adjust) {
  wanted <- names(adjustment$design$levels)
  if (is.null(adjust) && !adjustment$by_name) {
    abort(
      "The fit was adjusted, so give {.arg adjust} for the new rows too.",
      "argument"
    )
  }
  columns <- adjusting_columns(adjust %||% wanted, newdata, "newdata")
  if (length(wanted) > 1 || length(columns) > 1) {
    columns <- columns[match_names(wanted, names(columns), "adjust")]
  }
  design_matrix(adjustment$design, columns)
}

tell_of_far_rows <- function(fit, rows, x, cluster) {
  columns <- fit$model$needed[columns_to_blame(fit$model, x, cluster)]
  at_fault <- fit$features$feature[fit$used[columns]]
  inform(as_bullets(c(
    paste0(
      "No cluster for ", list_rows(rows, "row"), ", far from all the fitted ",
      "rows in ", list_some(quote_names(at_fault)), "."
    ),
    "Check that the new rows are in the same units."
  )), "far")
}
