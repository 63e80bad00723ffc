# What lies between the clusters of each measured candidate.

has_valleys <- function(candidates, depth) {
  candidates$depth >= depth &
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

# Whether a candidate divides the groups between valleys at gaps that the search
# for those missed, since they are curved or narrow.
splits_at_gaps <- function(candidates) {
  curved <- candidates$shows_curves & has_curved_gaps(candidates)
  curved & is_finer(candidates) | splits_at_valleys(candidates)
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
