# Each measure and each generator has tables that come out worse without it.

search_in <- function(x, k = NULL) {
  intake <- take_in(x)
  with_seed(1, search_table(intake$x, intake$schema, list(k = k, scale = TRUE)))
}

score_without <- function(part, pool, class) {
  weights <- vote_weights * (rownames(vote_weights) != part)
  left_out <- pool$candidates$generator == part
  pool$candidates[left_out, c("allowed", "eligible")] <- FALSE
  cluster <- pool$labels[, with_seed(1, settle_partition(pool, weights))$winner]
  class <- class[pool$rows]
  score_ari(class[!is.na(class)], cluster[!is.na(class)])
}

# Over six seeds, the mean ARI is above `least` only with all of the `parts`.
expect_needs <- function(parts, least, make, k = NULL) {
  scores <- rowMeans(sapply(1:6, function(seed) {
    data <- withr::with_seed(seed, make())
    pool <- search_in(data$x, k)$pool
    vapply(c("nothing", parts), score_without, 0, pool, data$class)
  }))
  testthat::expect_gt(scores[["nothing"]], least)
  for (part in parts) testthat::expect_lt(scores[[part]], least, label = part)
}

test_that("the score is a mean agreement, weighted by each voter's say", {
  withr::local_seed(1)
  pool <- search_in(drawn_curves(arches, 2, 0.3)$x, 2:6)$pool
  ballot <- new_ballot(pool)
  expect_identical(colnames(ballot$measures), rownames(vote_weights))
  say <- proportions(exp(ballot$measures %*% vote_weights[, "few_chosen"]))
  expect_equal(vote(pool), c(pool$agreement[, ballot$voters] %*% say))
})

test_that("a winner whose space cannot tell its clusters apart gives way", {
  withr::local_seed(1)
  search <- search_in(near_clusters(3, 6, 3)$x, 3)
  own <- search$pool$candidates$space[[settle_partition(search$pool)$winner]]
  flat <- search$pool$spaces[[own]]
  search$pool$spaces[[own]] <- transform_space(flat, 0 * diag(flat$sd))
  expect_setequal(finish_chain(search)$cluster, 1:3)
})

test_that("few leaks keep bent clusters whole", {
  expect_needs("leak", 0.9, function() {
    near_clusters(2, 6, 6, shape = bent, spread = 1.2)
  })
})

test_that("the likelihood counts many skewed clusters", {
  expect_needs("likelihood", 0.88, function() skewed(near_clusters(14, 14, 8)))
})

test_that("thin borders and like sizes follow spirals", {
  expect_needs(c("thinning", "balance"), 0.96, function() {
    drawn_curves(spirals, 2, 0.06)
  })
})

test_that("valleys keep heavy-tailed clusters apart", {
  expect_needs("nested", 0.7, function() {
    near_clusters(12, 2, 6, 600, heavy_tailed, uneven = 2)
  })
})

test_that("deep valleys and a lead in each view count small clusters too", {
  expect_needs(c("all_deep", "lead"), 0.8, function() {
    near_clusters(14, 14, 8, 150, slanted, uneven = 2)
  })
})

test_that("more clusters than valleys show need a reason", {
  expect_needs("surplus", 0.7, function() {
    near_clusters(2, 2, 3.5, shape = slanted)
  })
})

test_that("mixtures divide clusters of unlike spread", {
  expect_needs("mixture", 0.76, k = 3, function() {
    skewed(near_clusters(3, 14, 4, spread = 1.2))
  })
})

test_that("links follow noisy spirals, and Genie's tree curves among strays", {
  expect_needs("links", 0.75, k = 3, function() drawn_curves(spirals, 3, 0.18))
  expect_needs("genie", 0.78, k = 3, function() {
    drawn_curves(arches, 3, 0.06, strays = 0.05)
  })
})

test_that("the spectrum finds clusters that long tails hide from k-means", {
  expect_needs("spectral", 0.887, k = 16, function() {
    near_clusters(16, 8, 7, shape = heavy_tailed, spread = 1.2)
  })
})

test_that("splitting adds to the many groups that valleys show", {
  grid <- 5 * as.matrix(expand.grid(1:8, 1:8))
  centers <- rbind(grid, sweep(grid[1:3, ], 2, c(0, 2.5)))
  class <- rep(1:67, 400)
  expect_needs("split", 0.905, k = 67, function() {
    list(x = centers[class, ] + rnorm(2 * length(class)), class = class)
  })
})
