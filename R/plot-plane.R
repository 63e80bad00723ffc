# The picture of a fit's clusters, before it is drawn: the `rows` shown, their
# `x` and `y`, the axes' `labels`, and a `note` on how to read it.
cluster_plane <- function(fit, most = most_plotted_rows) {
  rows <- picture_rows(fit, most)
  scores <- fitted_scores(fit, rows)
  flat <- ncol(scores) <= 2
  count <- min(ncol(scores), trusted_components(fit))
  if (count > 2) {
    plane <- separating_plane(first_columns(scores, count), fit$cluster[rows])
    labels <- paste("Discriminant", 1:2)
    if (fit$k == 2) labels[[2]] <- "Main direction of the remaining spread"
    note <- "The plane that separates the clusters best."
  } else {
    if (!flat) scores <- principal_scores(fit, rows)
    plane <- cbind(scores, rows)
    labels <- c("Component 1", if (ncol(scores) > 1) "Component 2" else "Row")
    note <- "The leading principal components."
  }
  if (fit$k > 3 && !flat) {
    note <- paste(note, "Clusters that overlap here may differ in other ways.")
  }
  list(
    rows = rows, x = unname(plane[, 1]), y = unname(plane[, 2]),
    labels = labels, note = note
  )
}

# A wild row would squeeze all the others into a corner.
picture_rows <- function(fit, most) {
  fit$cluster[fit$wild] <- NA
  spread_rows(fit, most)
}

# Given enough directions for few rows, some plane shows gaps between any
# clusters. So the search is free only where the fit found distinct groups, and
# is not made where it found one cloud.
trusted_components <- function(fit, rows_for_each = 50) {
  if (fit$k == 1 || fit$verdict$kind == "nothing") {
    2
  } else if (fit$verdict$kind == "groups") {
    Inf
  } else {
    length(searched_rows(fit)) %/% rows_for_each
  }
}

# Fisher's discriminants, of rows that are whitened within their clusters.
separating_plane <- function(scores, cluster) {
  cluster <- renumber(cluster)
  centers <- cluster_means(scores, cluster)
  within <- crossprod(scores - centers[cluster, , drop = FALSE]) / nrow(scores)
  # The ridge keeps a direction with next to no spread from taking over.
  ridge <- 0.05 * mean(diag(within)) + 1e-6 * mean(centers^2)
  whiten <- symmetric_power(within + diag(ridge, ncol(scores)), -0.5)
  plane <- scores %*% (whiten %*% parting_directions(centers %*% whiten))
  if (nrow(centers) == 2) {
    rest <- stats::lm.fit(cbind(1, plane[, 1]), scores)$residuals
    plane[, 2] <- rest %*% direct_eigenpairs(crossprod(rest), 1)$vectors
  }
  plane
}

# Fisher's own criterion spends the plane on the clusters that lie farthest out.
# Here each round gives more weight to the pairs that the last plane hid, and
# the plane with the least overlap wins.
parting_directions <- function(centers, rounds = 40) {
  pairs <- which(upper.tri(diag(nrow(centers))), arr.ind = TRUE)
  steps <- centers[pairs[, 1], , drop = FALSE] -
    centers[pairs[, 2], , drop = FALSE]
  # It falls off more slowly than a Gaussian's, as real clusters' tails do.
  overlap_of <- function(steps) 1 / (1 + rowSums(steps^2) / 9)
  headings <- on_sphere(steps)
  weights <- rep(1, nrow(steps))
  best <- list(overlap = Inf)
  for (round in seq_len(if (nrow(centers) > 3) rounds else 1)) {
    scatter <- crossprod(headings * sqrt(weights / max(weights)))
    directions <- direct_eigenpairs(scatter, 2)$vectors
    hidden <- overlap_of(steps %*% directions)^2 - overlap_of(steps)^2
    if (sum(hidden) < best$overlap) {
      best <- list(overlap = sum(hidden), directions = directions)
    }
    weights <- weights * exp(hidden)
  }
  best$directions
}

# The same fields from UMAP, which is not told the clusters.
cluster_map <- function(fit) {
  need_package("uwot", "to draw a map")
  rows <- picture_rows(fit, most_plotted_rows)
  if (length(rows) < 10) {
    abort("A map needs 10 rows, and the fit has {length(rows)}.", "shape")
  }
  scores <- fitted_scores(fit, rows)
  near <- nearest_neighbours(scores, min(15, length(rows) %/% 2))
  graph <- list(
    idx = cbind(seq_along(rows), near$index), dist = cbind(0, near$distance)
  )
  map <- with_seed(fit$seed, {
    start <- cbind(scores, 0)[, 1:2] + stats::rnorm(2 * length(rows), sd = 0.01)
    uwot::umap(
      NULL, nn_method = graph, init = 10 * start / max(abs(start)),
      min_dist = 0.3, n_epochs = 200, n_threads = 1, verbose = FALSE
    )
  })
  list(
    rows = rows, x = unname(map[, 1]), y = unname(map[, 2]),
    labels = paste("UMAP", 1:2),
    note = "The map keeps neighbours together. Sizes and gaps are not to scale."
  )
}

# For each group, the point nearest to its middle, where a label can stand.
label_points <- function(picture, group) {
  x <- unit_columns(cbind(picture$x, picture$y))
  vapply(split(seq_along(group), group, drop = TRUE), function(own) {
    from_middle <- function(values) (values - stats::median(values))^2
    own[[which.min(from_middle(x[own, 1]) + from_middle(x[own, 2]))]]
  }, 0L)
}

picture_caption <- function(picture, fit) {
  shown <- length(picture$rows)
  c(picture$note, if (shown < sum(fit$size)) {
    paste0(
      format_count(shown), " of ", count_of(sum(fit$size), "row"), " are shown."
    )
  })
}
