# Replays a tree by the Lance-Williams formulas, and checks that each merge
# joins a closest pair at that pair's distance. Any way of breaking ties passes.
expect_valid_tree <- function(tree, distances, linkage) {
  power <- if (linkage == "ward") 2 else 1
  cost <- as.matrix(distances)^power
  diag(cost) <- Inf
  size <- rep(1, nrow(cost))
  place <- integer()
  worst <- 0
  for (step in seq_along(tree$height)) {
    pair <- vapply(
      tree$merge[step, ], function(i) if (i < 0) -i else place[[i]], 0L
    )
    a <- pair[[1]]
    b <- pair[[2]]
    worst <- max(
      worst, abs(tree$height[[step]]^power - c(cost[a, b], min(cost)))
    )
    joined <- switch(linkage,
      single = pmin(cost[a, ], cost[b, ]),
      complete = pmax(cost[a, ], cost[b, ]),
      mcquitty = (cost[a, ] + cost[b, ]) / 2,
      average = (size[a] * cost[a, ] + size[b] * cost[b, ]) / sum(size[pair]),
      ward = ((size[a] + size) * cost[a, ] + (size[b] + size) * cost[b, ] -
        size * cost[a, b]) / (sum(size[pair]) + size)
    )
    joined[pair] <- Inf
    cost[a, ] <- cost[, a] <- joined
    cost[b, ] <- cost[, b] <- Inf
    size[[a]] <- sum(size[pair])
    place[[step]] <- a
  }
  testthat::expect_lt(worst, 1e-9)
  testthat::expect_false(is.unsorted(tree$height))
  testthat::expect_setequal(tree$order, seq_along(size))
}
