# The best candidate at each number of clusters, as `scan_k()` describes it.
scan_candidates <- function(candidates, pool, winner, plain) {
  score <- candidates$score
  if (plain && candidates$allowed[[1]] && candidates$k[[1]] > 1) {
    score <- pool$agreement[, winner]
  }
  if (candidates$k[[winner]] == 1) score[[winner]] <- 1
  listed <- candidates$allowed | seq_along(score) == winner
  k <- sort(unique(candidates$k[listed]))
  best <- vapply(k, function(k) best_of(score, listed & candidates$k == k), 0L)
  best[k == candidates$k[[winner]]] <- winner
  rows <- thin_rows(nrow(pool$labels), 500)
  scores <- pool$spaces[[1]]$scores[rows, , drop = FALSE]
  silhouette <- function(i) score_silhouette(scores, pool$labels[rows, i])
  shown <- candidates[best, ]
  new_frame(list(
    k = as.integer(k), score = score[best], leak = shown$own_leak,
    silhouette = vapply(best, silhouette, 0),
    curved = k > 1 & has_gaps(shown) & !has_straight_gaps(shown),
    evidence = shown$evidence, chosen = best == winner,
    distinct = k > 1 & has_gaps(shown)
  ), "dimclust_k_scan")
}
