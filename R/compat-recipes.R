#' Select columns in a recipe
#'
#' Steps for the recipes package. `step_mcr()` keeps the columns that
#' [reduce_mcr()] chooses, which are those that the others predict least.
#' `step_signal()` keeps those that [reduce_signal()] finds to show clusters.
#' The other selected columns are removed.
#'
#' After `prep()`, `tidy()` has a row for each selected column: `terms`, its
#' weight or importance as `value`, `kept` and `id`.
#'
#' @section Tuning:
#' `num_terms` can be tuned in both steps, or `threshold` in `step_mcr()`. The
#' range comes from the recipe's data, after the earlier steps have run on it.
#' `num_terms` goes from 1 to the number of columns that vary, and `threshold`
#' from the least weight to the upper quartile of the weights. To keep fewer
#' than a quarter of the columns, tune `num_terms`.
#'
#' If an earlier step is tuned too, the columns are not yet known. `num_terms`
#' then runs from 1 to 20, and `threshold` needs a grid or a range from you.
#'
#' @param recipe A recipe.
#' @param ... Selectors for the numeric columns to choose among.
#' @param num_terms The number of columns to keep, if that many vary. By
#'   default the method decides.
#' @param threshold In place of `num_terms`, keep the columns whose
#'   [mcr_weights()] are above this. The weights sum to 1.
#' @param role,trained,skip,id As in every step of a recipe.
#' @return The recipe, with the step added.
#' @export
#' @examplesIf requireNamespace("recipes", quietly = TRUE)
#' recipe <- recipes::recipe(class ~ ., paper_data("wine")) |>
#'   step_mcr(recipes::all_numeric_predictors(), num_terms = 4) |>
#'   recipes::prep()
#' tidy(recipe, number = 1)
#' recipes::bake(recipe, new_data = NULL)
step_mcr <- function(recipe, ..., num_terms = NULL, threshold = NULL,
                     role = NA, trained = FALSE, skip = FALSE,
                     id = recipes::rand_id("mcr")) {
  add_selection_step(recipe, "mcr", list(
    terms = ggplot2::vars(...), num_terms = num_terms, threshold = threshold,
    role = role, trained = trained, skip = skip, id = id
  ))
}

#' @rdname step_mcr
#' @export
step_signal <- function(recipe, ..., num_terms = NULL, role = NA,
                        trained = FALSE, skip = FALSE,
                        id = recipes::rand_id("signal")) {
  add_selection_step(recipe, "signal", list(
    terms = ggplot2::vars(...), num_terms = num_terms, role = role,
    trained = trained, skip = skip, id = id
  ))
}

add_selection_step <- function(recipe, method, fields) {
  need_package("recipes", "for a recipe step")
  classes <- c(paste0("step_", method), "step")
  step <- structure(fields, class = classes)
  step$ranges <- tuning_ranges(step, recipe)
  recipes::add_step(recipe, step)
}

# tune will not fill in a range from the data while a recipe is being tuned, so
# the step has to bring its own.
tuning_ranges <- function(step, recipe) {
  is_tuned <- function(step) nrow(generics::tune_args(step)) > 0
  unknown <- any(vapply(recipe$steps, is_tuned, TRUE)) ||
    nrow(recipe$template) < 2
  if (!is_tuned(step) || unknown) {
    return(NULL)
  }
  # Earlier steps may draw random numbers.
  trained <- with_seed(1, recipes::prep(recipe))
  x <- selected_columns(step, recipes::bake(trained, NULL), summary(trained))
  if (is.null(x)) {
    return(NULL)
  }
  list(
    num_terms = c(1L, count_varying(x)),
    threshold = if (is.call(step$threshold)) threshold_range(x)
  )
}

# The largest weights differ most between resamples, and a threshold above them
# all is an error. The allowance for rounding keeps every one of equal weights.
threshold_range <- function(x) {
  weight <- mcr_weights(x)$weight
  stats::quantile(weight[weight > 0], c(0, 0.75), names = FALSE) * (1 - 1e-10)
}

# As a checked matrix, or `NULL` if there are none.
selected_columns <- function(step, training, info) {
  columns <- recipes::recipes_eval_select(step$terms, training, info)
  if (length(columns) == 0) {
    return(NULL)
  }
  x <- as_features(training[columns], "training")
  if (count_varying(x) == 0) {
    abort(
      "Every column that {.fn {class(step)[[1]]}} selects is constant.",
      "constant"
    )
  }
  x
}

count_varying <- function(x) {
  sum(describe_columns(x)$sd > 0)
}

#' @exportS3Method recipes::prep
prep.step_mcr <- function(x, training, info = NULL, ...) {
  columns <- selected_columns(x, training, info)
  x$features <- if (!is.null(columns)) {
    select_for_step(x, columns)$features
  } else {
    data.frame(feature = character(), value = double(), kept = logical())
  }
  x$trained <- TRUE
  x
}

select_for_step <- function(step, x) {
  if (!is.null(step$threshold) && !is.null(step$num_terms)) {
    abort("Give {.arg threshold} or {.arg num_terms}, not both.", "argument")
  }
  # A tuning grid cannot know how many columns each resample will have.
  dims <- if (!is.null(step$num_terms)) {
    min(check_count(step$num_terms, "num_terms"), count_varying(x))
  }
  if (inherits(step, "step_mcr")) {
    reduce_mcr(x, step$threshold, dims)
  } else {
    reduce_signal(x, dims)
  }
}

#' @exportS3Method recipes::bake
bake.step_mcr <- function(object, new_data, ...) {
  features <- object$features
  match_names(features$feature[features$kept], names(new_data), "new_data")
  new_data[!names(new_data) %in% features$feature[!features$kept]]
}

#' @export
print.step_mcr <- function(x, width = max(20, getOption("width") - 30),
                                ...) {
  method <- if (inherits(x, "step_mcr")) "MCR" else "Signal"
  title <- paste(method, if (x$trained) "selection kept " else "selection on ")
  kept <- x$features$feature[x$features$kept]
  recipes::print_step(kept, x$terms, x$trained, title, width)
  invisible(x)
}

#' @export
tidy.step_mcr <- function(x, ...) {
  columns <- if (x$trained) {
    list(
      terms = x$features[[1]], value = x$features[[2]], kept = x$features$kept
    )
  } else {
    list(terms = recipes::sel2char(x$terms), value = NA_real_, kept = NA)
  }
  tibble::as_tibble(c(columns, id = x$id))
}

#' @exportS3Method generics::tunable
tunable.step_mcr <- function(x, ...) {
  # The call is how dials marks a bound that is not known.
  ranges <- list(
    num_terms = x$ranges$num_terms %||% c(1L, 20L),
    threshold = x$ranges$threshold %||% rep(list(quote(unknown())), 2)
  )
  ranges <- ranges[names(ranges) %in% names(x)]
  tibble::tibble(
    name = names(ranges),
    call_info = lapply(names(ranges), function(name) {
      list(pkg = "dials", fun = name, range = ranges[[name]])
    }),
    source = "recipe", component = class(x)[[1]], component_id = x$id
  )
}

#' @exportS3Method generics::required_pkgs
required_pkgs.step_mcr <- function(x, ...) {
  "dimclust"
}

# recipes allows a step only one class of its own, so the two share by name.

#' @exportS3Method recipes::prep
prep.step_signal <- prep.step_mcr

#' @exportS3Method recipes::bake
bake.step_signal <- bake.step_mcr

#' @export
print.step_signal <- print.step_mcr

#' @export
tidy.step_signal <- tidy.step_mcr

#' @exportS3Method generics::tunable
tunable.step_signal <- tunable.step_mcr

#' @exportS3Method generics::required_pkgs
required_pkgs.step_signal <- required_pkgs.step_mcr
