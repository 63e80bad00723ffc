wine <- paper_data("wine")

test_that("each row gets a cluster, and each column a verdict", {
  fit <- dimclust(mtcars, k = 2)
  expect_named(fit$cluster, rownames(mtcars))
  expect_identical(fit$k, 2L)
  expect_identical(fit$size, sort(tabulate(fit$cluster), decreasing = TRUE))
  expect_named(
    fit$features,
    c("feature", "kind", "kept", "reason", "importance")
  )
  expect_identical(fit$features$feature, names(mtcars))
})

test_that("importance is the share of variance between the clusters", {
  fit <- quiet_fit(wine, k = 3)
  scaled <- apply_scaler(fit_scaler(sort_columns(fit$data)), fit$data)
  expected <- summary(lm(scaled[, 7] ~ factor(fit$cluster)))$r.squared
  expect_equal(fit$features$importance[[7]], expected)
})

test_that("truth only adds scores, and the random stream plays no part", {
  plain <- withr::with_seed(1, quiet_fit(wine))
  scored <- withr::with_seed(2, quiet_fit(wine, truth = wine$class))
  expect_identical(scored$scores, score_all(wine$class, plain))
  scored[c("scores", "truth")] <- NULL
  expect_identical(scored, plain)
})

test_that("it beats k-means on the paper's sets, with or without noise", {
  for (name in c("iris", "wine", "wdbc")) {
    x <- paper_features(name)
    truth <- paper_classes(name)
    k <- nlevels(truth)
    clean <- score_ari(truth, dimclust(x, k))
    expect_gt(
      clean, score_ari(truth, withr::with_seed(1, cluster_kmeans(x, k)))
    )
    noisy <- dimclust(add_noise(x, 30 * ncol(x)), k)
    expect_gte(score_ari(truth, noisy), 0.95 * clean)
    expect_lte(mean(noisy$features$kept[-seq_len(ncol(x))]), 0.05)
  }
})

test_that("k is found for separated clusters among noise", {
  for (k in c(2L, 5L, 9L, 12L)) {
    data <- clusters_in_noise(k, seed = k)
    fit <- dimclust(data$x)
    expect_identical(fit$k, k)
    expect_gt(score_ari(data$class, fit), 0.95)
  }
})

test_that("noise and one correlated Gaussian have no cluster structure", {
  noise <- random_table(200, 20)
  for (x in list(noise, noise + random_table(200, 1, seed = 2)[, 1])) {
    fit <- dimclust(x)
    expect_identical(fit$cluster, rep(1L, 200))
    expect_output(print(fit), "No cluster structure")
  }
})

test_that("a wild row or cell is named, and does not spoil the clusters", {
  clean <- score_ari(wine$class, quiet_fit(wine, 3))
  row <- cell <- wine
  row[5, 1:13] <- 100 * row[5, 1:13]
  cell$ash[[5]] <- -9999
  for (x in list(row, cell)) {
    expect_message(fit <- dimclust(x, 3), "1 outlying row \\(5\\)")
    expect_identical(fit$wild, 5L)
    expect_gte(score_ari(wine$class, fit), 0.9 * clean)
  }
  counts <- round(exp(8 * paper_features("wine")))
  expect_gte(score_ari(wine$class, quiet_fit(counts, 3)), 0.9 * clean)
})

test_that("a small group far from the rest is a cluster, if k has room", {
  class <- rep(1:3, c(500, 500, 10))
  x <- random_table(1010, 6) + c(0, 6, 100)[class]
  for (k in list(3, NULL)) {
    fit <- dimclust(x, k)
    expect_same_partition(fit$cluster, class)
    expect_identical(predict(fit, x), fit$cluster)
    expect_length(fit$wild, 0)
  }
  expect_true(all(summary(fit, 3)$clusters$stability > 0.85))
  for (which in c("clusters", "k")) expect_draws(ggplot2::autoplot(fit, which))
  two <- quiet_fit(x, 2)
  expect_same_partition(two$cluster[1:1000], class[1:1000])
  expect_identical(two$wild, 1001:1010)
})

test_that("two moons are two clusters, however many rows they have", {
  for (each in c(200, 1500)) {
    moons <- two_moons(each)
    expect_gt(score_ari(moons$class, dimclust(moons$x)), 0.95)
  }
})

test_that("rows beyond the sample are assigned", {
  data <- blobs(8000, 6, k = 4, gap = 14)
  fit <- dimclust(data$x, k = 4)
  expect_length(fit$model$rows, 2000)
  expect_gt(score_ari(data$class, fit), 0.99)
  expect_identical(predict(fit, data$x), fit$cluster)
})

test_that("a wide table needs no matrix of columns by columns", {
  data <- blobs(60, 50, k = 3, gap = 20)
  withr::local_options(dimclust.max_memory = 5e6)
  fit <- dimclust(cbind(data$x, random_table(60, 3000, seed = 2)), k = 3)
  expect_same_partition(fit$cluster, data$class)
})

test_that("keep and exclude overrule the tests", {
  x <- add_noise(paper_features("iris"), 3)
  fit <- dimclust(x, 3, keep = "noise2", exclude = c(1, 2))
  expect_identical(fit$features$kept, 1:7 %in% c(3, 4, 6))
  expect_identical(
    fit$features$reason[c(1, 6)], c("excluded", "named in `keep`")
  )
  expect_error(dimclust(x, keep = 1, exclude = 1), "in both")
  expect_error(dimclust(x, exclude = "petals"), "`petals`")
  dated <- transform(wine, day = Sys.Date())
  expect_error(dimclust(dated, keep = "day"), "`day` \\(date\\)")
})

test_that("without scaling, the columns of larger spread decide", {
  withr::local_seed(1)
  large <- rep(0:1, 100)
  small <- rep(0:1, each = 100)
  pair <- function(class, count) {
    class + matrix(rnorm(200 * count, sd = 0.1), 200)
  }
  x <- cbind(1000 * pair(large, 2), pair(small, 6))
  expect_same_partition(dimclust(x, 2, scale = FALSE)$cluster, large)
  expect_same_partition(dimclust(x, 2)$cluster, small)
})

test_that("tiny tables work", {
  expect_identical(dimclust(c(1.5, 9), k = 2)$size, c(1L, 1L))
  expect_same_partition(dimclust(c(1, 1.1, 9, 9.2), 2)$cluster, c(1, 1, 2, 2))
  few <- c(1, 2, 2.1, 2.2, 4, 30, 31, 33)
  for (seed in 1:5) {
    expect_same_partition(dimclust(few, 2, seed = seed)$cluster, few > 9)
  }
  expect_identical(dimclust(random_table(3, 4))$k, 1L)
  expect_error(dimclust(matrix(0.5, 9, 2)), "Every column of `x` is constant")
})

test_that("print fits one screen", {
  # With clear gaps, no row's cluster depends on how the kernel rounds.
  class <- rep(1:3, c(70, 50, 30))
  x <- withr::with_seed(1, data.frame(corner_blobs(class, 12), class))
  expect_snapshot(print(quiet_fit(x, truth = class)))
  wide <- dimclust(add_noise(paper_features("libras"), 500), k = 40)
  expect_lte(length(capture.output(print(wide))), 24)
})
