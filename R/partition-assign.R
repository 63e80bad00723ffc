# The last stage. A level shares each row out among the clusters of one
# partition, in one `space`: by Gaussians with these `coefficients`, or by the
# `labels` of its `count` nearest `rows`. `outcome` gives each cluster's number
# in the fit, or 0 to pass the row on to the next level.

# Gaussians are used if they leave the share `faithful` of the rows in place.
fit_level <- function(space, cluster, faithful,
                      weights = rep(1, length(cluster))) {
  k <- max(cluster)
  level <- list(space = space[c("view", "axes")], outcome = seq_len(k))
  mixture <- run_mixture(space, cluster, weights)
  level$loglik <- mixture$loglik
  stays <- mixture$cluster == cluster
  fits <- is.finite(mixture$loglik) &&
    stats::weighted.mean(stays, weights) >= faithful &&
    all(tabulate(cluster[stays], k) > tabulate(cluster) / 2)
  if (fits) {
    return(c(level, mixture["coefficients"]))
  }
  shuffled <- sample.int(length(cluster))
  each <- max(method$sample_rows, 2 * method$sample_rows / k)
  rows <- sort(shuffled[place_in_group(cluster[shuffled]) <= each])
  c(level, list(
    rows = subtable(space$scores, rows), labels = cluster[rows],
    count = min(method$neighbours, tabulate(cluster))
  ))
}

run_mixture <- function(space, start, weights = rep(1, length(start)),
                        steps = 30L) {
  k <- max(start)
  .Call(C_fit_mixture, space$scores, weights, start, k, space$floor, steps)
}

# A matrix with a column for each of the level's own clusters.
level_shares <- function(level, x) {
  shares_of_scores(level, embed_rows(level$space, x))
}

shares_of_scores <- function(level, scores) {
  if (length(level$outcome) == 1) {
    return(matrix(1, nrow(scores)))
  }
  if (is.null(level$labels)) {
    return(.Call(C_mixture_memberships, scores, level$coefficients))
  }
  near <- nearest_neighbours(level$rows, level$count, scores)
  relative <- near$distance * reciprocal(near$distance[, level$count])
  sampled <- near$distance[, 1] < 1e-12
  weights <- 1 / (relative^2 + 0.01)
  weights[sampled, 1] <- 1
  cells_of <- function(i) {
    cbind(seq_len(nrow(scores)), level$labels[near$index[, i]])
  }
  shares <- matrix(0, nrow(scores), length(level$outcome))
  for (i in seq_len(level$count)) {
    cells <- cells_of(i)
    shares[cells] <- shares[cells] + weights[, i]
  }
  # A sampled row keeps its label, but is no surer of it than its neighbours.
  own <- cells_of(1)[sampled, , drop = FALSE]
  most <- shares[cbind(own[, 1], max.col(shares, "first")[sampled])]
  shares[own] <- most * (1 + 1e-6)
  shares / rowSums(shares)
}

# The `shares` of complete rows, and their `scores` at the first level.
level_memberships <- function(model, x, scores = NULL) {
  scores <- scores %||% embed_rows(model$levels[[1]]$space, x)
  memberships <- matrix(0, nrow(x), model$k)
  left <- 1
  for (i in seq_along(model$levels)) {
    level <- model$levels[[i]]
    shares <- left *
      if (i == 1) shares_of_scores(level, scores) else level_shares(level, x)
    final <- level$outcome > 0
    memberships[, level$outcome[final]] <- shares[, final]
    left <- rowSums(shares[, !final, drop = FALSE])
  }
  list(shares = memberships, scores = scores)
}

# The probability of each cluster is in `shares`. A row with gaps gets the mean
# over several ways to fill them from its `near` donors, and one with no cells
# at all gets `NA`. The `complete` rows and their `scores` are of the first way.
memberships <- function(model, x, near, scores) {
  complete <- fill_gaps(model$donors, x, near)
  found <- level_memberships(model, complete, scores)
  if (anyNA(x)) {
    rows <- which(!is.na(near[, 1]))
    gappy <- subtable(x, rows)
    total <- found$shares[rows, , drop = FALSE]
    for (turn in seq_len(ncol(near) - 1)) {
      filled <- fill_gaps(model$donors, gappy, subtable(near, rows), turn)
      total <- total + level_memberships(model, filled)$shares
    }
    total[is_empty_row(gappy), ] <- NA
    found$shares[rows, ] <- total / ncol(near)
  }
  cluster <- max.col(found$shares, "first")
  probability <- found$shares[cbind(seq_along(cluster), cluster)]
  c(found, list(
    complete = complete, cluster = cluster, probability = probability
  ))
}

# Each row's most probable `cluster` and its `probability`, and whatever `more`
# takes from the `memberships()` of a chunk. A fit may know the `scores`.
assign_clusters <- function(model, x, more = function(found) NULL,
                            near = find_donors(model$donors, x),
                            scores = NULL) {
  width <- row_width(x, lapply(model$levels, `[[`, "space"), model$k)
  over_rows(nrow(x), width, function(rows) {
    found <- memberships(
      model, subtable(x, rows), near[rows, , drop = FALSE],
      scores[rows, , drop = FALSE]
    )
    c(found[c("cluster", "probability")], more(found))
  })
}
