plain <- blobs(90, 4, k = 3, gap = 9)$x

table_methods$dimclust <- function(x) clustered(dimclust(x))

for_each_method("a shift of 1e9 changes nothing", function(run) {
  shifted <- plain + 1e9
  expect_equal(run(shifted), run(shifted - 1e9), tolerance = 1e-10)
})

for_each_method("2^560 and 2^-560 scale only the lengths", function(run) {
  expected <- run(plain)
  for (factor in 2^c(560, -560)) {
    result <- run(plain * factor)
    expect_equal(result$same, expected$same, tolerance = 1e-12)
    expect_equal(result$lengths / factor, as.double(expected$lengths))
  }
})

for_each_method("a constant column gives no NaN", function(run) {
  expect_false(anyNA(unlist(run(cbind(0.1, plain)))))
})

for_each_method("every kernel gives the same result", function(run) {
  expected <- run(plain)
  before <- use_kernel("baseline")
  withr::defer(use_kernel(before))
  for (kernel in supported_kernels()) {
    use_kernel(kernel)
    expect_equal(run(plain), expected, tolerance = 1e-10)
  }
})

for_each_method("results are identical at any thread count", function(run) {
  x <- blobs(1100, 70, k = 3)$x
  expect_same_on_any_threads(function() run(x))
})

test_that("wide tables give identical results at any thread count", {
  x <- random_table(300, 700)
  expect_same_on_any_threads(function() {
    list(cluster_kmeans(x, 8, restarts = 1), mcr_weights(x), reduce_pca(x, 3))
  })
})

test_that("threads agree on long sweeps of a triangle", {
  x <- random_table(2000, 2)
  expect_same_on_any_threads(function() {
    lapply(names(linkages), cluster_hierarchical, x = x, k = 5)
  })
})

test_each_kernel("rows near 1e8 that differ by 1 are at distance 1", {
  expect_identical(c(pairwise_dist(rbind(c(1e8, 3), c(1e8 + 1, 3)))), 1)
  far_and_near <- c(0, 1e8, 1e8 + 1)
  expect_identical(scan_distances(far_and_near)$min, 1)
  expect_identical(cluster_hierarchical(far_and_near)$height[[1]], 1)
})

test_that("one enormous cell does not blur the other rows", {
  expect_identical(c(pairwise_dist(c(1, 2, 1e200))), c(1, 1e200, 1e200))
})

test_that("a constant column scales to 0, has no weight and is never kept", {
  x <- cbind(0.1, plain)
  expect_identical(unique(scale_minmax(x)[, 1]), 0)
  expect_identical(unlist(mcr_weights(x)[1, -1]), c(weight = 0, rho = NA))
  expect_equal(mcr_weights(x)$weight[-1], mcr_weights(plain)$weight)
  expect_identical(inverse_variance_weights(x)$weight[[1]], 0)
  expect_identical(reduce_mcr(x, threshold = -1)$kept, 2:5)
  for (reduce in list(reduce_mcr, reduce_random, reduce_signal)) {
    expect_identical(reduce(x, dims = 4)$kept, 2:5)
    expect_error(reduce(x, dims = 5), "only 4 columns")
  }
  expect_error(mcr_weights(matrix(1, 3, 2)), "Every column of `x` is constant")
})

test_that("k above the distinct rows gives both counts", {
  for (cluster in c(dimclust, as_methods(clusterer_names(), "cluster_", "x"))) {
    expect_error(
      cluster(c(1, 1, 2, 2), 3), "3 clusters, but `x` has only 2 distinct rows",
      class = "dimclust_error_distinct"
    )
  }
  expect_error(cluster_hierarchical(dist(c(1, 1, 2, 2)), 3), "only 2 distinct")
  expect_error(cluster_kmeans(c(1, 1, 2, 2), centers = 1:3), "only 2 distinct")
  expect_error(cluster_kmeans(cbind(1:4, 1), 2, weights = 0:1), "only 1 dis")
  expect_identical(scan_k(c(1, 1, 2, 2), 1:3)$k, 1:2)
})
