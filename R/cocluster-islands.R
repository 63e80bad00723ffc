# An island is a few rows and columns that share little with the rest. It is a
# perfect cluster by the normalised cut, so it takes a singular vector from the
# table's real groups.

# An island holds less than this part of an even cluster's share of the total.
island_share <- 0.1

# The table `x` with its `sums` and `count` `singular` vectors.
table_spectrum <- function(x, count) {
  sums <- table_margins(x)
  list(x = x, sums = sums, singular = normalised_singular(x, sums, count))
}

# The spectrum with the islands' columns emptied, unless the islands are needed
# to make up `k` groups. Each round uncovers those that the last one hid.
without_islands <- function(spectrum, k, count, rounds = 20) {
  rest <- spectrum
  emptied <- FALSE
  for (round in seq_len(rounds)) {
    islands <- island_columns(rest, k)
    if (!any(islands)) break
    emptied <- TRUE
    rest <- table_spectrum(empty_columns(rest$x, islands), count)
  }
  if (emptied && is_beyond_noise(rest, count)) rest else spectrum
}

# A group that has a vector to itself lies at a squared distance of about one
# over its share of the total.
island_columns <- function(spectrum, k) {
  singular <- spectrum$singular
  share <- spectrum$sums$cols / sum(spectrum$sums$cols)
  squared <- rowSums(scale_columns(singular$v, singular$d)^2)
  far <- squared * reciprocal(share) > k / island_share
  far & any(colSums(singular$v[far, , drop = FALSE]^2) > 0.5)
}

empty_columns <- function(x, columns) {
  if (is_sparse(x)) {
    return(with_values(x, x@x * !columns[stored_columns(x)]))
  }
  x[, columns] <- 0
  x
}

# Whether `count` singular values lie above the edge of Marchenko and Pastur's
# law, which noise alone does not pass.
is_beyond_noise <- function(spectrum, count) {
  filled <- vapply(spectrum$sums, function(sum) sum(sum > 0), 0)
  association <- table_association(spectrum$x, spectrum$sums)
  edge <- sqrt(association) * sum(1 / sqrt(filled))
  sum(spectrum$singular$d > 1.1 * edge) >= count
}
