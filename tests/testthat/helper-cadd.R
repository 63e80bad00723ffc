# CADD on a full distance matrix: slow, and meant to be obvious.

ref_cadd <- function(x, coef, bandwidth, min_size, usual_size = min_size) {
  graph <- ref_graph(ref_distinct(as.matrix(x)), bandwidth)
  radius <- ref_radius(graph, coef)
  group <- ref_grow(graph, radius)
  attractors <- which(ref_sizes(graph, group) >= min_size)
  cluster <- match(group, attractors)
  members <- which(!is.na(cluster))
  sizeable <- which(ref_sizes(graph, group) >= usual_size)
  for (spare in setdiff(sizeable, attractors)) {
    gaps <- apply(graph$distance[members, group == spare, drop = FALSE], 1, min)
    cluster[group == spare] <- cluster[members[which.min(gaps)]]
  }
  cluster <- ref_attach(graph, cluster, radius)

  row <- graph$row
  list(
    cluster = cluster[row],
    outlier = is.na(cluster[row]),
    density = graph$density[row],
    reach = radius[row],
    attractors = match(attractors, row),
    radii = radius[attractors]
  )
}

# Distinct rows in lexicographic order, so that row order settles no tie.
ref_distinct <- function(x) {
  sorted <- do.call(order, unname(as.data.frame(x)))
  x <- x[sorted, , drop = FALSE]
  changed <- x[-1, , drop = FALSE] != x[-nrow(x), , drop = FALSE]
  first <- c(TRUE, rowSums(changed) > 0)
  list(
    distance = unname(as.matrix(stats::dist(x[first, , drop = FALSE]))),
    count = tabulate(cumsum(first)),
    row = cumsum(first)[order(sorted)]
  )
}

# All that does not depend on `coef`. Distinct rows are renumbered from the
# densest, so "denser" means "of lower index".
ref_graph <- function(data, bandwidth) {
  distance <- data$distance
  count <- data$count
  n <- sum(count)
  rows <- seq_along(count)
  m <- min(20, ceiling(sqrt(length(rows))), length(rows) - 1)

  density <- colSums(count * exp(-(distance / bandwidth)^2 / 2))
  nearest <- lapply(rows, function(i) order(distance[, i])[seq_len(m + 1)])
  last <- vapply(nearest, `[`, 0L, m + 1)
  spacing <- distance[cbind(rows, last)]
  spacing <- pmin(spacing, 3 * spacing[last])
  by_density <- order(-density, spacing)
  rank <- order(by_density)
  distance <- distance[by_density, by_density, drop = FALSE]

  to <- lapply(rows, function(i) {
    neighbours <- rank[nearest[[by_density[i]]]]
    denser <- neighbours[neighbours < i]
    if (length(denser) > 0) denser else which.min(distance[seq_len(i - 1), i])
  })
  from <- rep(rows, lengths(to))
  to <- unlist(to)

  list(
    n = n,
    mean = sum(count * data$distance %*% count) / max(1, n * (n - 1)),
    row = rank[data$row],
    count = count[by_density],
    density = density[by_density],
    spacing = spacing[by_density],
    distance = distance,
    steps = list(from = from, to = to, length = distance[cbind(from, to)])
  )
}

# The base radius, widened for each row that is sparser than the densest.
ref_radius <- function(graph, coef) {
  widening <- pmax(1, graph$spacing / graph$spacing[1], na.rm = TRUE)
  graph$mean / graph$n^coef * widening
}

# Each row's group, named by the group's densest row.
ref_grow <- function(graph, radius) {
  steps <- graph$steps
  density <- graph$density
  parent <- seq_along(radius)
  top <- function(i) {
    while (parent[i] != i) i <- parent[i]
    i
  }
  allowed <- steps$length <= pmin(radius[steps$from], radius[steps$to])
  for (step in which(allowed)) {
    a <- top(steps$from[step])
    b <- top(steps$to[step])
    lower <- max(a, b)
    valley <- density[steps$from[step]] + 1.5 < 0.4 * density[lower]
    if (!valley) parent[lower] <- min(a, b)
  }
  vapply(seq_along(parent), top, 0L)
}

ref_sizes <- function(graph, group) {
  tabulate(rep(group, graph$count), length(group))
}

# A row of a small group joins the nearest clustered row, if that is near.
ref_attach <- function(graph, cluster, radius) {
  members <- which(!is.na(cluster))
  if (length(members) == 0) {
    return(cluster)
  }
  for (i in which(is.na(cluster))) {
    j <- members[which.min(graph$distance[members, i])]
    if (graph$distance[j, i] <= 2 * radius[j]) cluster[i] <- cluster[j]
  }
  cluster
}

expect_reference_cadd <- function(fit, x, ...) {
  expected <- ref_cadd(x, fit$coef, fit$bandwidth, fit$min_size, ...)
  testthat::expect_equal(
    unclass(fit)[names(expected)], expected, ignore_attr = TRUE
  )
}
