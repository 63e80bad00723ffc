# Measures of each candidate that need no known classes. Gaps are judged in the
# space that it came from, and most of the rest are means over the spaces.
# src/scores/partitions.h defines them.
measure_candidates <- function(labels, spaces, own) {
  has <- function(flag) vapply(spaces, function(one) isTRUE(one[[flag]]), TRUE)
  links <- lapply(spaces, measure_links, labels = labels)
  views <- spaces[!has("varied")]
  shapes <- Map(measure_shapes, views, list(labels), seq_along(views) == 1)
  in_space <- function(name, space) {
    vapply(seq_along(own), function(i) links[[space[[i]]]][i, name], 0)
  }
  judge <- ifelse(vapply(spaces, invents_gaps, TRUE)[own], 1L, own)
  over <- function(measures, name, f = identity) {
    values <- lapply(measures, function(table) f(unname(table[, name])))
    Reduce(`+`, values) / length(values)
  }
  sizes <- lapply(seq_along(own), function(i) tabulate(labels[, i]))
  new_frame(list(
    k = lengths(sizes),
    smallest = vapply(sizes, min, 0),
    balance = vapply(sizes, evenness, 0),
    shows_curves = has("shows_curves")[own],
    own_leak = in_space("leak", own),
    worst_leak = in_space("worst_leak", judge),
    gap_thinning = in_space("least_thinning", judge),
    depth = over(shapes[1], "depth"),
    evidence = over(shapes[1], "evidence"),
    leak = over(links, "close_leak", sqrt),
    thinning = over(links, "thinning"),
    likelihoods = vapply(shapes, `[`, numeric(length(own)), TRUE, "likelihood"),
    within = over(shapes, "within", function(sum) log(pmax(sum, 1e-6))),
    nested = nested_share(labels)
  ))
}

measure_links <- function(space, labels) {
  measures <- .Call(
    C_measure_links, labels, space$graph, space$lengths,
    min(method$close_neighbours, nrow(space$graph))
  )
  colnames(measures) <- c(
    "leak", "close_leak", "worst_leak", "thinning", "least_thinning"
  )
  measures
}

# Later components are mostly noise, and cost the most.
measure_shapes <- function(space, labels, with_valleys) {
  scores <- first_columns(space$blurred, method$components %/% 2)
  measures <- .Call(C_measure_shapes, labels, scores, with_valleys)
  colnames(measures) <- c("likelihood", "within", "depth", "evidence")
  measures[, "likelihood"] <- measures[, "likelihood"] / sqrt(ncol(scores))
  measures
}

# The entropy of the sizes, over that of equal ones.
evenness <- function(sizes) {
  shares <- sizes / sum(sizes)
  -sum(shares * log(shares)) / log(max(length(sizes), 2))
}

# Of the pairs of rows that each candidate puts together, the share that the
# first does too.
nested_share <- function(labels) {
  pairs <- function(cluster) sum(choose(tabulate(cluster), 2))
  first <- labels[, 1]
  apply(labels, 2, function(cluster) {
    pairs(first + max(first) * (cluster - 1L)) / max(pairs(cluster), 1)
  })
}
