# Statistics of each column inside and outside each cluster. Every result is a
# matrix with a row for each cluster, and none takes a pass for each cluster.

# For each cluster, the total over all the others.
over_others <- function(totals) {
  (1 - diag(nrow(totals))) %*% totals
}

# `totals` holds `sums` and `counts`.
contrast_means <- function(totals) {
  list(
    inside = totals$sums / totals$counts,
    outside = over_others(totals$sums) / over_others(totals$counts)
  )
}

contrast_medians <- function(x, cluster, k) {
  .Call(C_contrast_medians, table_parts(x), as_groups(cluster, k), k)
}

# Rows with no cluster come after the last.
as_groups <- function(cluster, k) {
  as.integer(replace_gaps(cluster, k + 1))
}

# `difference` is Cliff's delta. A cluster that lies between the others has
# none, so `central` says how tightly it gathers at the column's middle: 0 by
# chance, and 1 at most. `tied` is the share of the column's commonest value.
contrast_ranks <- function(x, cluster, k) {
  ranks <- .Call(C_sum_ranks, table_parts(x), as_groups(cluster, k), k)
  counts <- ranks$counts
  known <- colSums(counts)
  spread <- ranks$squares / counts
  list(
    difference = ranks$sums / (counts * over_others(counts)),
    central = 1 - scale_columns(spread, known / colSums(ranks$squares)),
    tied = ranks$commonest / pmax(known, 1)
  )
}

# The number of rows of each cluster at each level.
count_levels <- function(codes, count, cluster, k) {
  matrix(tabulate(cluster + k * (codes - 1), k * count), k)
}
