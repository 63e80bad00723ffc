test_that("tidy() gives means of numbers, and the commonest of levels", {
  x <- mixed_customers()
  fit <- customer_fit()
  tidied <- tidy(fit)
  expect_identical(tidied$plan, factor(c("basic", "family", "premium")))
  expect_equal(tidied$bought, as.vector(tapply(x$bought, fit$cluster, mean)))
  expect_identical(tidied$size, fit$size)
  expect_named(tidy(dimclust(dist(iris[1:4]), 3)), c("size", "cluster"))
})

test_that("augment() restores the table, and adds the probabilities", {
  x <- mixed_customers()
  fit <- customer_fit()
  expected <- x[!names(x) %in% c("customer_id", "remark")]
  expected$plan <- factor(expected$plan)
  augmented <- augment(fit)
  expect_identical(augmented[seq_along(expected)], expected)
  expect_equal(augmented$.probability, unname(fit$probability))
  expect_equal(
    as.matrix(augmented[paste0(".prob_", 1:3)]), predict(fit, type = "prob"),
    ignore_attr = TRUE
  )
  new <- augment(fit, newdata = x[c(240, 1), ])
  expect_identical(new$customer_id, x$customer_id[c(240, 1)])
  expect_identical(new$.cluster, augmented$.cluster[c(240, 1)])
})

test_that("augment() adjusts new rows as predict() does", {
  data <- batched()
  fresh <- batched(2)
  fit <- quiet_fit(data$x[1:6], adjust = data$x$batch)
  new <- augment(fit, newdata = fresh$x[1:6], adjust = fresh$x$batch)
  expect_same_partition(new$.cluster, fresh$class)
  expect_equal(
    as.matrix(new[paste0(".prob_", 1:3)]),
    predict(fit, fresh$x, "prob", adjust = fresh$x$batch),
    ignore_attr = TRUE
  )
  expect_error(augment(fit, newdata = fresh$x), "give `adjust`")
  expect_error(
    augment(fit, data$x, adjust = data$x$batch), "`newdata` was not given",
    class = "dimclust_error_argument"
  )
  expect_error(
    augment(customer_fit(), newdata = mixed_customers(), adjust = 1:240),
    "was not adjusted"
  )
})

test_that("a sparse fit is tidied, and is not made dense by augment()", {
  counts <- marked_counts()
  rownames(counts) <- paste0("cell", 1:150)
  fit <- quiet_fit(counts, 3)
  expect_equal(
    tidy(fit)$gene1, as.vector(tapply(counts[, 1], fit$cluster, mean))
  )
  expect_identical(dim(augment(fit)), c(150L, 5L))
  expect_identical(rownames(augment(fit)), rownames(counts))
  expect_identical(dim(augment(fit, newdata = counts[1:2, ])), c(2L, 5L))
})

test_that("fitted() gives clusters or centres, and stays k-means' own", {
  fit <- customer_fit()
  expect_identical(fitted(fit), fit$cluster)
  expect_equal(
    fitted(fit, "centers")$visits, ave(mixed_customers()$visits, fit$cluster)
  )
  means <- cluster_kmeans(iris[1:4], 3)
  expect_identical(fitted(means), means$centers[means$cluster, ])
  expect_identical(fitted(means, "classes"), means$cluster)
})

test_that("a fit's silhouette is measured as the fit measured its rows", {
  skip_if_not_installed("cluster")
  x <- as.matrix(iris[1:4])
  tree <- cluster_hierarchical(x, 3, weights = 1:4)
  expect_equal(score_silhouette(tree), score_silhouette(x, tree, 1:4))
  x[3, ] <- x[5, 1] <- NA
  for (fit in list(tree, customer_fit(), quiet_fit(x, 3))) {
    widths <- cluster::silhouette(fit)[, "sil_width"]
    expect_length(widths, sum(!is.na(fit$cluster)))
    expect_equal(score_silhouette(fit), mean(widths))
  }
  expect_error(score_silhouette(tree, tree$cluster), "a fit alone")
})

test_that("factoextra draws a fit with categories", {
  skip_if_not_installed("factoextra")
  plot <- suppressWarnings(factoextra::fviz_cluster(customer_fit()))
  expect_identical(as.integer(plot$data$cluster), customer_fit()$cluster)
})

test_that("the likelihood is that of Gaussians on the whitened rows", {
  withr::local_seed(1)
  class <- rep(1:2, c(700, 500))
  x <- matrix(rnorm(3600), 1200) %*% chol(0.5 + diag(3)) + 6 * class
  white <- scale(x, scale = FALSE) %*% solve(chol(cov(x) * 1199 / 1200))
  density <- rowSums(sapply(1:2, function(i) {
    own <- white[class == i, ]
    mean(class == i) * exp(-mahalanobis(white, colMeans(own), cov(own)) / 2) /
      sqrt(det(2 * pi * cov(own)))
  }))
  fit <- cluster_mixture(x, 2)
  expect_equal(c(logLik(fit)), sum(log(density)), tolerance = 0.002)
  expect_equal(BIC(fit), -2 * c(logLik(fit)) + 19 * log(1200))
  expect_lt(BIC(dimclust(faithful, 2)), BIC(dimclust(faithful, 1)))
})

test_that("curved clusters have no likelihood", {
  fit <- dimclust(two_moons(200)$x, 2)
  expect_error(logLik(fit), "not Gaussian", class = "dimclust_error_fit")
})
