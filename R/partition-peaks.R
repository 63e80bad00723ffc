# The groups that valleys of density divide, from every row of `x`. It returns
# some `rows` that stand for them all, with their `weights` and `cluster`; the
# `space` with their scores; the `strays`, which are in no group; and the
# `scores` of every row.
find_peaks <- function(view, x, sample) {
  far <- farthest_rows(sample$reach, nrow(x) > method$sample_rows)
  fitted <- sort(union(sample$rows, far))
  space <- fit_strong_space(view, rows_from(x, sample, fitted))
  scores <- embed_rows(space, x)
  strays <- union(find_strays(scores, sample), sample$empty)
  surveyed <- if (nrow(x) > method$sample_rows) seq_len(nrow(x)) else fitted
  rows <- setdiff(surveyed, strays)
  blurred <- blur_scores(subtable(scores, rows), space$floor)
  found <- merge_cells(blurred)
  if (max(found$cluster) == 1 && ncol(blurred) > 2) {
    found <- merge_cells(log_radius(blurred), method$gap_depth)
  }
  found$rows <- rows[found$rows]
  scattered <- is_scattered(found, subtable(scores, found$rows))
  space$scores <- subtable(scores, found$rows[!scattered])
  list(
    space = space, rows = found$rows[!scattered],
    weights = found$weights[!scattered],
    cluster = renumber(found$cluster[!scattered]),
    strays = c(strays, found$rows[scattered]), scores = scores
  )
}

# Groups that share a centre differ in their distance from it. So do equal rows
# from the rest of a cloud, so only a clear gap counts.
log_radius <- function(scores) {
  center <- apply(scores, 2, stats::median)
  radius <- sqrt(rowSums(sweep(scores, 2, center)^2))
  matrix(log(radius + 0.05 * mean(radius)))
}

# A rare group may be missing from the sample, and the axes must still show it.
farthest_rows <- function(reach, sampled, most = method$sample_rows %/% 4) {
  far <- which(reach > if (sampled) 0.7 else 1)
  far[utils::head(order(-reach[far]), most)]
}

# Rows outside the bulk that have too few others near them to be a group.
find_strays <- function(scores, sample) {
  far <- farthest_rows(sample$reach, FALSE, most = 5 * method$sample_rows)
  if (length(far) < method$fewest_rows) {
    return(intersect(far, sample$wild))
  }
  bulk <- setdiff(sample$rows, far)
  spreads <- describe_columns(scores[c(bulk, bulk[1]), , drop = FALSE])$sd
  # Each row's nearest is itself.
  found <- nearest_neighbours(
    scores[c(far, bulk), , drop = FALSE], method$fewest_rows,
    scores[far, , drop = FALSE]
  )
  far[found$distance[, method$fewest_rows] > 2 * sqrt(sum(spreads^2))]
}

# Outliers on one side of the rest are apart from it too, but are spread far
# more thinly than any cluster, and over much of the way to one.
is_scattered <- function(found, scores) {
  cluster <- found$cluster
  spread <- cluster_spreads(scores, cluster)
  share <- rowsum(found$weights, cluster)[, 1] / sum(found$weights)
  large <- share >= min(0.05, max(share) / 2)
  centers <- cluster_means(scores, cluster)
  nearest <- nearest_neighbours(centers[large, , drop = FALSE], 1, centers)
  thin <- spread > 9 * stats::median(spread[large])
  reaching <- spread > c(nearest$distance)^2 / 25
  (!large & thin & reaching)[cluster]
}

cluster_spreads <- function(scores, cluster) {
  centers <- cluster_means(scores, cluster)
  deviations <- scores - centers[cluster, , drop = FALSE]
  rowsum(rowSums(deviations^2), cluster)[, 1] / tabulate(cluster)
}
