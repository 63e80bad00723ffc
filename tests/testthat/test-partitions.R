some_partitions <- function(x) {
  cbind(1L + (x[, 1] > 0), 1L + findInterval(x[, 2], -1:1), 1L)
}

test_each_kernel("agreement between partitions is their adjusted Rand index", {
  labels <- cbind(some_partitions(random_table(200, 2)), 1:200)
  expected <- outer(1:4, 1:4, Vectorize(function(a, b) {
    score_ari(labels[, a], labels[, b])
  }))
  expect_equal(.Call(C_compare_partitions, labels), expected)
})

test_each_kernel("measures of links match their definitions", {
  x <- random_table(300, 2)
  labels <- some_partitions(x)
  space <- prepare_space(list(scores = x, floor = diag(0, 2)))
  measures <- measure_links(space, labels)
  spacing <- log(colMeans(space$lengths))
  from <- col(space$graph)
  widest <- pmax(log(space$lengths), spacing[from], spacing[space$graph])
  cluster <- labels[, 2]
  leaves <- cluster[space$graph] != cluster[from]
  shares <- tabulate(cluster) / 300
  thinning <- vapply(1:4, function(c) {
    touches <- cluster[from] == c | cluster[space$graph] == c
    min(widest[leaves & touches]) - mean(spacing[cluster == c])
  }, 0)
  thinning <- pmax(thinning, -1)
  expect_equal(measures[2, ], tolerance = 1e-4, c(
    leak = mean(leaves) / (1 - sum(shares^2)),
    close_leak = mean(matrix(leaves, 10)[1:4, ]) / (1 - sum(shares^2)),
    worst_leak = max(tapply(leaves, cluster[from], mean) / (1 - shares)),
    thinning = sum(shares * thinning), least_thinning = min(thinning)
  ))
})

test_each_kernel("measures of shape match their definitions", {
  x <- random_table(400, 3)
  labels <- some_partitions(x)
  measures <- .Call(C_measure_shapes, labels, x, FALSE)
  groups <- split.data.frame(x, labels[, 1])
  scatter <- lapply(groups, function(rows) cov(rows) * (nrow(rows) - 1))
  pooled <- (scatter[[1]] + scatter[[2]]) / 400
  sizes <- tabulate(labels[, 1])
  logs <- mapply(function(own, size) {
    ridge <- diag(1e-3 * mean(diag(pooled)), 3)
    log(size / 400) - log(det((own + 6 * pooled) / (size + 6) + ridge)) / 2
  }, scatter, sizes)
  expect_equal(measures[1, 1:2], c(sum(logs * sizes) / 400, sum(diag(pooled))))
})

test_that("a valley is as deep as the density says", {
  bell <- qnorm(ppoints(2000))
  labels <- matrix(rep(1:2, each = 2000))
  valley <- function(x) .Call(C_measure_shapes, labels, matrix(x), TRUE)[3:4]
  density <- function(at) pnorm(at + 0.5) - pnorm(at - 0.5)
  expected <- 1 - 2 * density(2) / (density(0) + density(4))
  expect_equal(valley(c(bell, bell + 4))[[1]], expected, tolerance = 0.02)
  expect_gt(valley(c(bell, bell + 4))[[2]], 10)
  expect_identical(valley(sort(c(bell, bell)))[[2]], 0)
})

test_that("a cut through a flat cluster has no valley, however near another", {
  withr::local_seed(1)
  layer <- rep(1:2, 300)
  x <- cbind(rnorm(600, layer, 0.1), rnorm(600, sd = 4))
  halved <- replace(layer, layer == 2 & x[, 2] > 0, 3L)
  depth <- .Call(C_measure_shapes, cbind(layer, halved), x, TRUE)[, 3]
  expect_gt(depth[[1]], method$gap_depth)
  expect_lt(depth[[2]], method$valley_depth)
})

test_that("cells merge into peaks, also where clusters surround each other", {
  withr::local_seed(1)
  class <- rep(1:36, 400)
  x <- 4.5 * as.matrix(expand.grid(1:6, 1:6))[class, ] + rnorm(28800)
  expect_identical(max(merge_cells(x)$cluster), 36L)
})

test_that("with no bound on the Gini index, the tree is single linkage", {
  x <- random_table(120, 2)
  merges <- .Call(C_spanning_tree, c(dist(x)), numeric(120), 1)
  for (k in c(2, 7, 30)) {
    expect_same_partition(
      cut_at(merges, k)[[1]], cutree(hclust(dist(x), "single"), k)
    )
  }
})

# What each generator makes of a table, as its ARI with the classes.
generated <- function(x, class, peaks = 1L) {
  space <- prepare_space(list(scores = x, floor = diag(0, 2), sd = c(1, 1)))
  found <- generate(space, max(class), peaks)
  vapply(found, function(labels) score_ari(class, labels[[1]]), 0)
}

test_that("each generator finds the clusters that it is there for", {
  withr::local_seed(1)
  moons <- two_moons()
  x <- rbind(moons$x, c(5, 5), c(-4, 3))
  curved <- generated(x, c(moons$class, 1, 1))
  expect_gt(min(curved[c("links", "spectral", "genie")]), 0.95)
  expect_lt(curved[["kmeans"]], 0.5)

  class <- rep(1:2, each = 300)
  unequal <- generated(
    cbind(
      rnorm(600, 2.5 * class, c(0.2, 1.2)[class]),
      rnorm(600, sd = c(0.2, 1.2)[class])
    ),
    class
  )
  expect_gt(unequal[["mixture"]], 0.93)
  expect_lt(unequal[["kmeans"]], 0.8)

  touching <- replicate(3, with(near_clusters(2, 2, 3), generated(x, class)))
  expect_gt(mean(touching["kmeans", ]), 0.7)
  expect_lt(max(rowMeans(touching[c("links", "genie"), ])), 0.7)
})

test_that("splitting keeps the groups between valleys, and halves the widest", {
  withr::local_seed(1)
  class <- rep(1:4, c(300, 300, 10, 10))
  x <- cbind(c(0, 5, 20, 20)[class], c(0, 0, 0, 3)[class]) +
    rnorm(1240, sd = c(1, 1, 0.1, 0.1)[class])
  space <- prepare_space(list(scores = x, floor = diag(0, 2), sd = c(1, 1)))
  found <- generate(space, 3:4, peaks = pmax(class - 1L, 1L))
  expect_length(found$split, 1)
  expect_gt(score_ari(class, found$split[[1]]), 0.93)
  expect_same_partition(found$split[[1]][class > 2], class[class > 2])
  expect_lt(score_ari(class, found$kmeans[[2]]), 0.8)
})

test_that("local whitening brings out what wider variation hides", {
  for (seed in 1:3) {
    data <- withr::with_seed(seed, flat_layers())
    space <- c(principal_axes(data$x, 4), list(floor = diag(0, 4)))
    space$axes <- space[c("center", "rotation", "unit")]
    whitened <- whiten_locally(space, from_whitened = TRUE)
    before <- generate(prepare_space(space), 2L, peaks = 1L)
    expect_lt(score_ari(data$class, before$spectral[[1]]), 0.1)
    found <- generate(prepare_space(whitened), 2L, peaks = 1L)
    expect_gt(score_ari(data$class, found$spectral[[1]]), 0.95)
    expect_equal(axis_scores(whitened$axes, data$x), whitened$scores)
  }
})
