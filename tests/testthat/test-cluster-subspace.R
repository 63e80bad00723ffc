subspace_costs <- function(fit, x) {
  z <- scale(x)
  centers <- scale(fit$centers, colMeans(x), apply(x, 2, sd))
  sapply(seq_len(nrow(centers)), function(cluster) {
    w <- fit$weights[cluster, ]
    colSums(w * (t(z) - centers[cluster, ])^2) +
      fit$lambda * sum(w * log(w * length(w)))
  })
}

test_each_kernel("the fit is a fixed point of its definition", {
  x <- paper_features("wine")
  fit <- withr::with_seed(1, cluster_subspace(x, 3))
  for (cluster in 1:3) {
    rows <- x[fit$cluster == cluster, ]
    share <- colMeans(scale(rows, scale = FALSE)^2) / apply(x, 2, var)
    weights <- exp(-share / fit$lambda)
    expect_equal(fit$centers[cluster, ], colMeans(rows))
    expect_equal(fit$weights[cluster, ], weights / sum(weights))
  }
  costs <- subspace_costs(fit, x)
  expect_equal(unname(fit$cluster), unname(apply(costs, 1, which.min)))
  expect_equal(fit$cost, mean(apply(costs, 1, min)))
})

test_that("defaults find planted clusters and their columns", {
  withr::local_seed(1)
  for (centers in list(runif(50), 0.5)) {
    planted <- planted_subspaces(500, centers = centers)
    fit <- cluster_subspace(planted$x, 5)
    expect_gt(score_ari(planted$class, fit), 0.95)
    for (class in 1:5) {
      weights <- fit$weights[fit$cluster[match(class, planted$class)], ]
      expect_setequal(order(-weights)[1:10], which(planted$owner == class))
    }
  }
})

test_that("a cluster too rare for the first sample is still found", {
  planted <- planted_subspaces(3000, 60, k = 3)
  kept <- planted$class < 3 | cumsum(planted$class == 3) <= 40
  fit <- withr::with_seed(1, cluster_subspace(planted$x[kept, ], 3))
  expect_same_partition(fit$cluster, planted$class[kept])
  fit <- withr::with_seed(1, cluster_subspace(c(numeric(5000), 1, 2), 3))
  expect_equal(fit$size, c(5000, 1, 1))
})

test_that("a large lambda gives k-means on standardised columns", {
  x <- paper_features("wine")
  fit <- withr::with_seed(1, cluster_subspace(x, 3, lambda = 1e6))
  z <- scale(x)
  lloyd <- kmeans(z, rowsum(z, fit$cluster) / fit$size, algorithm = "Lloyd")
  expect_same_partition(fit$cluster, lloyd$cluster)
})

test_that("shifts, scales and constant columns change nothing", {
  x <- (planted_subspaces(150, 30, 3, 4)$x + 1e9) - 1e9
  run <- function(x) withr::with_seed(1, cluster_subspace(x, 3))
  plain <- run(x)
  for (y in list(x + 1e9, x * 2^560, x * 2^-560, t(t(x) * 1:30))) {
    fit <- run(y)
    expect_identical(fit$cluster, plain$cluster)
    expect_equal(fit$weights, plain$weights)
    expect_identical(predict(fit, y), plain$cluster)
  }
  padded <- run(cbind(7, x))
  expect_equal(unname(padded$weights), unname(cbind(0, plain$weights)))
  expect_equal(unname(padded$centers[, 1]), rep(7, 3))
})

test_that("duplicates give k clusters, or an error with their count", {
  withr::local_seed(1)
  x <- random_table(4, 3)[rep(1:4, 20), ]
  expect_same_partition(cluster_subspace(x, 4)$cluster, rep(1:4, 20))
  expect_error(cluster_subspace(x, 5), "only 4", class = "dimclust_error")
  expect_equal(cluster_subspace(random_table(9, 2), 9)$size, rep(1, 9))
  expect_equal(cluster_subspace(c(1, 2, 9), 1)$size, 3)
})

test_that("running out of iterations warns, and labels still suit the fit", {
  withr::local_seed(1)
  x <- random_table(300, 5)
  expect_warning(
    fit <- cluster_subspace(x, 6, max_iter = 1),
    class = "dimclust_warning_convergence"
  )
  expect_identical(predict(fit, x), fit$cluster)
})

test_that("bad arguments are named", {
  x <- random_table(10, 3)
  expect_error(cluster_subspace(x, 2.5), "`k`")
  expect_error(cluster_subspace(x, 2, lambda = 0), "`lambda`")
  expect_error(cluster_subspace(iris, 2), "Species")
  fit <- cluster_subspace(x, 2)
  expect_error(predict(fit, x * 1e200), class = "dimclust_error_huge")
})

test_that("it prints, tidies, predicts by name and plots", {
  x <- paper_features("iris")
  fit <- withr::with_seed(1, cluster_subspace(x, 3))
  expect_output(print(fit), "Cluster 3 has half its weight on")
  expect_equal(tidy(fit)$size, fit$size)
  expect_equal(tidy(fit, "weights")$weight[1:4], unname(fit$weights[1, ]))
  expect_equal(glance(fit)$cost, fit$cost)
  expect_equal(as.integer(augment(fit)$.cluster), unname(fit$cluster))
  expect_equal(predict(fit, x[150, 4:1]), fit$cluster[[150]])
  expect_draws(ggplot2::autoplot(fit))
})

test_that("threads do not change the fit", {
  x <- planted_subspaces(400)$x
  expect_same_on_any_threads(function() cluster_subspace(x, 5))
})
