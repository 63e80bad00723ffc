# Whether each group of `peaks` is a single cloud. Two clusters that were taken
# for one are wider than the rest, so the widest few groups are tested.
are_single_clouds <- function(peaks, x, most = 6) {
  spread <- cluster_spreads(peaks$space$scores, peaks$cluster)
  tested <- utils::head(order(-spread), most)
  bar <- method$cloud_evidence * (1 + log(length(tested)) / 1.5)
  drawn <- lapply(tested, function(group) {
    members <- which(peaks$cluster == group)
    weights <- peaks$weights[members]
    some <- sample_up_to(length(members), method$cloud_rows, weights)
    peaks$rows[members[some]]
  })
  all_drawn <- sort(unlist(drawn))
  x <- subtable(x, all_drawn)
  view <- peaks$space$view
  for (own in lapply(drawn, match, all_drawn)) {
    rows <- encode_rows(view, comparable_rows(view, subtable(x, own)))
    if (cloud_evidence(telling_columns(rows)) > bar) {
      return(FALSE)
    }
  }
  TRUE
}

# Shallow counts scatter more than deep ones, which is no sign of clusters, so
# only the deeper rows are tested, if enough are left.
comparable_rows <- function(view, x) {
  if (is_count_view(view)) {
    depth <- row_depths(counts_in(view, x))
    deep <- depth >= 0.9 * stats::median(depth) | rank(-depth) <= 40
    return(subtable(x, which(deep)))
  }
  if (is.null(view$type)) with_free_totals(as.matrix(x)) else x
}

# Shares of a whole crowd into the corners of their simplex. Totals that vary as
# those of a Dirichlet distribution's parts do take that away, and nothing else.
with_free_totals <- function(x) {
  totals <- rowSums(x)
  is_fixed <- diff(range(totals)) < max(describe_columns(x)$sd) / 2
  if (min(x) < 0 || !is_fixed || min(totals) == 0) {
    return(x)
  }
  shares <- describe_columns(x / totals)
  shape <- sum(shares$mean * (1 - shares$mean)) / sum(shares$sd^2) - 1
  if (!is.finite(shape) || shape < 1) {
    x
  } else {
    x * stats::rgamma(nrow(x), shape, shape)
  }
}
