curves <- function(first, second, to, noise = 0.05, each = 300) {
  angles <- matrix(runif(2 * each, 0, to), each)
  x <- rbind(first(angles[, 1]), second(angles[, 2]))
  list(x = x + rnorm(length(x), sd = noise), class = rep(1:2, each = each))
}

circle <- function(angle) cbind(cos(angle), sin(angle))

moons <- function(...) {
  curves(circle, function(angle) t(c(1, 0.5) - t(circle(angle))), pi, ...)
}

rings <- function(...) {
  curves(circle, function(angle) circle(angle) / 2, 2 * pi, ...)
}

blobs_in_a_row <- function(sizes, sds) {
  class <- rep(1:3, sizes)
  x <- matrix(rnorm(2 * length(class)), ncol = 2) * sds[class]
  x[, 1] <- x[, 1] + cumsum(c(0, 5 * (sds[-1] + sds[-3])))[class]
  list(x = x, class = class)
}

test_each_kernel("densities and clusters match the definition", {
  withr::local_seed(1)
  x <- moons()$x
  expect_reference_cadd(cluster_cadd(x), x)
  expect_reference_cadd(cluster_cadd(x, coef = 0.55, bandwidth = 0.05), x)
  repeated <- random_table(150, 12)[sample(150, 400, replace = TRUE), ]
  expect_reference_cadd(cluster_cadd(repeated), repeated)
})

test_that("defaults recover shapes, and blobs of differing density", {
  for (seed in 1:5) {
    withr::local_seed(seed)
    shapes <- list(
      moons(), rings(), blobs_in_a_row(rep(200, 3), sqrt(c(1, 10, 100))),
      blobs_in_a_row(c(1000, 100, 10), rep(1, 3))
    )
    for (shape in shapes) {
      expect_gte(score_ari(shape$class, cluster_cadd(shape$x)), 0.95)
    }
  }
})

test_that("one Gaussian is one cluster, and a far row is an outlier", {
  for (cols in c(1, 2, 10, 50)) {
    fit <- cluster_cadd(rbind(random_table(500, cols), 30))
    expect_identical(fit$k, 1L)
    expect_lt(mean(fit$outlier), 0.03)
    expect_true(fit$outlier[[501]])
  }
})

test_that("noisy moons and rings are found from 300 rows", {
  withr::local_seed(1)
  for (shape in list(moons, rings)) {
    scores <- replicate(40, {
      drawn <- shape(each = 150)
      score_ari(drawn$class, cluster_cadd(drawn$x))
    })
    expect_gte(mean(scores > 0.9), 0.9)
  }
})

test_that("moons of 300 rows are mostly found at twice the noise", {
  withr::local_seed(1)
  scores <- replicate(200, {
    drawn <- moons(each = 150, noise = 0.1)
    score_ari(drawn$class, cluster_cadd(drawn$x))
  })
  expect_gte(mean(scores > 0.85), 0.86)
})

test_that("crossing steps are those between the clusters", {
  withr::local_seed(1)
  graph <- cadd_graph(moons(noise = 0.1)$x, NULL, NULL)
  coefs <- coef_ladder(graph, 1.5)
  expected <- vapply(coefs, function(coef) {
    group <- grow_groups(graph, coef)$group
    sum(group[graph$from + 1] != group[graph$to + 1])
  }, 0)
  count <- function(most) climb_ladder(graph, coefs, 1, NULL, most)$crossings
  expect_identical(count(1e6), expected)
  expect_identical(count(50), pmin(expected, 50))
})

test_that("radii skipped in a long table are rated as if tried", {
  withr::local_seed(1)
  tables <- list(
    moons(each = 1500, noise = 0.12)$x, rings(each = 1500)$x,
    random_table(3000, 2), blobs(3000, 3, k = 40, gap = 100)$x
  )
  for (x in tables) {
    graph <- cadd_graph(x, NULL, NULL)
    coefs <- coef_ladder(graph, 1.5)
    skimmed <- skim_rungs(graph, coefs, 5)
    every <- rate_rungs(graph, coefs, 5)
    few <- every[, "count"] <= 16
    expect_identical(skimmed[few, "count"], every[few, "count"])
    expect_equal(skimmed[few, "score"], every[few, "score"], tolerance = 0.02)
  }
})

test_that("a value that leaves the other distances no digits is reported", {
  x <- rbind(moons()$x, -1e299)
  expect_warning(cluster_cadd(x), class = "dimclust_warning_range")
})

test_that("a row however far leaves the other rows' clusters", {
  withr::local_seed(1)
  for (shape in list(moons(), rings(each = 1500))) {
    for (far in c(1e3, 1e9, 1e100)) {
      x <- rbind(shape$x, far)
      fit <- cluster_cadd(x)
      expect_gte(score_ari(shape$class, fit$cluster[-nrow(x)]), 0.99)
      expect_true(fit$outlier[[nrow(x)]])
      expect_identical(cluster_cadd(x, coef = fit$coef)$cluster, fit$cluster)
    }
  }
})

test_each_kernel("a long table's sums are within their stated errors", {
  withr::local_seed(1)
  tables <- list(
    random_table(3000, 1), round(random_table(4000, 2), 2),
    rbind(random_table(3000, 3), 1e6), matrix(rt(6000, 1), ncol = 2),
    1e9 + random_table(3000, 3), blobs(3000, 5, k = 30, gap = 100)$x
  )
  for (x in tables) {
    distances <- as.matrix(dist(x))
    mean_distance <- sum(distances) / nrow(x) / (nrow(x) - 1)
    for (bandwidth in c(0.02, 0.5, 1e4)) {
      fit <- cluster_cadd(x, coef = 0.3, bandwidth = bandwidth)
      exact <- colSums(exp(-(distances / bandwidth)^2 / 2))
      expect_lt(max(abs(fit$density - exact) - 1e-4 * exact), nrow(x) / 1e6)
      estimate <- min(fit$reach) * nrow(x)^0.3
      expect_equal(estimate, mean_distance, tolerance = 0.01)
    }
  }
})

test_that("many local peaks each step to the nearest denser row", {
  x <- blobs(2000, 2, k = 90, gap = 400)$x
  expect_reference_cadd(cluster_cadd(x, coef = 0.01, bandwidth = 0.5), x)
})

test_that("a long table gives the same fit on any threads", {
  x <- rbind(blobs(9000, 3, k = 4, gap = 20)$x, 1e4)
  expect_same_on_any_threads(function() cluster_cadd(x))
})

test_that("given k, the five data sets get real clusters", {
  for (name in names(paper_sets)) {
    x <- paper_features(name)
    fit <- cluster_cadd(x, k = nlevels(paper_classes(name)))
    expect_lt(mean(fit$outlier), 0.5)
    expect_lte(max(fit$size) / sum(fit$size), 0.9)
    expect_identical(predict(fit, x), fit$cluster)
    expect_reference_cadd(fit, x, usual_size = min(5, fit$min_size))
  }
})

test_that("with too small a k, a whole group joins its nearest", {
  for (seed in 1:3) {
    withr::local_seed(seed)
    class <- rep(1:3, c(300, 200, 60))
    x <- cbind(c(0, 400, 700)[class], 0) + rnorm(1120)
    fit <- cluster_cadd(x, k = 2)
    expect_lt(mean(fit$outlier), 0.02)
    expect_same_partition(fit$cluster[!fit$outlier], class[!fit$outlier] > 1)
    expect_identical(predict(fit, x), fit$cluster)
  }
})

test_that("a k that cannot be met is reported", {
  x <- random_table(100, 2)
  expect_message(fit <- cluster_cadd(x, k = 60), "nearest it came to 60")
  expect_output(print(fit), "nearest count found to k = 60")
})

test_that("weights act as scaled columns", {
  x <- blobs(200, 3, k = 3, gap = 15)$x
  fit <- cluster_cadd(x, weights = c(9, 1, 0))
  expected <- cluster_cadd(cbind(3 * x[, 1], x[, 2]))
  expect_identical(fit$cluster, expected$cluster)
  expect_equal(fit$density, expected$density)
})

test_that("a fit of only outliers still works", {
  x <- paper_features("wine")
  fit <- cluster_cadd(x, coef = 0.9)
  expect_true(all(fit$outlier))
  expect_output(print(fit), "0 clusters; 178 unassigned")
  expect_draws(ggplot2::autoplot(fit))
  expect_identical(predict(fit, x[1, ]), NA_integer_)
  expect_identical(score_accuracy(paper_classes("wine"), fit), 0)
  expect_identical(score_ari(paper_classes("wine"), fit), 0)
  expect_identical(score_silhouette(x, fit), NA_real_)
  expect_identical(nrow(tidy(fit)), 0L)
})

test_that("equal rows are one cluster", {
  expect_identical(cluster_cadd(matrix(2, 6, 3))$cluster, rep(1L, 6))
})
