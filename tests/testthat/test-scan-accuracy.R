test_that("each cell is its reducer, then its clusterer, then the scores", {
  x <- paper_features("wine")
  truth <- paper_classes("wine")
  scan <- scan_accuracy(x, truth, c("pca", "none"), "hierarchical", c(2, 5))
  expect_named(
    scan, c("reducer", "clusterer", "dims", "accuracy", "ari", "nmi")
  )
  expect_identical(scan$dims, c(2L, 5L, 13L))
  cluster <- cutree(hclust(dist(prcomp(x)$x[, 1:5]), "ward.D2"), 3)
  expect_equal(unlist(scan[2, 4:6]), score_all(truth, cluster))
  expect_draws(ggplot2::autoplot(scan))
})

test_that("users' own functions take part", {
  scan <- scan_accuracy(
    iris[1:4], iris$Species,
    reducers = list(last = function(table, m) table[, 5 - seq_len(m)]),
    clusterers = function(x, k) findInterval(x[, 1], c(0.8, 1.75)),
    dims = 1
  )
  expect_identical(c(scan$reducer, scan$clusterer), c("last", "custom"))
  expect_equal(scan$accuracy, 0.96)
})

test_that("a failed cell is reported and the rest are kept", {
  x <- cbind(c(1, 1, 2, 2, 2, 2), c(1, 1, 5, 5, 9, 9))
  first <- function(x, dims) x[, seq_len(dims)]
  expect_warning(
    scan <- scan_accuracy(x, rep(1:3, each = 2), first, "kmeans"),
    "1 of 2 combinations failed"
  )
  expect_identical(scan$accuracy, c(NA, 1))
  expect_match(attr(scan, "failures"), "only 2 distinct rows")
})

test_that("an unknown method is refused with the known ones", {
  expect_error(scan_accuracy(iris[1:4], iris$Species, "ica"), "\"pca\"")
})
