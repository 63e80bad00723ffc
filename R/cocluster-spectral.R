fit_spectral <- function(x, k, vectors, restarts, max_iter) {
  counts <- if (is.null(vectors)) {
    default_vectors(k)
  } else {
    check_count(vectors, "vectors")
  }
  x <- moderate_scale(x)
  spectrum <- table_spectrum(x, max(counts))
  if (is.null(vectors) && k > 1) {
    spectrum <- without_islands(spectrum, k, max(counts))
  }
  embedding <- embed_table(spectrum$x, spectrum$sums, spectrum$singular)
  check_profiles(k, embedding$points)

  best <- NULL
  for (count in unique(pmin(counts, ncol(embedding$points)))) {
    fit <- partition_embedding(embedding, count, k, restarts, max_iter)
    if (is.null(fit)) next
    fit$cut <- normalised_cut(x, fit)
    fit$singular_values <- utils::head(spectrum$singular$d, count)
    if (is.null(best) || fit$cut < best$cut - 1e-10) best <- fit
  }
  best
}

# Dhillon's count, which can lay two blocks over each other, and the k - 1 that
# always part k blocks. The cap bounds the memory.
default_vectors <- function(k) {
  pmax(c(ceiling(log2(k)), min(k - 1, 32)), 1)
}

# The `points` of the rows and then the columns that are `filled`.
embed_table <- function(x, sums, singular) {
  cols <- singular$v * reciprocal(sqrt(sums$cols))
  axes <- cols / rep(singular$d, each = nrow(cols))
  if (ncol(cols) == 0) cols <- axes <- matrix(0, nrow(cols))
  model <- list(axes = axes, used = sums$cols > 0)
  filled <- c(sums$rows > 0, model$used)
  points <- rbind(spectral_points(x, model), cols)[filled, , drop = FALSE]
  list(points = points, filled = filled, rows = nrow(x), model = model)
}

# k-means on the first `count` vectors, or NULL if they cannot part k clusters.
partition_embedding <- function(embedding, count, k, restarts, max_iter) {
  points <- embedding$points[, seq_len(count), drop = FALSE]
  if (count_distinct_rows(points, k) < k) {
    return(NULL)
  }
  fit <- number_by_first_row(sampled_kmeans(points, k, restarts, max_iter))
  cluster <- rep(NA_integer_, length(embedding$filled))
  cluster[embedding$filled] <- fit$cluster
  model <- embedding$model
  model$axes <- model$axes[, seq_len(count), drop = FALSE]
  rows <- seq_len(embedding$rows)
  list(
    rows = cluster[rows], cols = cluster[-rows], shape = c(k, k),
    converged = fit$converged, model = c(model, list(centers = fit$centers))
  )
}

# Restarts are compared on a sample, and only the best runs on all the points.
sampled_kmeans <- function(points, k, restarts, max_iter) {
  passes <- as.integer(min(100 * max_iter, .Machine$integer.max))
  drawn <- points[sample_up_to(nrow(points), 1000 * k), , drop = FALSE]
  if (count_distinct_rows(drawn, k) < k) drawn <- points
  fit <- run_kmeans(drawn, k, restarts, max_iter = passes)
  run_kmeans(points, fit$centers, max_iter = passes)
}

# What the method sets out to minimise: over the clusters, the sum of the share
# of each one's total that lies outside its own block.
normalised_cut <- function(x, fit) {
  k <- fit$shape[[1]]
  blocks <- block_sums(x, fit$rows, fit$cols, fit$shape)
  k - sum(2 * diag(blocks) / (rowSums(blocks) + colSums(blocks)))
}

# A row's scaled singular vectors are its weighted mean of the columns' `axes`.
# A row with nothing in the columns that were `used` has none.
spectral_points <- function(x, model) {
  sums <- times(x, cbind(model$used, model$axes))
  sums[, -1, drop = FALSE] / sums[, 1]
}

check_profiles <- function(k, points) {
  distinct <- count_profiles(points, k)
  if (distinct < k) {
    abort(c(
      "{.arg k} asks for {k} clusters, but the rows and columns of {.arg x} have
       only {distinct} distinct pattern{?s}.",
      i = "Empty rows do not count, and rows in proportion count as one."
    ), "distinct")
  }
}

#' @export
assign_rows.dimclust_spectral <- function(fit, x) {
  points <- spectral_points(moderate_scale(x), fit$model)
  empty <- is.na(points[, 1])
  points[empty, ] <- 0
  nearest <- .Call(C_nearest_rows, points, NULL, fit$model$centers)$index
  replace(nearest, empty, NA)
}
