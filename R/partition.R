# The pool of measured candidates for a complete table, with the `peaks` and the
# `rare` ones among them. `wanted` holds the numbers of clusters to choose from,
# or is `NULL`.
search_partitions <- function(views, x, sample, wanted = NULL) {
  peaks <- survey_peaks(views[[1]], x, sample)
  rare <- rare_peaks(peaks, wanted)
  least <- min(wanted %||% 2) - length(rare)
  peak_of <- function(rows) {
    max.col(level_shares(peaks$level, rows_from(x, sample, rows)), "first")
  }
  rows <- setdiff(sample$rows, peaks$strays)
  common <- rows[!peak_of(rows) %in% which(peaks$rare)]
  common <- with_distinct_rows(common, x, least)
  pool <- propose_partitions(
    views, rows_from(x, sample, common), wanted - length(rare), peak_of(common)
  )
  candidates <- pool$candidates
  candidates$k <- c(peaks$k, candidates$k[-1] + length(rare))
  candidates$allowed <- is_allowed(candidates, wanted)
  if (!any(candidates$allowed)) refuse_too_many(wanted, max(candidates$k))
  candidates$eligible <- is_eligible(candidates, peaks$plain, pool$few)
  pool$candidates <- candidates
  c(pool, list(peaks = peaks, rare = rare, rows = common))
}

# The `levels` that assign rows to the winner's `k` clusters, with the `scan` of
# other numbers and the `verdict` on what the clusters are.
settle_partition <- function(pool, weights = vote_weights) {
  candidates <- pool$candidates
  candidates$score <- vote(pool, weights)
  plain <- pool$peaks$plain && !any(splits_at_gaps(candidates))
  winner <- choose_candidate(candidates, plain, pool$agreement[, 1])
  levels <- if (winner == 1) {
    list(pool$peaks$level)
  } else {
    stack_levels(pool$peaks$level, pool$rare, fit_winner(pool, winner))
  }
  list(
    winner = winner, levels = levels, k = candidates$k[[winner]],
    scan = scan_candidates(candidates, pool, winner, plain),
    verdict = verdict_on(candidates, winner, plain)
  )
}

# The groups between valleys, their `level`, which are `rare`, whether all are
# `plain` single clouds, and the `fewest` clusters that they could stand for.
survey_peaks <- function(view, x, sample) {
  peaks <- find_peaks(view, x, sample)
  # The borders of the cells are rough, and Gaussians smooth them.
  level <- fit_level(peaks$space, peaks$cluster, 0, peaks$weights)
  peaks$cluster <- max.col(shares_of_scores(level, peaks$space$scores), "first")
  share <- rowsum(peaks$weights, peaks$cluster)[, 1] / sum(peaks$weights)
  rare <- unname(share < min(method$rare_share, max(share) / 20))
  plain <- are_single_clouds(peaks, x)
  # Valleys are straight, so they may cut two curved groups into many.
  curved <- !plain && has_few_components(peaks$space)
  list(
    k = length(share), plain = plain, strays = peaks$strays, rare = rare,
    fewest = sum(rare) + min(sum(!rare), if (curved) 2), level = level,
    scores = peaks$scores
  )
}

# The search would overlook a rare group, so it is kept apart from the start,
# unless the other rows need all of the clusters that are wanted.
rare_peaks <- function(peaks, wanted) {
  which(peaks$rare & peaks$fewest <= max(wanted %||% Inf))
}

# A cluster of one or two rows is an outlier, unless there is no other way.
is_allowed <- function(candidates, wanted) {
  fits <- is.null(wanted) | candidates$k %in% wanted
  least <- min(3, max(candidates$smallest[fits & candidates$k > 1], 0))
  fits & (candidates$smallest >= least | candidates$generator == "peaks")
}

refuse_too_many <- function(wanted, most) {
  abort(
    "{.arg k} asks for {min(wanted)} clusters, but once outliers and noise are
     left out, {.arg x} has only {most} distinct row{?s}.",
    "distinct"
  )
}

fit_winner <- function(pool, winner) {
  candidate <- pool$candidates[winner, ]
  border <- if (candidate$own_leak < method$gap_leak) {
    "gap"
  } else if (candidate$generator %in% c("kmeans", "mixture", "split")) {
    "centres"
  } else {
    "graph"
  }
  space <- pool$spaces[[candidate$space]]
  fit_level(space, pool$labels[, winner], method$faithful[[border]])
}

stack_levels <- function(peaks, rare, main) {
  if (length(rare) == 0) {
    return(list(main))
  }
  peaks$outcome[] <- 0L
  peaks$outcome[rare] <- length(main$outcome) + seq_along(rare)
  list(peaks, main)
}
