test_that("plain clusters are found, whatever their sizes and number", {
  expect_finds(function() {
    class <- rep(1:2, c(210, 90))
    list(x = rnorm(300, 10 * class), class = class)
  })
  expect_finds(function() {
    class <- rep(1:3, c(400, 100, 20))
    list(x = corner_blobs(class, 10, 20), class = class)
  })
  fit <- expect_finds(seeds = 1, function() {
    class <- rep(1:60, 25)
    grid <- as.matrix(expand.grid(1:8, 1:8))
    list(x = 12 * grid[class, ] + rnorm(3000), class = class)
  })
  expect_match(printed(fit), "distinct groups, with clear gaps")
})

test_that("long clusters, and clusters that share a centre, are found", {
  class <- rep(1:3, 150)
  expect_finds(function() {
    along <- rnorm(450, sd = 10)
    across <- rnorm(450, 3 * class, 0.3)
    list(x = cbind(along + across, along - across), class = class)
  })
  expect_finds(function() {
    list(x = matrix(rnorm(4000), 400) * c(1, 5), class = rep(1:2, 200))
  })
})

test_that("a narrow gap between flat clusters is found", {
  expect_finds(flat_layers)
})

test_that("a curved gap is found where no straight valley is", {
  fit <- expect_finds(function() {
    class <- rep(1:3, 150)
    # Evenly spread along each arm, so that none has a gap of its own.
    along <- (sqrt(runif(450, 1, 36)) - 1) / 5
    angle <- 6 * along + 2 * pi * class / 3
    x <- (1 + 5 * along) * cbind(cos(angle), sin(angle))
    list(x = x + rnorm(900, sd = 0.03), class = class)
  })
  expect_match(printed(fit), "curved")
})

test_that("every row can change the answer", {
  class <- rep(1:3, c(30000, 29970, 30))
  among <- function() {
    centers <- cbind(c(0, 20, 10), c(0, 20, 10))
    list(x = centers[class, ] + rnorm(120000), class = class)
  }
  in_own_columns <- function(background) {
    function() {
      x <- cbind(corner_blobs(pmin(class, 2), 6, 4), background(60000))
      x[class == 3, 5] <- rnorm(30, 12)
      list(x = x, class = class)
    }
  }
  for (make in list(among, in_own_columns(rnorm), in_own_columns(numeric))) {
    expect_finds(make, seeds = 1)
  }
})

test_that("stray outliers make no clusters, and do not use up k", {
  class <- rep(1:3, 150)
  for (seed in 1:3) {
    withr::local_seed(seed)
    strays <- 60 * on_sphere(matrix(rnorm(36), 12)) * runif(12, 1, 4)
    x <- rbind(corner_blobs(class, 8), strays)
    for (k in list(NULL, 3)) {
      fit <- quiet_fit(x, k)
      expect_identical(fit$k, 3L)
      expect_same_partition(fit$cluster[1:450], class)
    }
  }
})

test_that("one cloud is one cluster in 95% of runs, whatever its margins", {
  found <- vapply(1:5, function(seed) {
    withr::local_seed(seed)
    cloud <- matrix(rnorm(2400), 600) + rnorm(600)
    clouds <- list(
      exp(cloud), pnorm(cloud / 2), pmax(cloud, 0),
      proportions(matrix(rgamma(1800, 2), 600), 1)
    )
    vapply(clouds, function(x) quiet_fit(x)$k, 0L)
  }, integer(4))
  expect_gte(mean(found == 1), 0.95)
  cloud <- random_table(300, 4) + random_table(300, 1, seed = 2)[, 1]
  expect_match(printed(dimclust(cloud, 3)), "cuts through one cloud")
})

test_that("a bent continuum is called one, and no gaps are claimed", {
  withr::local_seed(1)
  along <- rnorm(500)
  x <- cbind(along, along^2, along^2 + along) + rnorm(1500, sd = 0.3)
  expect_match(printed(quiet_fit(x)), "segments of a continuum")
})

test_that("several k limit the choice, and the scan agrees with the fit", {
  withr::local_seed(1)
  x <- corner_blobs(rep(1:5, 40), 10)
  for (k in list(NULL, 2:6, 2:4, 7:9)) {
    fit <- dimclust(x, k)
    expect_identical(fit$scan$k[fit$scan$chosen], fit$k)
    expect_identical(max(fit$scan$score), fit$scan$score[fit$scan$chosen])
    expect_identical(fit$size, tabulate(fit$cluster))
    if (!is.null(k)) expect_identical(fit$scan$k, k)
    if (is.null(k) || 5 %in% k) expect_identical(fit$k, 5L)
  }
  expect_identical(which(scan_k(x)$chosen), 5L)
  expect_error(dimclust(x, c(2, 2.5)), "`k` must be whole numbers")
})

test_that("a clear coarser level is named", {
  withr::local_seed(1)
  class <- rep(1:4, 60)
  x <- cbind(c(0, 10, 100, 110)[class], c(0, 10, 100, 110)[class]) + rnorm(480)
  expect_match(printed(dimclust(x)), "4 clusters.*coarser or finer level.* 2")
})

test_that("two seeds give nearly the same clusters", {
  for (name in c("wine", "wdbc")) {
    fits <- lapply(1:2, function(seed) quiet_fit(paper_data(name), seed = seed))
    expect_gt(score_ari(fits[[1]]$cluster, fits[[2]]), 0.9)
  }
})

test_that("probabilities are calibrated, and the label is the most probable", {
  withr::local_seed(1)
  class <- sample(3, 6000, TRUE)
  x <- corner_blobs(class, 2.5)
  for (fit in list(dimclust(x, 3), cluster_mixture(x, 3))) {
    shares <- predict(fit, x, type = "prob")
    expect_equal(rowSums(shares), rep(1, 6000))
    expect_identical(max.col(shares, "first"), fit$cluster)
    expect_equal(apply(shares, 1, max), fit$probability)
    right <- apply(table(fit$cluster, class), 1, which.max)[fit$cluster] ==
      class
    errors <- tapply(right - fit$probability, fit$probability > 0.9, mean)
    expect_lt(max(abs(errors)), 0.03)
  }
})

test_that("with too small a k, the nearest groups are merged", {
  withr::local_seed(1)
  class <- rep(1:4, 50)
  x <- cbind(c(0, 10, 100, 110)[class], c(0, 10, 100, 110)[class]) + rnorm(400)
  for (seed in 1:3) {
    expect_same_partition(dimclust(x, 2, seed = seed)$cluster, class > 2)
  }
})

test_that("counts that differ only in depth are one cluster", {
  for (seed in 1:3) {
    x <- withr::with_seed(seed, counts_of(rep(1, 300), depth = 1))
    expect_identical(quiet_fit(x)$k, 1L)
  }
})

test_that("noise columns that each have a few far cells make no clusters", {
  withr::local_seed(1)
  class <- rep(1:2, 500)
  noise <- replicate(10, sample(c(rnorm(985), rnorm(15, 20))))
  fit <- quiet_fit(cbind(corner_blobs(class, 8), noise))
  expect_identical(fit$features$kept, rep(c(TRUE, FALSE), c(2, 10)))
})

test_that("in two columns neither is dropped, though only one has peaks", {
  withr::local_seed(1)
  class <- rep(1:2, 150)
  fit <- quiet_fit(cbind(rnorm(300, 8 * class), runif(300)))
  expect_identical(fit$features$reason[[2]], "one of only a few columns")
  expect_same_partition(fit$cluster, class)
})

test_that("a rare group takes one of k, also beside curved clusters", {
  for (seed in 1:3) {
    moons <- two_moons(500, seed)
    rare <- withr::with_seed(seed, matrix(rnorm(24, 3, 0.05), 12))
    fit <- quiet_fit(rbind(moons$x, rare), 3)
    expect_same_partition(fit$cluster, c(moons$class, rep(3, 12)))
  }
})

test_that("the border between touching groups follows the gap between them", {
  for (seed in 1:3) {
    withr::local_seed(seed)
    class <- rep(1:2, each = 500)
    # Two boxes, each of which is densest at its own end of a narrow gap.
    box <- cbind(0.07 + rbeta(1000, 1, 1.7), 1.5 * rbeta(1000, 2, 1) - 0.75)
    expect_gt(score_ari(class, quiet_fit(box * c(1, -1)[class], 2)), 0.98)
  }
})
