summarise_dist <- function(x) {
  distances <- dist(x)
  c(max(distances), mean(distances), min(distances), sd(distances))
}

test_each_kernel("every prefix matches a summary of dist()", {
  x <- random_table(403, 11)
  scan <- scan_distances(x)
  expected <- t(sapply(1:11, function(m) summarise_dist(x[, 1:m])))
  expect_named(scan, c("dims", "max", "mean", "min", "sd"))
  expect_identical(scan$dims, 1:11)
  expect_equal(unname(as.matrix(scan[-1])), expected, tolerance = 1e-12)
})

test_each_kernel("the spread of nearly equal distances keeps its digits", {
  x <- diag(60) + 1e-7 * random_table(60, 60)
  expect_equal(scan_distances(x, 60)$sd / sd(dist(x)), 1, tolerance = 1e-7)
})

test_that("dims, order and weights choose what is summed", {
  x <- random_table(40, 600)
  weights <- seq_len(600)
  scan <- scan_distances(x, c(300, 2), order = 600:1, weights = weights)
  scaled <- sweep(x, 2, sqrt(weights), "*")
  expect_identical(scan$dims, c(2L, 300L))
  expect_equal(
    unlist(scan[2, -1], use.names = FALSE), summarise_dist(scaled[, 600:301])
  )
  expect_equal(
    scan_distances(mtcars, order = c("wt", "hp")),
    scan_distances(mtcars[c("wt", "hp")])
  )
})

test_that("one pair has no spread", {
  expect_identical(scan_distances(c(0, 3))$sd, NA_real_)
})
