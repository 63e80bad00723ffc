test_each_kernel("distances match dist() across tile and block edges", {
  for (shape in list(c(2, 1), c(7, 3), c(49, 8), c(193, 2), c(205, 261))) {
    x <- random_table(shape[[1]], shape[[2]])
    expect_equal(c(pairwise_dist(x)), c(dist(x)), tolerance = 1e-13)
  }
})

test_that("a table so wide that the walk takes it in slabs is right", {
  x <- cbind(random_table(400, 3), matrix(0, 400, 17000))
  expect_equal(c(pairwise_dist(x)), c(dist(x[, 1:3])))
  expect_equal(scan_distances(x, ncol(x))$sd, sd(dist(x[, 1:3])))
  expect_equal(
    score_silhouette(x, 1:400 %% 3), score_silhouette(x[, 1:3], 1:400 %% 3)
  )
})

test_each_kernel("weights multiply the squared differences", {
  x <- random_table(30, 5)
  weights <- c(2, 0, 0.25, 1, 7)
  expected <- dist(sweep(x, 2, sqrt(weights), "*"))
  expect_equal(c(pairwise_dist(x, weights)), c(expected), tolerance = 1e-13)
})

test_each_kernel("angular metrics give one minus the similarity", {
  x <- random_table(300, 9)
  cosine <- tcrossprod(x / sqrt(rowSums(x^2)))
  expect_equal(c(pairwise_dist(x, metric = "cosine")), c(as.dist(1 - cosine)))
  expect_equal(
    c(pairwise_dist(x, metric = "correlation")), c(as.dist(1 - cor(t(x))))
  )
  weighted <- cov.wt(t(x), wt = 1:9 / 45, cor = TRUE)$cor
  expect_equal(
    c(pairwise_dist(x, 1:9, "correlation")), c(as.dist(1 - weighted))
  )
})

test_that("a row with no direction is named", {
  x <- rbind(1:3, 0.1, 0)
  expect_error(pairwise_dist(x, metric = "cosine"), "Row 3 .* all zeros")
  expect_error(pairwise_dist(x, metric = "correlation"), "Row 2 .* constant")
})

test_that("the result is a dist with the rows' names", {
  distances <- pairwise_dist(mtcars)
  expect_s3_class(distances, "dist")
  expect_equal(as.matrix(distances), as.matrix(dist(mtcars)))
})

test_that("a table of weights is matched to the columns by name", {
  x <- paper_features("wine")
  weights <- mcr_weights(x)
  expect_identical(
    c(pairwise_dist(x, weights[13:1, ])), c(pairwise_dist(x, weights$weight))
  )
  expect_error(pairwise_dist(x, weights[-1, ]), "lacks 1 column: `alcohol`")
})
