#' Multidimensional scaling
#'
#' Places the rows in `dims` dimensions so as to minimise stress: the sum over
#' all pairs of the squared difference between their given distance and their
#' new one. It starts from classical scaling, which for a table is the same as
#' [reduce_pca()], and descends from there to a local minimum by the L-BFGS
#' method of [stats::optim()]. No random numbers are drawn.
#'
#' Time and memory grow with the square of the rows. For many rows, fit a sample
#' and [predict()][predict.dimclust_fit] the rest: each new row goes where its
#' own stress against the fitted rows is least. A fit to a `dist` cannot place
#' new rows.
#'
#' @param x A numeric table, or a [dist] such as [pairwise_dist()] gives for
#'   other metrics and for weights.
#' @param dims The number of dimensions: at most the columns of a table, or one
#'   less than the rows of a `dist`. By default 2, or 1 if that is the most.
#' @param max_iter The most iterations. Reaching it gives a warning.
#' @param tolerance The descent stops when an iteration lowers the stress by
#'   less than this share of it.
#' @return A list. `x` holds the positions, centred and turned to their
#'   principal axes. `stress` is the square root of the stress over the sum of
#'   the squared given distances, from 0 for a perfect fit to 1, and
#'   `start_stress` is the same for classical scaling.
#' @family reducers
#' @export
#' @examples
#' wine <- scale_minmax(paper_data("wine")[1:13])
#' mds <- reduce_mds(wine[-(1:3), ], dims = 2)
#' mds
#' predict(mds, wine[1:3, ])
#' plot(reduce_mds(eurodist))
reduce_mds <- function(x, dims = NULL, max_iter = 1000, tolerance = 1e-8) {
  max_iter <- check_count(max_iter, "max_iter")
  tolerance <- check_number(tolerance, "tolerance", above = 0, below = 1)
  problem <- if (inherits(x, "dist")) {
    dist_problem(as_distances(x), dims)
  } else {
    table_problem(as_features(x), dims)
  }
  fit <- minimise_stress(problem, max_iter, tolerance)
  if (!fit$converged) warn_unconverged("Multidimensional scaling", max_iter)
  new_mds(fit, problem)
}

# A problem holds the `distances` in its `units`, a `start`, and each row's
# `twin`: the first row that it cannot be told from.
table_problem <- function(x, dims) {
  dims <- check_count(dims %||% min(2, ncol(x)), "dims", most = ncol(x))
  check_stress_memory(nrow(x), copies = 1)
  units <- new_units(x)
  rows <- in_units(x, units)
  list(
    distances = .Call(C_pairwise_dist, rows, NULL, FALSE), units = units,
    start = leading_components(rows, dims)$x, twin = first_twins(rows),
    names = rownames(x), data = x
  )
}

dist_problem <- function(x, dims) {
  rows <- attr(x, "Size")
  dims <- check_count(dims %||% min(2, rows - 1), "dims", most = rows - 1)
  check_stress_memory(rows, copies = 2)
  largest <- max(x)
  if (largest == 0) abort("Every distance in {.arg x} is 0.", "constant")
  unit <- power_below(largest)
  distances <- unclass(x) / unit
  landmarks <- choose_landmarks(distances, rows, max(100, 2 * dims))
  list(
    distances = distances, units = list(unit = unit),
    start = classical_scaling(landmarks, dims),
    twin = first_twins(landmarks$distances), names = attr(x, "Labels")
  )
}

check_stress_memory <- function(rows, copies) {
  check_memory(
    copies * choose(rows, 2), paste("Scaling", count_of(rows, "row")),
    "Fit a sample of the table's rows and {.fn predict} the rest, or use
     {.fn reduce_pca}."
  )
}

first_twins <- function(x) {
  rank <- .Call(C_rank_distinct_rows, x)
  match(rank, rank)
}

minimise_stress <- function(problem, max_iter, tolerance) {
  start <- problem$start
  stress_at <- stress_function(problem$distances, dim(start))
  total <- stress_at(0 * start)$stress
  first <- stress_at(start)$stress
  fit <- list(par = start, value = first, convergence = 0)
  if (first > 1e-20 * total) {
    # Rows that start at one point, and a dimension that starts flat, feel no
    # force that would part them.
    nudge <- sin(outer(problem$twin, seq_len(ncol(start))))
    fit <- stats::optim(
      start + 1e-3 * sqrt(first) / nrow(start) * nudge,
      function(positions) stress_at(positions)$stress,
      function(positions) stress_at(positions)$gradient,
      method = "L-BFGS-B",
      # optim() takes its tolerance as relative only for values above 1.
      control = list(
        fnscale = 1e-6 * first, maxit = max_iter,
        factr = tolerance / .Machine$double.eps
      )
    )
  }
  list(
    positions = fit$par, stress = sqrt(fit$value / total),
    start_stress = sqrt(first / total), converged = fit$convergence != 1
  )
}

# One pass gives both the value and the gradient, which optim() asks for apart.
stress_function <- function(distances, shape) {
  last <- NULL
  function(positions) {
    dim(positions) <- shape
    if (!identical(positions, last$positions)) {
      last <<- .Call(C_stress, positions, distances)
      last$positions <<- positions
    }
    last
  }
}

new_mds <- function(fit, problem) {
  positions <- fit$positions
  inputs <- NULL
  if (!is.null(problem$data)) {
    positions <- positions[problem$twin, , drop = FALSE]
    inputs <- inputs_of(problem$data)
  }
  axes <- orient_columns(leading_components(positions, ncol(positions))$x)
  fields <- c(
    list(x = name_reduced(axes * problem$units$unit, problem$names, "MDS")),
    fit[c("stress", "start_stress", "converged")],
    list(data = problem$data, units = problem$units)
  )
  new_reducer(fields, inputs, "Multidimensional scaling", "dimclust_mds")
}

#' @export
predict.dimclust_mds <- function(object, newdata = NULL, ...) {
  if (!is.null(newdata)) fitted_rows(object, "object")
  NextMethod()
}

#' @export
reduce_rows.dimclust_mds <- function(fit, x) {
  units <- fit$units
  placed <- .Call(
    C_place_rows, new_rows_in_units(x, units), in_units(fit$data, units),
    fit$x / units$unit
  )
  name_reduced(placed * units$unit, rownames(x), "MDS")
}

#' @export
describe_fit.dimclust_mds <- function(fit) {
  c(
    sprintf(
      "Stress is %.4f, against %.4f for classical scaling.",
      fit$stress, fit$start_stress
    ),
    describe_convergence(fit)
  )
}

#' @export
glance_fit.dimclust_mds <- function(fit) {
  unclass(fit)[c("stress", "converged")]
}
