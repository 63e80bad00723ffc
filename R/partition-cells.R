# Covers the rows with small cells, and merges those that no valley divides.
merge_cells <- function(scores, depth = method$valley_depth) {
  cover <- cover_rows(scores)
  # Dense cells are thinned, so that a rare group keeps all its rows.
  sizes <- tabulate(cover)
  most <- ceiling(method$valley_rows / length(sizes))
  if (nrow(scores) <= method$valley_rows) most <- Inf
  shuffled <- sample.int(nrow(scores))
  rows <- shuffled[place_in_group(cover[shuffled]) <= most]
  # Merging reads a cell's rows many times, so they should lie together.
  rows <- rows[order(cover[rows], rows)]
  cell <- cover[rows]
  weights <- pmax(sizes / most, 1)[cell]
  scores <- subtable(scores, rows)
  group <- 1L
  if (length(sizes) > 1) {
    nearest <- nearest_neighbours(cluster_means(scores, cell), 2, scores)$index
    group <- .Call(
      C_merge_to_peaks, scores, weights, cell,
      ifelse(nearest[, 1] == cell, nearest[, 2], nearest[, 1]), length(sizes),
      c(method$valley_evidence, depth, method$fewest_rows)
    )
  }
  back <- order(rows)
  list(
    rows = rows[back], weights = weights[back],
    cluster = renumber(group[cell[back]])
  )
}

# Cells from a sample, and more for the rows that lie farthest from those.
cover_rows <- function(scores) {
  rows <- sample_up_to(nrow(scores), 2 * method$sample_rows)
  sample <- subtable(scores, rows)
  cell <- ward_cells(sample, min(method$most_cells, nrow(sample) %/% 6))
  if (length(rows) == nrow(scores)) {
    return(cell)
  }
  more <- subtable(scores, sample_up_to(nrow(scores), method$valley_rows))
  start <- cluster_means(sample, cell)
  centers <- run_kmeans(more, start, max_iter = 5L)$centers
  nearest <- nearest_neighbours(centers, 1, scores)
  count <- min(method$sample_rows %/% 2, nrow(scores) %/% 50)
  far <- utils::head(order(-nearest$distance), count)
  extra <- ward_cells(scores[far, , drop = FALSE], count %/% 10)
  renumber(replace(c(nearest$index), far, max(cell) + extra))
}

ward_cells <- function(scores, count) {
  if (nrow(scores) < 2) {
    return(rep(1L, nrow(scores)))
  }
  tree <- ward_tree(scores)
  count <- min(max(count, 4), 1 + sum(tree$height > 1e-9))
  .Call(C_cut_tree, tree$merge, count)
}
