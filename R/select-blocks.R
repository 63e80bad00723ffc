# Columns can go together and still show no clusters, as those that share a
# source of noise do. This marks each block of `related` columns that is
# unrelated to the rest and is a single cloud, if another block is clearly more.
# `peaks` is each column's deepest valley, over the most that chance gives.
find_nuisance <- function(table, related, peaks) {
  peaked <- peaks > 1
  nuisance <- logical(table$count)
  columns <- which(related)
  testable <- length(columns) >= 2 & length(columns) <= method$variable_columns
  if (!testable || table$rows < method$unrelated_rows) {
    return(nuisance)
  }
  blocks <- split(columns, independent_blocks(table$read(columns)))
  if (length(blocks) + any(peaked & !related) < 2 || length(blocks) > 50) {
    return(nuisance)
  }
  rows <- sample_up_to(table$rows, method$cloud_rows)
  evidence <- vapply(blocks, function(block) {
    cloud_evidence(telling_columns(subtable(table$read(block), rows)))
  }, 0)
  clear <- 2 * method$cloud_evidence
  if (any(peaks > 2) || any(evidence > clear)) {
    flat <- !vapply(blocks, function(block) any(peaked[block]), TRUE)
    nuisance[unlist(blocks[evidence < clear & flat])] <- TRUE
  }
  nuisance
}

# Numbers the columns so that each is in the block of its strongest partner, and
# no correlation between two blocks is beyond chance.
independent_blocks <- function(unit) {
  count <- ncol(unit)
  chance <- method$strict_rate / count^2
  freedom <- nrow(unit) - 2
  least <- sqrt(stats::qbeta(chance, 0.5, freedom / 2, lower.tail = FALSE))
  strength <- abs(cross_products(unit))
  columns <- seq_len(count)
  strength[cbind(columns, columns)] <- 0
  partner <- max.col(strength, "first")
  strength[cbind(c(columns, partner), c(partner, columns))] <- 1
  below_diagonal <- sequence(count - columns, (columns - 1) * (count + 1) + 2)
  apart <- 0 + (strength[below_diagonal] < least)
  single <- match("single", names(linkages))
  tree <- .Call(C_link_distances, apart, count, single)
  .Call(C_cut_tree, tree$merge, 1 + sum(tree$height))
}
