# A column for each row, listing its nearest other rows.
neighbour_graph <- function(x, count = 10) {
  count <- min(count, nrow(x) - 1)
  matrix(.Call(C_neighbours, x, NULL, count)$index, count)
}

# The share of links that leave their cluster, over the share that would by
# chance: 0 for clusters with gaps between them, and 1 for random ones.
leak <- function(graph, cluster) {
  chance <- 1 - sum((tabulate(cluster) / length(cluster))^2)
  leaving <- mean(cluster[graph] != rep(cluster, each = nrow(graph)))
  if (chance > 0) leaving / chance else 0
}

# Spectral clustering. A weak link between all rows keeps small islands from
# taking the leading vectors.
graph_partition <- function(graph, k) {
  rows <- ncol(graph)
  links <- min(nrow(graph), max(2, rows %/% (2 * k)))
  graph <- graph[seq_len(links), , drop = FALSE]
  weak <- 0.02 * links
  scale <- 1 / sqrt((links + tabulate(graph, rows)) / 2 + weak)
  multiply <- function(vectors) {
    by_row <- rep(scale, each = nrow(vectors))
    vectors <- vectors * by_row
    by_row * (.Call(C_multiply_by_links, graph, vectors) + weak * rowMeans(vectors))
  }
  vectors <- leading_eigen(multiply, rows, k, lowest = -1)$vectors
  quick_kmeans(vectors / sqrt(rowSums(vectors^2)), k)
}
