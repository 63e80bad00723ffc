assignment_accuracy <- function(truth, cluster) {
  counts <- unclass(table(truth, cluster))
  if (nrow(counts) > ncol(counts)) counts <- t(counts)
  best <- clue::solve_LSAP(counts, maximum = TRUE)
  sum(counts[cbind(seq_along(best), best)]) / length(truth)
}

peer_silhouette <- function(cluster, distances) {
  mean(cluster::silhouette(cluster, distances)[, "sil_width"])
}
