test_that("accuracy is that of the optimal assignment", {
  skip_if_not_installed("clue")
  withr::local_seed(1)
  for (classes in c(2, 30, 200)) {
    truth <- sample(classes, 5000, replace = TRUE)
    cluster <- (truth + rpois(5000, 3)) %% 41
    expected <- assignment_accuracy(truth, cluster)
    expect_equal(score_accuracy(truth, cluster), expected)
    expect_equal(score_accuracy(cluster, truth), expected)
  }
})

test_each_kernel("counts are right in large cells and in sparse tables", {
  skip_if_not_installed("clue")
  withr::local_seed(1)
  for (classes in c(3, 40, 300)) {
    truth <- sample(classes, 20003, replace = TRUE)
    cluster <- (truth + rpois(20003, 0.5)) %% classes - 7L
    cluster[sample(20003, 3000)] <- NA
    expect_equal(
      score_accuracy(truth, cluster), assignment_accuracy(truth, cluster)
    )
    alone <- replace(cluster, is.na(cluster), 1000L + 1:3000)
    expect_equal(score_ari(truth, cluster), score_ari(truth, alone))
  }
  for (size in c(255, 256, 257, 512)) {
    truth <- rep(1:2, c(size, 1))
    expect_equal(score_accuracy(truth, rep(1, size + 1)), size / (size + 1))
  }
})

test_that("what is unmatched is wrong", {
  expect_equal(score_accuracy(c(1, 1, 1, 2, 2, 2), c(1, 1, 2, 3, 3, 3)), 5 / 6)
  expect_equal(score_accuracy(c(1, 1, 2, 3, 3, 3), c(1, 1, 1, 2, 2, 2)), 5 / 6)
})

test_that("NMI is mutual information over the mean entropy", {
  entropy <- function(...) {
    shares <- table(paste(...)) / length(..1)
    -sum(shares * log(shares))
  }
  a <- mtcars$cyl
  b <- mtcars$carb
  both <- entropy(a) + entropy(b)
  expect_equal(score_nmi(a, b), (both - entropy(a, b)) / (both / 2))
})

test_that("equal partitions score 1, even the trivial ones", {
  for (labels in list(1, rep(1, 5), 1:5, c("a", "b", "a"))) {
    expect_equal(unname(score_all(labels, labels)), rep(1, 3))
  }
})

test_that("0 is a label and NA is unassigned", {
  truth <- c(1, 1, 1, 2, 2, 2)
  expect_identical(score_accuracy(truth, c(0L, 0L, 0L, -4L, -4L, -4L)), 1)
  partly <- c(0, 0, 0, 1, NA, NA)
  expect_equal(score_accuracy(truth, partly), 4 / 6)
  expect_equal(score_ari(truth, partly), score_ari(truth, c(0, 0, 0, 1:3)))
  expect_equal(score_nmi(truth, partly), score_nmi(truth, c(0, 0, 0, 1:3)))
  expect_error(score_ari(partly, truth), "`truth` is missing in row 5")
})

test_that("labels may be of any type, and as many as the rows", {
  cluster <- c(1, 1, 2, 2, 3)
  truths <- list(
    c("b", "b", "b", "a", "a"), factor(c(9, 9, 9, 2, 2), levels = 1:20),
    c(TRUE, TRUE, TRUE, FALSE, FALSE), c(0.5, 0.5, 0.5, 0.25, 0.25),
    as.integer(c(2e9, 2e9, 2e9, -2e9, -2e9)), data.frame(c(1, 1, 1, 2, 2)),
    c(1, 1, 1, 1.5, 1.5), c(Inf, Inf, Inf, -2^31, -2^31),
    c(3e9, 3e9, 3e9, 4e9, 4e9), as.Date("2012-01-01") + c(0, 0, 0, 1, 1)
  )
  for (truth in truths) expect_equal(score_accuracy(truth, cluster), 0.6)
  expect_identical(score_accuracy(1:1e5, 1e5:1), 1)
})

test_each_kernel("the silhouette matches that of cluster", {
  skip_if_not_installed("cluster")
  x <- blobs(700, 5, k = 4)$x
  withr::local_seed(1)
  for (k in c(2, 9, 400)) {
    cluster <- sample(k, 700, replace = TRUE)
    expected <- peer_silhouette(cluster, dist(x))
    expect_equal(score_silhouette(x, cluster), expected, tolerance = 1e-12)
  }
  expect_equal(
    score_silhouette(x, cluster, metric = "correlation"),
    peer_silhouette(cluster, as.dist(1 - cor(t(x))))
  )
})

test_that("the silhouette leaves out unassigned rows", {
  x <- c(0, 1, 10, 11, 500)
  expect_identical(
    score_silhouette(x, c(1, 1, 2, 2, NA)),
    score_silhouette(x[1:4], c(1, 1, 2, 2))
  )
  expect_identical(score_silhouette(x, rep(1, 5)), NA_real_)
})
