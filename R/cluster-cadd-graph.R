neighbour_count <- function(rows, most) {
  min(most, ceiling(sqrt(rows)), rows - 1)
}

base_radius <- function(graph, coef) {
  graph$mean / graph$rows^coef
}

network_of <- function(graph) {
  graph[c("from", "to", "base_needed", "density", "counts")]
}

grow_groups <- function(graph, coef) {
  .Call(C_cadd_grow, network_of(graph), base_radius(graph, coef))
}

# The clusters at each of `coefs`. Given `k`, `min_size` moves to come near it.
climb_ladder <- function(graph, coefs, min_size, k = NULL, most_crossings = 0) {
  bases <- base_radius(graph, coefs)
  .Call(
    C_cadd_ladder, network_of(graph), bases, min_size, k %||% 0L, most_crossings
  )
}
