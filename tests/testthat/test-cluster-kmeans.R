# The most that moving any one row could lower the sum of squares.
best_single_move <- function(x, fit) {
  squared <- t(apply(x, 1, function(row) colSums((t(fit$centers) - row)^2)))
  own <- cbind(seq_len(nrow(x)), fit$cluster)
  size <- fit$size[fit$cluster]
  saving <- ifelse(size > 1, squared[own] * size / (size - 1), 0)
  cost <- sweep(squared, 2, fit$size / (fit$size + 1), "*")
  cost[own] <- Inf
  max(saving - apply(cost, 1, min))
}

test_each_kernel("given centres without refinement are plain Lloyd", {
  shapes <- list(c(600, 2, 5), c(500, 37, 27), c(3000, 3, 200), c(333, 601, 51))
  for (shape in shapes) {
    x <- random_table(shape[[1]], shape[[2]])
    centers <- x[seq_len(shape[[3]]), ]
    fit <- cluster_kmeans(x, centers = centers, refine = FALSE)
    expected <- kmeans(x, centers, iter.max = 1000, algorithm = "Lloyd")
    expect_identical(fit$cluster, expected$cluster)
    expect_equal(unclass(fit)[2:7], unclass(expected)[2:7], tolerance = 1e-12)
  }
})

test_each_kernel("after refinement no single move helps", {
  x <- random_table(300, 20)
  lloyd <- cluster_kmeans(x, centers = x[1:12, ], refine = FALSE)
  refined <- cluster_kmeans(x, centers = x[1:12, ])
  expect_gt(best_single_move(x, lloyd), 0.01)
  expect_lt(best_single_move(x, refined), 1e-9)
  expect_lt(refined$tot.withinss, lloyd$tot.withinss)
})

test_each_kernel("seeding finds many separated clusters", {
  data <- blobs(1500, 10, k = 25, gap = 40)
  withr::local_seed(1)
  expect_same_partition(cluster_kmeans(data$x, 25)$cluster, data$class)
})

test_that("weights act as scaled columns, and centres keep their units", {
  x <- blobs(200, 4, k = 3)$x
  weights <- c(4, 0, 1, 0.3)
  fit <- withr::with_seed(1, cluster_kmeans(x, 3, weights = weights))
  scaled <- sweep(x, 2, sqrt(weights), "*")
  expected <- withr::with_seed(1, cluster_kmeans(scaled, 3))
  expect_identical(fit$cluster, expected$cluster)
  expect_equal(fit$withinss, expected$withinss)
  expect_equal(
    fit$centers, rowsum(x, fit$cluster) / fit$size, ignore_attr = TRUE
  )
  expect_identical(predict(fit, x), fit$cluster)
})

test_that("the cosine metric clusters the rows scaled to length 1", {
  x <- random_table(100, 5)
  fit <- withr::with_seed(1, cluster_kmeans(x, 4, metric = "cosine"))
  expected <- withr::with_seed(1, cluster_kmeans(x / sqrt(rowSums(x^2)), 4))
  expect_identical(fit$cluster, expected$cluster)
  expect_identical(predict(fit, 10 * x), fit$cluster)
})

test_that("an empty cluster is seeded again", {
  fit <- cluster_kmeans(0:3, centers = c(1, 100))
  expect_identical(fit$size, c(2L, 2L))
  repeated <- cluster_kmeans(1:6, centers = rep(2, 5), refine = FALSE)
  expect_true(all(repeated$size > 0))
})

test_that("duplicates and rounding end with distinct centres", {
  withr::local_seed(1)
  tables <- list(
    rep(c(0.1, 0.7, 1 / 3, 5), 500),
    c(rep(c(0.3, 0.1 + 0.2, 0.7 - 0.4), 300), 1),
    c(0, 1 + sample(0:9, 999, replace = TRUE) * .Machine$double.eps)
  )
  for (x in tables) {
    fit <- expect_silent(cluster_kmeans(x, 4))
    expect_length(unique(c(fit$centers)), 4)
    expect_false(anyNA(fit$centers))
    expect_identical(predict(fit, x), fit$cluster)
  }
})

test_that("at the iteration limit, labels are still the nearest centres", {
  x <- random_table(500, 3)
  expect_warning(
    fit <- cluster_kmeans(x, centers = x[1:8, ], max_iter = 2),
    class = "dimclust_warning_convergence"
  )
  nearest <- apply(x, 1, function(v) which.min(colSums((t(fit$centers) - v)^2)))
  expect_identical(fit$cluster, unname(nearest))
  expect_equal(fit$totss, sum(scale(x, scale = FALSE)^2))
})

test_that("the fit serves as a kmeans", {
  fit <- cluster_kmeans(mtcars, 3)
  expect_s3_class(fit, "kmeans")
  expect_named(fit$cluster, rownames(mtcars))
  expect_identical(dim(fitted(fit)), dim(mtcars))
  expect_equal(cluster_kmeans(mtcars, 1)$centers[1, ], colMeans(mtcars))
  expect_identical(cluster_kmeans(mtcars, 32)$tot.withinss, 0)
})

test_that("a starting centre that is absurdly far does no harm", {
  for (cols in c(1, 50)) {
    x <- random_table(100, cols)
    for (far in 10^(16:21)) {
      fit <- cluster_kmeans(x, centers = rbind(x[1, ], far / 3), refine = FALSE)
      expect_identical(predict(fit, x), fit$cluster)
    }
  }
  expect_error(cluster_kmeans(1:9, centers = 3), "as `k`")
})

test_each_kernel("the sketch changes no label, even among close cases", {
  x <- random_table(1500, 41)
  x[1:700, 1] <- x[1:700, 1] + 1e6
  centers <- x[seq(1, 1500, by = 50), ]
  expect_identical(
    cluster_kmeans(x, centers = centers, refine = FALSE)$cluster,
    kmeans(x, centers, iter.max = 1000, algorithm = "Lloyd")$cluster
  )
})

test_each_kernel("rows within rounding of a boundary go to the nearer side", {
  side <- rep(c(-1, 1), 500)
  for (cols in c(1, 30, 300)) {
    for (gap in 10^-(3:11)) {
      # Mirrored rows keep the boundary between the means at 0.
      half <- cbind(c(rep(gap, 490), rep(1, 10)), random_table(500, cols) / 100)
      x <- half[rep(1:500, each = 2), ]
      x[, 1] <- x[, 1] * side
      centers <- cbind(c(-1, 1), matrix(0, 2, cols))
      fit <- cluster_kmeans(x, centers = centers, refine = FALSE)
      expect_identical(fit$cluster, rep(1:2, 500))
    }
  }
})

test_each_kernel("refinement settles among many centres, and far from 0", {
  x <- random_table(900, 6)
  x[1:450, ] <- x[1:450, ] + 1e5
  fit <- cluster_kmeans(x, centers = x[seq(1, 900, by = 15), ])
  expect_lt(best_single_move(x, fit), 1e-6)
})

test_that("sums of squares are about the centres that come back", {
  x <- random_table(400, 5)
  for (max_iter in c(1, 1000)) {
    fit <- suppressWarnings(
      cluster_kmeans(x, centers = x[1:6, ], max_iter = max_iter)
    )
    squares <- rowSums((x - fit$centers[fit$cluster, ])^2)
    expect_equal(fit$withinss, c(rowsum(squares, fit$cluster)))
    expect_equal(fit$totss, sum(scale(x, scale = FALSE)^2))
  }
})

test_that("long tables give identical results at any thread count", {
  x <- blobs(20011, 9, k = 7, gap = 3)$x
  expect_same_on_any_threads(function() {
    fit <- cluster_kmeans(x, 7, restarts = 2)
    list(fit, predict(fit, x))
  })
})

test_that("a wild first row costs the sums of squares no digits", {
  x <- c(1e6 + 0.1, rep(0:1, 5e4))
  fit <- cluster_kmeans(x, 1, restarts = 1)
  expect_equal(fit$withinss, sum((x - mean(x))^2), tolerance = 1e-11)
})

test_that("many long centres, which go a piece at a time, are still nearest", {
  skip_if(nzchar(Sys.getenv("DIMCLUST_SKIP_LARGE")))
  x <- random_table(1700, 2100)
  fit <- cluster_kmeans(x, centers = x[1:1500, ], refine = FALSE)
  closeness <- project(fit$centers, t(x)) - rowSums(fit$centers^2) / 2
  expect_identical(fit$cluster, apply(closeness, 2, which.max))
  expect_identical(predict(fit, x), fit$cluster)
})
