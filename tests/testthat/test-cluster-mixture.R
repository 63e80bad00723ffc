# One step of EM from hard labels, written from the help page.
reference_densities <- function(x, label, floor) {
  groups <- split.data.frame(x, label)
  scatter <- lapply(
    groups, function(rows) crossprod(scale(rows, scale = FALSE))
  )
  pooled <- Reduce(`+`, scatter) / nrow(x)
  ridge <- diag(0.01 * mean(diag(pooled)) + 1e-10, ncol(x))
  mapply(function(rows, scatter) {
    own <- 0.5 * nrow(rows) / (nrow(rows) + ncol(x))
    covariance <- own * scatter / nrow(rows) + (1 - own) * pooled +
      floor + ridge
    charges <- log(det(covariance)) + sum(solve(covariance) * floor)
    log(nrow(rows) / nrow(x)) -
      (mahalanobis(x, colMeans(rows), covariance) + charges) / 2
  }, groups, scatter)
}

test_each_kernel("a step of EM matches its definition", {
  x <- scale(random_table(2500, 5))[, ]
  label <- findInterval(x[, 1] + x[, 2]^2, c(0, 1)) + 1L
  floor <- diag(0.02, 5) + 0.01
  densities <- reference_densities(x, label, floor)
  fit <- .Call(C_fit_mixture, x, label, 3L, floor, 1L)
  expect_equal(fit$loglik, mean(log(rowSums(exp(densities)))))
  expect_identical(fit$cluster, max.col(densities, "first"))
  expect_identical(.Call(C_assign_to_mixture, x, fit$coefficients), fit$cluster)
})

test_each_kernel("the neighbour graph and its product match dist()", {
  x <- random_table(420, 3)
  graph <- neighbour_graph(x)
  expect_identical(graph, unname(apply(as.matrix(dist(x)), 2, order)[2:11, ]))
  links <- matrix(0, 420, 420)
  links[cbind(c(graph), c(col(graph)))] <- 0.5
  vectors <- random_table(3, 420)
  expect_equal(
    .Call(C_multiply_by_links, graph, vectors), vectors %*% (links + t(links))
  )
})

test_that("large eigenproblems agree with prcomp()", {
  x <- blobs(600, 500, k = 5, gap = 30)$x
  axes <- principal_axes(x, 4)
  expected <- prcomp(x, rank. = 4)
  expect_equal(axes$sd, expected$sdev[1:4] / expected$sdev[[1]])
  expect_equal(
    abs(colSums(axes$rotation * expected$rotation)), rep(1, 4),
    ignore_attr = TRUE
  )
})

test_that("long parallel clusters, which k-means cuts, are found", {
  withr::local_seed(1)
  class <- rep(1:2, c(250, 150))
  along <- rnorm(400, sd = 10)
  across <- rnorm(400, sd = 0.5) + 4 * class
  x <- cbind(along + across, along - across)
  expect_lt(score_ari(class, cluster_kmeans(x, 2)), 0.1)
  expect_identical(cluster_mixture(x, 2)$cluster, class)
})

test_that("curved clusters follow the graph, in predict() too", {
  withr::local_seed(1)
  moons <- two_moons()
  fit <- cluster_mixture(moons$x, 2)
  expect_true(fit$curved)
  expect_same_partition(fit$cluster, moons$class)
  fresh <- two_moons(seed = 2)
  expect_gt(score_ari(fresh$class, predict(fit, fresh$x)), 0.99)
})

test_that("k clusters come back, up to one for each distinct row", {
  withr::local_seed(1)
  x <- random_table(12, 2)
  for (k in c(1, 5, 12)) expect_length(unique(cluster_mixture(x, k)$cluster), k)
  rare <- c(rep(0, 20000), 1, 2)
  expect_identical(cluster_mixture(rare, 3)$size, c(20000L, 1L, 1L))
})

test_that("scan_k() has a row for each k, and chooses one", {
  withr::local_seed(1)
  scan <- scan_k(blobs(300, 4, k = 4, gap = 25)$x, 1:7)
  expect_identical(scan$k, 1:7)
  expect_identical(which(scan$chosen), 4L)
  expect_identical(which.max(scan$silhouette), 4L)
  expect_draws(ggplot2::autoplot(scan))
  expect_identical(which(scan_k(two_moons()$x)$chosen), 2L)
})
