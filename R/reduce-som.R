# With two units along each side, a grid doubles with each dimension.
most_som_dims <- 8

#' Self-organising map
#'
#' Trains a Kohonen map: a grid of nodes, called units, each of which holds a
#' prototype row. Each row, whether fitted or given to `predict()`, is reduced
#' to the grid position of the unit with the nearest prototype. It needs the
#' kohonen package.
#'
#' The grid starts flat along the leading principal components, with sides in
#' proportion to their spread. Training draws rows at random, so use
#' [set.seed()] for the same map each time. Rows that share a unit get the same
#' position, so the result has at most as many distinct rows as there are units.
#'
#' @inheritParams scale_minmax
#' @param dims The number of dimensions of the grid, at most 8. By default, the
#'   length of `sides`, or else 2, or 1 for a single column.
#' @param sides The number of units along each dimension. By default the grid
#'   has about `5 * sqrt(nrow(x))` units, and no more than about 400.
#' @param steps The number of rows that training draws for each unit.
#' @return A list. `x` holds each row's position, `unit` its unit, `grid` and
#'   `codes` each unit's position and prototype, and `error` the mean distance
#'   from a row to its prototype. `plot()` counts the rows in each unit.
#' @family reducers
#' @export
#' @examplesIf requireNamespace("kohonen", quietly = TRUE)
#' wine <- scale_minmax(paper_data("wine")[1:13])
#' set.seed(1)
#' som <- reduce_som(wine, dims = 2)
#' som
#' predict(som, wine[1:3, ])
#' plot(som)
reduce_som <- function(x, dims = NULL, sides = NULL, steps = 100) {
  need_package("kohonen", "for self-organising maps")
  x <- as_features(x)
  dims <- dims %||% if (is.null(sides)) min(2, ncol(x)) else length(sides)
  dims <- check_count(dims, "dims", most = min(ncol(x), most_som_dims))
  steps <- check_count(steps, "steps")
  if (!is.null(sides)) check_sides(sides, dims, ncol(x))

  units <- new_units(x)
  rows <- unname(in_units(x, units))
  pca <- leading_components(rows, dims)
  spread <- describe_columns(pca$x)$sd
  sides <- sides %||% choose_sides(spread, min(5 * sqrt(nrow(x)), 400))
  grid <- arrayInd(seq_len(prod(sides)), sides) + 0
  codes <- train_som(rows, flat_codes(grid, pca, spread), grid, steps)
  new_som(x, codes, grid, units)
}

check_sides <- function(sides, dims, width) {
  check_counts(sides, "sides")
  if (length(sides) != dims || any(sides < 2)) {
    abort(
      "{.arg sides} must give at least 2 units for each of {dims}
       dimension{?s}.",
      "argument"
    )
  }
  count <- prod(sides)
  check_memory(
    4 * count * (count + width), paste("A map of", format(count), "units"),
    "Give smaller {.arg sides}."
  )
}

# Lengthens whichever side has the widest cells, until there are enough units.
choose_sides <- function(spread, count) {
  sides <- rep(2L, length(spread))
  while (prod(sides) < count) {
    widest <- which.max(signif(spread / sides, 10))
    sides[[widest]] <- sides[[widest]] + 1L
  }
  sides
}

flat_codes <- function(grid, pca, spread) {
  t(pca$rotation %*% (t(scale(grid)) * spread) + pca$center)
}

# kohonen cannot be interrupted, so it is given the schedule in short stages.
train_som <- function(rows, codes, grid, steps) {
  map <- kohonen::somgrid(nrow(grid), 1, "hexagonal")
  # On a hexagonal map, kohonen takes plain distances between these points,
  # however many coordinates they have.
  map$pts <- grid
  draws <- as.double(steps) * nrow(grid)
  stages <- ceiling(draws / max(1, min(1e8 / length(codes), 1e6 / ncol(rows))))
  widest <- max(max(grid) / 3, 1.5)
  for (stage in seq_len(stages)) {
    done <- c(stage - 1, stage) / stages
    drawn <- sample.int(nrow(rows), max(2, draws / stages), replace = TRUE)
    codes <- kohonen::supersom(
      list(rows[drawn, , drop = FALSE]), map,
      rlen = 1, alpha = 0.1 - 0.09 * done, radius = widest * (1 - done),
      init = list(codes), dist.fcts = "sumofsquares", keep.data = FALSE
    )$codes[[1]]
    show_progress("Training the map", done[[2]])
  }
  unname(codes)
}

new_som <- function(x, codes, grid, units) {
  nearest <- .Call(C_nearest_rows, in_units(x, units), NULL, codes)
  prototypes <- t(t(codes) * units$unit + units$origin)
  colnames(prototypes) <- colnames(x)
  grid <- name_reduced(grid, NULL, "SOM")
  fields <- list(
    x = unit_positions(grid, nearest$index, x), unit = nearest$index,
    grid = grid, codes = prototypes,
    error = mean(nearest$distance) * units$unit,
    model = c(units, list(codes = codes))
  )
  new_reducer(fields, inputs_of(x), "Self-organising map", "dimclust_som")
}

unit_positions <- function(grid, unit, x) {
  name_reduced(grid[unit, , drop = FALSE], rownames(x), "SOM")
}

#' @export
reduce_rows.dimclust_som <- function(fit, x) {
  rows <- new_rows_in_units(x, fit$model)
  nearest <- .Call(C_nearest_rows, rows, NULL, fit$model$codes)
  unit_positions(fit$grid, nearest$index, x)
}

#' @export
describe_fit.dimclust_som <- function(fit) {
  sprintf(
    "The grid has %s units, and %s hold rows, at a mean distance of %s.",
    paste(fit$grid[nrow(fit$grid), ], collapse = " by "),
    format_count(length(unique(fit$unit))), format(fit$error, digits = 4)
  )
}

#' @export
glance_fit.dimclust_som <- function(fit) {
  list(units = nrow(fit$grid), error = fit$error)
}
