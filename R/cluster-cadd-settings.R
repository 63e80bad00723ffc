default_bandwidth <- function(distinct, weights) {
  size <- min(nrow(distinct), 400)
  if (size == 1) {
    return(1)
  }
  spaced <- 1 + ((seq_len(size) - 1) * nrow(distinct)) %/% size
  each <- neighbour_count(size, most = 10)
  nearest <- .Call(
    C_neighbours, distinct[spaced, , drop = FALSE], weights, each
  )
  0.55 * stats::median(nearest$distance[seq_len(size) * each])
}

choose_cadd_settings <- function(graph, k, coef, min_size) {
  usual_size <- min_size %||% as.integer(min(5, sqrt(graph$rows)))
  usual <- list(
    coef = coef %||% stable_coef(graph, usual_size), min_size = usual_size,
    usual_size = usual_size
  )
  if (is.null(k)) {
    return(usual)
  }
  if (climb_ladder(graph, usual$coef, usual_size)$clusters == k) {
    return(usual)
  }
  coefs <- coef %||% coef_ladder(graph, Inf)
  rungs <- climb_ladder(graph, coefs, usual_size, if (is.null(min_size)) k)
  best <- order(abs(rungs$clusters - k), -rungs$gap)[[1]]
  list(
    coef = coefs[[best]], min_size = as.integer(rungs$min_size[[best]]),
    usual_size = usual_size
  )
}

# Values of `coef` whose radii fall, 16 to a halving, from `widest` times the
# densest row's spacing to an eighth of that spacing. Each is a rung.
coef_ladder <- function(graph, widest) {
  if (graph$mean == 0 || graph$densest_spacing == 0) {
    return(0.5)
  }
  radii <- c(widest, 1 / 8) * graph$densest_spacing
  ends <- pmax(log(graph$mean / radii, graph$rows), 0.001)
  by <- log(2, graph$rows) / 16
  ends[[1]] + by * 0:floor((ends[[2]] - ends[[1]]) / by)
}

# The middle of the best run of rungs that agree on the count of clusters.
stable_coef <- function(graph, min_size) {
  # In many dimensions all neighbours are about as far, and gaps are narrower.
  contrast <- stats::median(graph$spacing) / stats::median(graph$closest)
  coefs <- coef_ladder(graph, min(1.5, sqrt(contrast), na.rm = TRUE))
  # On a line, chance alone leaves gaps that any smaller radius would cut at.
  if (ncol(graph$distinct) == 1) {
    return(coefs[[1]])
  }
  rate <- if (nrow(graph$distinct) > 2000) skim_rungs else rate_rungs
  rungs <- rate(graph, coefs, min_size)
  run <- cumsum(c(TRUE, diff(rungs[, "count"]) != 0))
  best <- which(run == which.max(rowsum(rungs[, "score"], run)))
  coefs[[best[[ceiling(length(best) / 2)]]]]
}

# As rate_rungs(), from every fourth rung and only some of those between. There
# is nothing to find between two that agree, nor where many clusters crumble.
skim_rungs <- function(graph, coefs, min_size) {
  tried <- unique(c(seq(1, length(coefs), by = 4), length(coefs)))
  known <- rate_rungs(graph, coefs[tried], min_size)
  count <- known[, "count"]
  steady <- diff(count) == 0 & abs(diff(known[, "score"])) < 0.01
  crumbling <- pmin(count[-1], count[-length(count)], abs(diff(count))) > 16

  above <- findInterval(seq_along(coefs), tried)
  rungs <- known[above, , drop = FALSE]
  between <- !seq_along(coefs) %in% tried
  rungs[between & crumbling[above], "score"] <- 0
  unsure <- between & !(steady | crumbling)[above]
  rungs[unsure, ] <- rate_rungs(graph, coefs[unsure], min_size)
  rungs
}

# A rung earns the share of rows that it clusters, and less if they are nearly
# all in one cluster, which every wide radius achieves. It earns up to double
# if fewer steps cross between its clusters than would cross a chance gap.
rate_rungs <- function(graph, coefs, min_size) {
  usual <- chance_crossings(graph$neighbours)
  rungs <- climb_ladder(graph, coefs, min_size, most_crossings = 2 * usual)
  share <- rungs$clustered / graph$rows
  # This is 1 for two equal halves.
  split <- 2 * (share - rungs$largest / graph$rows)
  cleanness <- split * usual / pmax(rungs$crossings, 1)
  cbind(
    count = rungs$clusters,
    score = share * pmin(1, pmax(0.2, split)) * pmin(2, pmax(1, cleanness))
  )
}

# The steps that cross a cut through one cluster. Through a line of evenly
# spaced rows it is an eighth of the square; real clusters are a little thicker.
chance_crossings <- function(neighbours) {
  neighbours^2 / 6
}
