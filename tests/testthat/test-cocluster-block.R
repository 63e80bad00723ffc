means <- rbind(c(0, 2, -1, 1), c(2, 0, 0, -2), c(-1, -1, 2, 0))
planted <- planted_blocks(90, 60, means, draw_normal)

block_error <- function(x, rows, cols) {
  sum((x - ave(x, rows[row(x)], cols[col(x)]))^2)
}

test_that("it recovers a checkerboard, and reports its error", {
  x <- planted$x
  fit <- seeded_cocluster(x, 3, 4)
  expect_recovers(fit, planted)
  expect_equal(fit$error, block_error(x, fit$row_cluster, fit$col_cluster))
  expect_equal(fit$explained, 1 - fit$error / sum((x - mean(x))^2))
})

test_that("no move of one row or column lowers the error", {
  x <- random_table(14, 10)
  fit <- seeded_cocluster(x, 3, 2)
  rows <- fit$row_cluster
  cols <- fit$col_cluster
  row_moves <- outer(1:14, 1:3, Vectorize(function(i, to) {
    block_error(x, replace(rows, i, to), cols)
  }))
  col_moves <- outer(1:10, 1:2, Vectorize(function(j, to) {
    block_error(x, rows, replace(cols, j, to))
  }))
  expect_equal(min(row_moves, col_moves), fit$error)
})

test_that("shifts and scales change nothing", {
  x <- (planted$x + 1e9) - 1e9
  plain <- seeded_cocluster(x, 3, 4)
  for (y in list(x + 1e9, x * 2^560, x * 2^-560)) {
    fit <- seeded_cocluster(y, 3, 4)
    expect_identical(both_clusters(fit), both_clusters(plain))
    expect_equal(fit$explained, plain$explained)
    expect_identical(predict(fit, y), plain$cluster)
  }
})

test_that("duplicates give every cluster, or an error with their count", {
  x <- means[rep(1:3, 4), rep(1:4, 3)]
  expect_equal(seeded_cocluster(x, 3, 4)$error, 0)
  expect_equal(dim(seeded_cocluster(diag(5), 5, 1)$means), c(5, 1))
  expect_equal(c(seeded_cocluster(matrix(2, 3, 3), 1)$means), 2)
  expect_error(cocluster(x, 4, 4), "only 3 distinct rows")
  expect_error(cocluster(x, 3, 5), "only 4 distinct\\s+columns")
})

test_that("it warns when iterations run out", {
  x <- random_table(100, 80)
  expect_warning(seeded_cocluster(x, 5, max_iter = 1), "did not converge")
})

test_that("a sparse table that is too large to make dense is refused", {
  skip_if_not_installed("Matrix")
  withr::local_options(dimclust.max_memory = 1e6)
  expect_error(cocluster(Matrix::Diagonal(1000), 2), "24 MB")
})
