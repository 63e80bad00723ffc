# From a table of scored candidates to one of them. The first candidate is
# always the groups between valleys.

# Groups that valleys divide, and that are single clouds, need no vote, except
# on where their borders run if they touch. `like_peaks` is each candidate's
# agreement with them.
choose_candidate <- function(candidates, plain, like_peaks) {
  peaks <- candidates[1, ]
  eligible <- candidates$eligible & candidates$allowed
  if (plain && peaks$allowed) {
    eligible <- eligible & !has_straight_gaps(peaks) & candidates$k == peaks$k &
      like_peaks >= method$same_groups
    eligible[[1]] <- TRUE
  }
  best_of(candidates$score, if (any(eligible)) eligible else candidates$allowed)
}

# Groups with clear gaps between them are not merged, unless `k` demands it, and
# then the nearest are.
is_eligible <- function(candidates, plain, few) {
  several <- candidates$allowed & candidates$k > 1
  peaks <- candidates[1, ]
  if (plain && all(candidates$k[several] < peaks$k)) {
    within <- ifelse(several, candidates$within, Inf)
    return(several & within <= stats::ave(within, candidates$k, FUN = min))
  }
  apart <- peaks$allowed & has_straight_gaps(peaks) & has_curved_gaps(peaks)
  if (apart) several <- several & candidates$nested >= 0.95
  if (few) {
    return(without_needless_cuts(candidates, several))
  }
  # Within single clouds, a gap that the search missed is all there is to find.
  gapped <- several & plain & splits_at_valleys(candidates)
  if (any(gapped)) gapped else several
}

# Where gaps outline curved groups, a cut through one of them needs a reason.
without_needless_cuts <- function(candidates, among) {
  curved <- has_curved_gaps(candidates) & !has_straight_gaps(candidates) &
    is_sizeable(candidates)
  reasoned <- candidates$gap_thinning >= 0 |
    has_valleys(candidates, method$valley_depth)
  among & (reasoned | !any(among & curved))
}

# Rounding must not choose among equal candidates.
best_of <- function(score, among) {
  which(among & score >= max(score[among]) - 1e-9)[[1]]
}

# The `kind` of result, whether its clusters have `gaps` between them, and
# whether the gaps are `curved`.
verdict_on <- function(candidates, number, plain) {
  winner <- candidates[number, ]
  valleys <- plain && winner$k == candidates$k[[1]] ||
    has_valleys(winner, method$thin_depth)
  kind <- if (winner$k == 1 || plain && candidates$k[[1]] == 1) {
    "nothing"
  } else if (valleys || has_gaps(winner)) {
    "groups"
  } else {
    "segments"
  }
  gaps <- kind == "groups" && has_gaps(winner)
  list(
    kind = kind, gaps = gaps, curved = gaps && !has_straight_gaps(winner),
    leak = winner$own_leak, agreement = winner$score
  )
}
