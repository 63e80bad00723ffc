# The sixth stage: from a table of measured candidates to one of them. The first
# candidate is always the groups between valleys.

# Each candidate's mean agreement with all of them, in which those that measure
# well have the most say. It estimates its agreement with the true clusters.
vote <- function(pool, weights = vote_weights) {
  ballot <- new_ballot(pool)
  if (is.null(ballot)) {
    return(as.double(pool$candidates$allowed))
  }
  measures <- ballot$measures[, rownames(weights), drop = FALSE]
  merit <- drop(measures %*% weights[, ballot$kind])
  say <- exp(merit - max(merit))
  drop(pool$agreement[, ballot$voters, drop = FALSE] %*% (say / sum(say)))
}

# The candidates that vote, the `measures` that their say depends on, and which
# `kind` of weights applies.
new_ballot <- function(pool) {
  voters <- which(pool$candidates$eligible)
  if (length(voters) == 0) {
    return(NULL)
  }
  of <- pool$candidates[voters, ]
  k <- of$k - length(pool$rare)
  measures <- cbind(
    leak = of$leak, thinning = of$thinning, likelihood = of$likelihood,
    second_likelihood = beyond_trend(of$second_likelihood, log(k)),
    within = of$within, all_deep = of$least_depth * log(k),
    balance = of$balance, smallest = log(of$smallest * k), nested = of$nested,
    surplus = pmax(log(k / max(pool$peaks$k, 2)), 0),
    from_mixture = grepl("mixture", of$generator, fixed = TRUE)
  )
  kind <- paste0(
    if (pool$few) "few_" else "many_",
    if (all(k == k[[1]])) "given" else "chosen"
  )
  list(voters = voters, measures = measures, kind = kind)
}

# What a straight line on `along` leaves of `values`, in standard deviations.
beyond_trend <- function(values, along) {
  left <- stats::lm.fit(cbind(1, along), values)$residuals
  left / (sqrt(mean(left^2)) + 1e-6)
}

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

# Whether a candidate divides the groups between valleys at gaps that the search
# for those missed, since they are curved or narrow.
splits_at_gaps <- function(candidates) {
  # Along a thin cloud chance alone leaves curved gaps, so only a varied space
  # can show one. The last one's ranks would open gaps beside tied values.
  trusted <- candidates$varied & candidates$space < max(candidates$space)
  curved <- trusted & has_curved_gaps(candidates) & is_finer(candidates)
  curved | splits_at_valleys(candidates)
}

# The best of hundreds of candidates needs more evidence than one alone.
splits_at_valleys <- function(candidates) {
  is_finer(candidates) & has_straight_gaps(candidates) &
    candidates$evidence >= 2 * method$valley_evidence
}

is_finer <- function(candidates) {
  candidates$k > candidates$k[[1]] & is_sizeable(candidates)
}

# A few rows may lie apart by chance.
is_sizeable <- function(candidates) {
  candidates$smallest > 2 * method$neighbours & candidates$balance > 0.5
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

has_valleys <- function(candidates, depth) {
  candidates$first_depth >= depth &
    candidates$evidence >= method$valley_evidence
}

has_straight_gaps <- function(candidates) {
  has_valleys(candidates, method$gap_depth)
}

has_curved_gaps <- function(candidates) {
  unlinked <- candidates$worst_leak < method$gap_leak
  candidates$gap_thinning >= ifelse(unlinked, 0, method$gap_thinning)
}

has_gaps <- function(candidates) {
  has_straight_gaps(candidates) | has_curved_gaps(candidates)
}
