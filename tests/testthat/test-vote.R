# Each measure and each generator has tables that come out worse without it.

search_pool <- function(x, k = NULL) {
  intake <- take_in(x)
  settings <- list(k = k, scale = TRUE)
  with_seed(1, search_table(intake$x, intake$schema, settings))$pool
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
    pool <- search_pool(data$x, k)
    vapply(c("nothing", parts), score_without, 0, pool, data$class)
  }))
  if (nzchar(Sys.getenv("SHOW"))) print(round(scores, 3))
  testthat::expect_gt(scores[["nothing"]], least)
  for (part in parts) testthat::expect_lt(scores[[part]], least, label = part)
}

test_that("the score is a mean agreement, weighted by each voter's say", {
  pool <- search_pool(withr::with_seed(1, drawn_curves(arches, 2, 0.3))$x, 2:6)
  ballot <- new_ballot(pool)
  expect_identical(colnames(ballot$measures), rownames(vote_weights))
  say <- proportions(exp(ballot$measures %*% vote_weights[, "few_chosen"]))
  expect_equal(vote(pool), c(pool$agreement[, ballot$voters] %*% say))
})

test_that("few leaks keep bent clusters whole", {
  expect_needs("leak", 0.9, function() {
    near_clusters(2, 6, 6, shape = bent, spread = 1.2)
  })
})

test_that("the likelihoods count many skewed clusters", {
  expect_needs(c("likelihood", "lead"), 0.87, function() {
    skewed(near_clusters(14, 14, 8))
  })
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

test_that("deep valleys count the small clusters too", {
  expect_needs("all_deep", 0.8, function() {
    near_clusters(14, 14, 8, 150, slanted, uneven = 2)
  })
})

test_that("more clusters than valleys show need a reason", {
  expect_needs("surplus", 0.7, function() {
    near_clusters(2, 2, 3.5, shape = slanted)
  })
})

test_that("mixtures divide clusters of unlike spread", {
  expect_needs("mixture", 0.8, k = 3, function() {
    skewed(near_clusters(3, 14, 4, spread = 1.2))
  })
})

test_that("links follow noisy spirals, and Genie's tree curves among strays", {
  expect_needs("links", 0.75, k = 3, function() drawn_curves(spirals, 3, 0.18))
  expect_needs("genie", 0.78, k = 3, function() drawn_curves(arches, 3, 0.06, 0.05))
})

test_that("the spectrum finds clusters that long tails hide from k-means", {
  expect_needs("spectral", 0.89, k = 14, function() {
    near_clusters(14, 3, 8, 150, heavy_tailed, spread = 1.2)
  })
})
