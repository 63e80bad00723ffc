# A sentence for what `adjust` removed.
describe_adjustment <- function(adjustment) {
  if (!is.null(adjustment)) {
    sprintf(
      "Adjusted for %s, which explained %.0f%% of the variance.",
      list_some(quote_names(names(adjustment$design$levels))),
      100 * adjustment$explained
    )
  }
}

# A sentence if the clusters say little that a column set aside, or the rows'
# totals, did not already. Known classes are expected to agree with them.
describe_restated <- function(chain, intake) {
  rows <- chain$rows
  labels <- intake$names[intake$kind == "label"]
  aside <- intake$aside[!names(intake$aside) %in% labels]
  known <- lapply(aside, `[`, intake$rows[rows])
  names(known) <- quote_names(names(aside))[seq_along(aside)]
  counts <- chain$selection$profile
  if (length(counts) > 0) {
    table <- set_gaps(subtable(intake$x, rows, counts), 0)
    known[["the rows' total counts"]] <- row_depths(table)
  }
  shares <- vapply(known, restated_share, 0, cluster = chain$cluster[rows])
  restated <- names(known)[shares > 0.6]
  if (length(restated) > 0) {
    paste0("The clusters mostly restate ", list_some(restated), ".")
  }
}

# The share of the clusters' entropy that the column explains beyond chance.
# Numbers are cut into a few bins for each cluster.
restated_share <- function(column, cluster) {
  if (is.numeric(unclass(column)) && !is.factor(column)) {
    bins <- min(3 * max(cluster), length(cluster) / 5)
    column <- ceiling(bins * rank(column, "keep") / length(column))
  }
  entropy <- function(labels) {
    shares <- proportions(tabulate(renumber(labels)))
    -sum(shares * log(shares))
  }
  group <- renumber(column)
  joint <- entropy(group + max(group) * cluster)
  shared <- entropy(group) + entropy(cluster) - joint
  by_chance <- (max(group) - 1) * (max(cluster) - 1) / (2 * length(cluster))
  (shared - by_chance) * reciprocal(entropy(cluster))
}
