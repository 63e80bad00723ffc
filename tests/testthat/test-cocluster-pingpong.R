pingpong <- function(x, k, ...) {
  cocluster(x, k, method = "pingpong", ...)
}

test_that("defaults recover dense and thin blocks", {
  for (inside in c(1, 0.8, 0.3)) {
    means <- diagonal_means(8, inside, 0.02)
    planted <- planted_blocks(600, 400, means, seed = 3)
    expect_recovers(pingpong(planted$x, 8), planted)
  }
})

test_that("a large and very thin block is found", {
  skip_if_not_installed("Matrix")
  planted <- planted_sparse(10000, 4000, 2e5, k = 10, inside = 0.9)
  expect_recovers(pingpong(planted$x, 10), planted)
})

test_that("what lies in no block is NA", {
  planted <- planted_blocks(300, 200, diag(c(0.8, 0.6, 0, 0, 0)) + 0.03)
  expect_warning(fit <- pingpong(planted$x, 3), "Found 2 dense blocks")
  expect_identical(is.na(fit$row_cluster), planted$rows > 2)
  expect_identical(is.na(fit$col_cluster), planted$cols > 2)
  strongest <- pingpong(planted$x, 1)
  expect_identical(!is.na(strongest$row_cluster), planted$rows == 1)
})

test_that("a fixed density keeps just the rows and columns that reach it", {
  x <- planted_blocks(90, 60, diagonal_means(3, 0.7, 0.05))$x
  fit <- pingpong(x, 3, density = 0.6)
  for (block in 1:3) {
    rows <- fit$row_cluster %in% block
    cols <- fit$col_cluster %in% block
    expect_identical(rowMeans(x[, cols]) >= 0.6, rows)
    expect_identical(colMeans(x[rows, ]) >= 0.6, cols)
  }
})

test_that("blocks too small to test count when they stand alone", {
  fit <- pingpong(diag(3) %x% matrix(1, 2, 2), 3)
  expect_equal(fit$row_cluster, rep(1:3, each = 2))
  expect_equal(fit$col_cluster, rep(1:3, each = 2))
})

test_that("noise gives no block, and the fit still works", {
  for (chance in c(0, 0.02, 0.1, 0.3)) {
    x <- planted_blocks(150, 100, matrix(chance))$x
    expect_warning(fit <- pingpong(x, 2), class = "dimclust_warning_blocks")
    expect_true(all(is.na(c(fit$row_cluster, fit$col_cluster))))
  }
  expect_identical(predict(fit, x), fit$cluster)
  expect_output(print(fit), "150 unassigned")
  expect_equal(nrow(tidy(fit)), 0)
  expect_draws(ggplot2::autoplot(fit))
})

test_that("it draws no random numbers", {
  x <- planted_blocks(60, 40, diagonal_means(2, 0.8, 0.05))$x
  withr::local_seed(1)
  before <- .Random.seed
  pingpong(x, 2)
  expect_identical(.Random.seed, before)
})
