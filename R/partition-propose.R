# Candidate partitions of the sample.

# Adds the `blurred` scores, and the `graph` and `lengths` of the links from
# each of those rows to its nearest, with a column for each row.
prepare_space <- function(space) {
  space$blurred <- blur_scores(space$scores, space$floor)
  count <- min(method$neighbours, nrow(space$scores) - 1)
  found <- nearest_neighbours(space$blurred, count)
  space$graph <- t(found$index)
  space$lengths <- t(found$distance)
  space
}

# The `labels` of each candidate, their measures in the table `candidates`, and
# the `agreement` of each with each. The first candidate is `peaks`, and the
# second is a single cluster.
propose_partitions <- function(views, x, wanted, peaks) {
  spaces <- lapply(search_spaces(views, x, wanted), prepare_space)
  k <- numbers_to_try(wanted, nrow(x), length(unique(peaks)))
  found <- if (length(k) > 0) generate_in_each(spaces, k, renumber(peaks))
  by_generator <- unlist(found, recursive = FALSE)
  labels <- c(list(peaks, rep(1L, nrow(x))), unlist(by_generator, FALSE, FALSE))
  # Blurring can part equal rows, which no assignment could.
  row <- .Call(C_rank_distinct_rows, spaces[[1]]$scores)
  twin <- match(row, row)
  labels <- vapply(labels, function(of) renumber(of[twin]), twin)
  each <- lengths(by_generator)
  candidates <- new_frame(list(
    generator = c("peaks", "none", rep(names(by_generator), each)),
    space = c(1L, 1L, rep(rep(seq_along(found), lengths(found)), each))
  ))
  rows <- thin_rows(nrow(x), max(700, 10 * k))
  list(
    spaces = spaces,
    labels = labels,
    few = has_few_components(spaces[[1]]),
    candidates = cbind(
      candidates,
      measure_candidates(labels, spaces, candidates$space)
    ),
    agreement = .Call(C_compare_partitions, labels[rows, , drop = FALSE])
  )
}

generate_in_each <- function(spaces, k, peaks) {
  found <- map_tasks(spaces, generate, "Searching", k = k, peaks = peaks)
  if (all(has_failed(found))) abort("{conditionMessage(found[[1]])}", "failure")
  report_failures(found, paste("space", seq_along(found)), "search")
  replace(found, has_failed(found), list(NULL))
}

# Valleys may show more clusters than are usually tried, and miss a few.
numbers_to_try <- function(wanted, rows, peaks) {
  if (length(wanted) > 0) {
    return(unique(pmin(wanted[wanted > 1], rows)))
  }
  usual <- method$usual_k[method$usual_k <= max(10, rows / 10)]
  k <- sort(unique(c(usual, peaks + 0:1)))
  as.integer(k[k > 1 & k <= max(2, rows / method$fewest_rows)])
}
