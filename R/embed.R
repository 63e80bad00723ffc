# A view's leading principal components. A space is a `view` and the `axes` on
# which its rows are projected.

# With the sample's `scores`, their `sd`, and how many components are `strong`,
# or above the noise. `floor` is the covariance of the view's blur.
fit_space <- function(view, x, count) {
  rows <- encode_rows(view, x)
  found <- principal_axes(rows, count)
  blur <- c(
    view$blur %||% numeric(nrow(found$rotation) - length(view$beside$blur)),
    view$beside$blur
  )
  list(
    view = view,
    axes = found[c("center", "rotation", "unit")],
    scores = found$scores,
    sd = found$sd,
    strong = count_strong(found, dim(rows)),
    floor = crossprod(found$rotation * (blur / found$unit))
  )
}

# The components that stand above the noise, and some more. Finding many costs
# the most, so that waits until the usual ones have all been strong.
fit_strong_space <- function(view, x) {
  space <- fit_space(view, x, method$components)
  if (space$strong == method$components) {
    space <- fit_space(view, x, method$most_components)
  }
  least <- ceiling(0.7 * usual_components(nrow(x)))
  stretch_space(space, max(least, space$strong))
}

# Noise alone gives no variance above the edge of Marchenko and Pastur's law.
count_strong <- function(axes, shape) {
  variance <- axes$sd^2
  places <- seq_along(variance)
  rest <- (axes$total - cumsum(variance)) / pmax(shape[[2]] - places, 1)
  edge <- rest * (1 + sqrt(shape[[2]] / shape[[1]]))^2
  max(0, which(variance > 1.1 * edge & places < min(shape) / 2))
}

# The first `count` components, each divided by a `power` of its spread.
stretch_space <- function(space, count, power = 0) {
  count <- min(count, length(space$sd))
  by <- diag(space$sd[seq_len(count)]^-power, length(space$sd), count)
  transform_space(space, by)
}

# The space whose scores are the old ones times the matrix `by`.
transform_space <- function(space, by) {
  space$axes$rotation <- project(space$axes$rotation, by)
  space$scores <- project(space$scores, by)
  space$floor <- crossprod(by, space$floor %*% by)
  space$sd <- sqrt(colSums((by * space$sd)^2))
  space
}

on_sphere <- function(scores) {
  scores * reciprocal(sqrt(rowSums(scores^2)))
}

embed_rows <- function(space, x) {
  scores <- over_rows(nrow(x), row_width(x, list(space)), function(rows) {
    list(scores = view_scores(space$view, space$axes, subtable(x, rows)))
  })$scores
  if (isTRUE(space$axes$sphere)) on_sphere(scores) else scores
}

view_scores <- function(view, axes, x) {
  if (!is_count_view(view)) {
    return(axis_scores(axes, encode_rows(view, x)))
  }
  directions <- axes$rotation / axes$unit
  less_center(project_counts(view, x, directions), directions, axes$center)
}

# The values that a row takes up in these `spaces`, and some `more`. Sparse
# counts are read where they lie, so cutting them into chunks would only copy.
row_width <- function(x, spaces, more = 0) {
  views <- lapply(spaces, `[[`, "view")
  counts <- vapply(views, is_count_view, TRUE)
  if (is_sparse(x) && all(counts)) {
    return(0)
  }
  more + max(cells_per_row(x), lengths(lapply(views, entry_columns)))
}

# Scores with the steps between a discrete column's values hidden, so that they
# do not pass for gaps between clusters.
blur_scores <- function(scores, floor) {
  if (sum(diag(floor)) < 1e-12) {
    return(scores)
  }
  noise <- matrix(stats::rnorm(length(scores)), nrow(scores))
  scores + project(noise, symmetric_power(floor, 0.5))
}

usual_components <- function(rows) {
  min(method$components, max(4, rows %/% 7))
}

cells_per_row <- function(x) {
  length(stored_values(x)) / nrow(x)
}

has_few_components <- function(space) {
  length(space$sd) <= method$few_components
}
