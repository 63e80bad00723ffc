# A generator partitions the rows of a prepared space, once for each `k`.

# For each generator, a list of labels.
generate <- function(space, k, peaks) {
  distances <- .Call(C_pairwise_dist, space$blurred, NULL, FALSE)
  links <- link_tree(space$graph, distances)
  found <- list(
    kmeans = by_kmeans(space$scores, k), links = cut_at(links, k),
    spectral = by_spectrum(space$graph, links, k)
  )
  found$mixture <- by_mixture(space, found$kmeans, k)
  if (max(peaks) > 1) found$split <- by_splitting(space$scores, peaks, k)
  # In many dimensions the shortest links tell little.
  if (has_few_components(space)) {
    reach <- space$lengths[min(3, nrow(space$lengths)), ]
    # Genie's authors advise this bound on the Gini index of the sizes.
    found$genie <- cut_at(.Call(C_spanning_tree, distances, reach, 0.3), k)
  }
  found
}

cut_at <- function(merges, k) {
  lapply(k, function(k) .Call(C_cut_tree, merges, k))
}

by_kmeans <- function(scores, k) {
  # Later iterations move few rows, which hardly matters among many candidates.
  most <- if (length(k) == 1) 100L else 12L
  lapply(k, function(k) {
    quick_kmeans(scores, k, restarts = if (k <= 12) 4L else 1L, max_iter = most)
  })
}

by_mixture <- function(space, starts, k) {
  # Many Gaussians in many dimensions are slow to fit, and seldom win.
  worthwhile <- k <= 10 | length(k) == 1 | has_few_components(space)
  lapply(starts[worthwhile], function(start) {
    run_mixture(space, start, steps = 12L)$cluster
  })
}

# Starts from the groups between valleys, and halves the one with the most
# scatter until there are `k`.
by_splitting <- function(scores, cluster, k) {
  scatter_of <- function(scores, cluster) {
    cluster_spreads(scores, cluster) * tabulate(cluster)
  }
  scatter <- scatter_of(scores, cluster)
  found <- list()
  for (count in setdiff(seq_len(max(k)), cluster)) {
    widest <- which.max(scatter)
    rows <- which(cluster == widest)
    own <- subtable(scores, rows)
    half <- quick_kmeans(own, 2, restarts = 2L)
    if (max(half) == 1) break
    cluster[rows[half == 2]] <- count
    scatter[c(widest, count)] <- scatter_of(own, half)
    if (count %in% k) found <- c(found, list(cluster))
  }
  found
}

# Average linkage on the links, which merges the two groups with the greatest
# share of their pairs linked. Distance decides between groups with no links.
link_tree <- function(graph, distances) {
  rows <- ncol(graph)
  ends <- cbind(c(graph), c(col(graph)))
  low <- pmin(ends[, 1], ends[, 2])
  pair <- (low - 1) * (rows - low / 2) + abs(ends[, 1] - ends[, 2])
  costs <- 1 + distances * (1e-7 * reciprocal(max(distances)))
  for (once in split(pair, ends[, 1] < ends[, 2])) {
    costs[once] <- costs[once] - 0.5
  }
  .Call(C_link_distances, costs, rows, match("average", names(linkages)))$merge
}

# Spectral clustering, of the small cells that the link tree starts with. A weak
# link between all rows keeps small islands from taking the leading vectors.
by_spectrum <- function(graph, merges, k) {
  cell <- .Call(C_cut_tree, merges, min(ncol(graph), max(200, 2 * k)))
  count <- max(cell)
  pair <- cell[graph] + count * (cell[col(graph)] - 1L)
  links <- matrix(tabulate(pair, count^2), count)
  sizes <- tabulate(cell)
  weak <- 0.02 * nrow(graph) * tcrossprod(sizes) / ncol(graph)
  links <- links + t(links) + weak
  scale <- 1 / sqrt(rowSums(links))
  vectors <- direct_eigenpairs(links * tcrossprod(scale), max(k))$vectors
  lapply(k, function(k) {
    by_kmeans(on_sphere(first_columns(vectors, k)), k)[[1]][cell]
  })
}
