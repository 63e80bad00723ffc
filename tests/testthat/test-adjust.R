test_that("a batch is removed, by name or as a vector, and in predict()", {
  data <- batched()
  fresh <- batched(2)
  expect_message(fit <- dimclust(data$x, adjust = "batch"), "explained 8[0-9]%")
  expect_same_partition(fit$cluster, data$class)
  expect_same_partition(predict(fit, fresh$x), fresh$class)
  expect_error(predict(fit, fresh$x[1:6]), "lacks 1 column: `batch`")

  by_vector <- quiet_fit(data$x[1:6], adjust = data$x$batch)
  expect_identical(by_vector$cluster, fit$cluster)
  expect_identical(
    predict(by_vector, fresh$x, adjust = fresh$x$batch), predict(fit, fresh$x)
  )
  expect_error(predict(by_vector, fresh$x), "give `adjust`")
  expect_error(predict(by_vector, adjust = "a"), "give `newdata`")
})

test_that("numbers become the residuals of least squares", {
  x <- as.matrix(iris[1:3])
  adjust <- data.frame(site = rep(c("a", "b", "c"), 50), age = iris[[4]])
  fit <- quiet_fit(x, 2, adjust = adjust)
  model <- lm(x ~ site + age, adjust)
  expected <- sweep(residuals(model), 2, colMeans(x), "+")
  expect_equal(adjusted_rows(fit, 1:150), expected, ignore_attr = TRUE)
  shares <- vapply(summary(model), `[[`, 0, "r.squared")
  expect_equal(fit$adjustment$explained, mean(shares))
})

test_that("a batch that multiplies counts is removed, and they stay sparse", {
  withr::local_seed(1)
  class <- rep(1:3, 80)
  batch <- rep(c("a", "b"), each = 120)
  x <- counts_of(class)
  kept <- matrix(sample(c(0.2, 1), 300, TRUE), 120, 300, byrow = TRUE)
  x[batch == "b", ] <- rbinom(36000, x[batch == "b", ], kept)
  x <- Matrix::Matrix(x, sparse = TRUE)
  expect_lt(score_ari(class, quiet_fit(x, 3)), 0.6)
  fit <- quiet_fit(x, 3, adjust = batch)
  expect_gt(score_ari(class, fit), 0.9)
  expect_s4_class(adjusted_rows(fit, 1:9), "dgCMatrix")
})

test_that("bad adjustments are refused", {
  x <- batched()$x
  expect_error(dimclust(x, adjust = "site"), "`site`")
  expect_error(dimclust(x, adjust = 1:7), "`adjust` has 7")
  expect_error(dimclust(x, adjust = factor(1:300)), "300 levels")
  expect_error(dimclust(x[7], adjust = x$X1), "only flags and categories")
})

test_that("print() says when the clusters restate an excluded column", {
  x <- batched()$x
  expect_match(printed(quiet_fit(x, 2, exclude = 7)), "mostly restate `batch`")
  x$batch <- rep(c("a", "b"), 150)
  expect_no_match(printed(quiet_fit(x, 2, exclude = 7)), "restate")
})

test_that("print() says when the clusters restate the rows' depth", {
  withr::local_seed(1)
  depth <- rep(c(0.2, 6), 60)
  x <- matrix(rpois(36000, outer(depth, rlnorm(300, -1, 1.5))), 120)
  expect_match(printed(quiet_fit(x, 2)), "restate the rows' total counts")
})

test_that("a dist is clustered, and k is still chosen", {
  withr::local_seed(1)
  class <- rep(1:4, 40)
  x <- corner_blobs(class, 8, 8)
  rownames(x) <- paste0("row", 1:160)
  fit <- dimclust(dist(x, "manhattan"))
  expect_same_partition(fit$cluster, class)
  expect_named(fit$cluster, rownames(x))
  expect_error(predict(fit, x), "fitted to distances")
  expect_error(dimclust(dist(x), exclude = 1), "`exclude` cannot apply")
  expect_identical(dimclust(dist(random_table(200, 5)))$k, 1L)
  skip_if_not_installed("cluster")
  gower <- cluster::daisy(data.frame(x, group = factor(class > 2)))
  expect_same_partition(dimclust(gower)$cluster, class)
})

test_that("a new row that is far from the fit gets no cluster", {
  wine <- paper_data("wine")
  fit <- quiet_fit(wine, 3)
  new <- wine[1:10, ]
  new$magnesium[1:4] <- new$magnesium[1:4] * 10
  expect_message(
    predicted <- predict(fit, new), "4 rows \\(1, 2, 3, 4\\).*`magnesium`"
  )
  expect_identical(
    predicted,
    replace(fit$cluster[1:10], 1:4, NA),
    ignore_attr = TRUE
  )
  shares <- suppressMessages(predict(fit, new, type = "prob"))
  expect_identical(unname(rowSums(is.na(shares))), rep(c(3, 0), c(4, 6)))

  withr::local_seed(1)
  apart <- dimclust(corner_blobs(rep(1:2, 100), 50))
  expect_message(
    expect_identical(predict(apart, c(25, 25)), NA_integer_), "far from"
  )
})

test_that("fitted rows never count as far, and fresh ones seldom do", {
  tails <- list(rnorm, rlnorm, function(count) rt(count, 3))
  for (draw in tails) {
    withr::local_seed(1)
    rows <- function(count) {
      8 * rep_len(0:1, count) + matrix(draw(10 * count), count)
    }
    x <- rows(200)
    fit <- quiet_fit(x, 2)
    expect_identical(predict(fit, x), fit$cluster)
    expect_lt(mean(is.na(suppressMessages(predict(fit, rows(3000))))), 0.01)
  }
})
