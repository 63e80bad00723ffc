# Tests of whether a column is more than noise. Each takes a `unit_table()` or
# its `column_shapes()`, and gives the log of a p-value for each column. The
# null is the column shuffled, so the tests allow for its skewness.

# The upper tail of a standardised variable with this skewness (Pearson III).
skewed_tail <- function(z, skew) {
  shape <- 4 / pmax(skew, 1e-3)^2
  stats::pgamma(
    shape + z * sqrt(shape), shape, lower.tail = FALSE, log.p = TRUE
  )
}

# Its strongest correlation with any one other column. Of very many, only those
# with the least `promise` are tested.
test_best_partner <- function(table, promise) {
  rows <- table$rows
  log_p <- numeric(table$count)
  if (table$count == 1 || rows < 3) {
    return(log_p)
  }
  tested <- sort(utils::head(order(promise), method$most_partners))
  unit <- table$read(tested)
  cubes <- column_shapes(unit)$cubes
  partner <- .Call(C_strongest_partners, unit)
  r <- unlist(lapply(column_blocks(seq_along(tested), rows), function(block) {
    colSums(unit[, block, drop = FALSE] * unit[, partner[block], drop = FALSE])
  }))
  # Two sparse columns meet by chance more often than the t-test allows.
  skew <- sign(r) * cubes * cubes[partner] * sqrt(rows)
  z <- -stats::qnorm(skewed_tail(abs(r) * sqrt(rows - 1), skew), log.p = TRUE)
  r <- pmin(abs(r), pmax(z, 0) / sqrt(rows - 1), 1 - 1e-12)
  single <- stats::pbeta(1 - r^2, (rows - 2) / 2, 0.5, log.p = TRUE)
  replace(log_p, tested, single + log(length(log_p) - 1))
}

# The sum of its squared correlations with the other columns in a `pool`, which
# is its `total`, against the first three moments of that sum. `excess` is what
# chance does not give.
test_all_partners <- function(pool, total, shapes) {
  m <- length(pool$row_squares) - 1
  own <- pool$members
  products <- pool$products
  squared <- cross_products(products)
  traces <- c(sum(own), sum(diag(squared)), sum(products * squared))
  second <- max(traces[[2]] - traces[[1]]^2 / m, 1e-12)
  third <- traces[[3]] - 3 * traces[[1]] * traces[[2]] / m +
    2 * traces[[1]]^3 / m^2
  skew <- 8 * third / (m * (m + 2) * (m + 4)) / (2 * second / (m * (m + 2)))^1.5

  others <- traces[[1]] - own
  spread <- pmax(traces[[2]] - own * (2 * total - 1) - others^2 / m, 1e-12)
  heavy_tails <- pmax(shapes$fourths - 3 / m, 0)
  variance <- 2 * spread / (m * (m + 2)) +
    heavy_tails * stats::var(pool$row_squares)
  excess <- total - own - others / m
  log_p <- skewed_tail(excess / sqrt(variance), skew)
  list(log_p = ifelse(others > 0 & m > 1, log_p, 0), excess = excess)
}

# Whether its mean differs between the groups.
test_groups <- function(shapes, group) {
  sizes <- tabulate(group)
  rows <- length(group)
  log_p <- stats::pbeta(
    1 - pmin(shapes$share, 1 - 1e-12),
    (rows - length(sizes)) / 2, (length(sizes) - 1) / 2,
    log.p = TRUE
  )
  # A sparse column's few large values can fall in one small group by chance.
  ifelse(abs(shapes$cubes) * sqrt(rows / min(sizes)) > 1, 0, log_p)
}

# For each family, from the best of its columns.
false_discovery_rates <- function(log_p, family) {
  best <- order(family, log_p)[!duplicated(family)]
  stats::p.adjust(pmin(exp(log_p[best]) * tabulate(family), 1), "BH")
}

# One noise column can ruin a table of two or three real ones, so the rate is
# strict, unless most of the columns that a looser rate adds must be real.
discoveries <- function(log_p, family) {
  rates <- false_discovery_rates(log_p, family)
  found <- rates <= method$strict_rate
  for (rate in method$looser_rates) {
    more <- rates <= rate
    false <- rate * sum(more)
    # Where most columns are noise, each false discovery loosens the cut for the
    # next, so they come in bursts.
    burst <- 3 * sqrt(false * mean(!more))
    if (sum(more & !found) > 3 + 1.5 * false + burst) found <- more
  }
  found[family]
}
