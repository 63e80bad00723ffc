spectral <- function(x, k, ...) {
  withr::with_seed(1, cocluster(x, k, method = "spectral", ...))
}

counts <- planted_blocks(
  90, 60, diagonal_means(3, 3, 0.5), function(means) rpois(length(means), means)
)

test_that("it follows Dhillon's steps, on tall and wide tables", {
  for (x in list(counts$x, t(counts$x))) {
    parts <- svd(x / sqrt(outer(rowSums(x), colSums(x))))
    points <- rbind(
      parts$u[, 2:3] / sqrt(rowSums(x)), parts$v[, 2:3] / sqrt(colSums(x))
    )
    expected <- withr::with_seed(1, kmeans(points, 3, nstart = 10))
    fit <- spectral(x, 3)
    expect_equal(fit$singular_values, parts$d[2:3], tolerance = 1e-5)
    expect_same_partition(c(fit$row_cluster, fit$col_cluster), expected$cluster)
  }
})

test_that("blocks that do not touch give every repeated singular value", {
  planted <- planted_blocks(240, 160, diagonal_means(8, 0.6, 0))
  fit <- spectral(planted$x, 8, vectors = 7)
  expect_equal(fit$singular_values, rep(1, 7), tolerance = 1e-5)
  expect_recovers(fit, planted)
  expect_equal(fit$cut, 0)
})

test_that("more vectors than Dhillon's are used only for a smaller cut", {
  planted <- planted_blocks(480, 400, diagonal_means(8, 0.3, 0.02))
  fit <- spectral(planted$x, 8)
  expect_recovers(fit, planted)
  expect_lt(fit$cut, spectral(planted$x, 8, vectors = 3)$cut)
  clean <- planted_blocks(80, 80, diagonal_means(8, 1, 0))
  expect_length(spectral(clean$x, 8)$singular_values, 3)
})

with_islands <- function(x, count, shape = c(2, 3)) {
  islands <- rep(list(array(1, shape)), count)
  as.matrix(Matrix::bdiag(c(list(x), islands)))
}

test_that("a few rows apart from the rest do not take the blocks' clusters", {
  planted <- planted_blocks(240, 160, diagonal_means(4, 0.3, 0.03))
  tables <- list(
    with_islands(planted$x, 1), with_islands(planted$x, 1, c(2, 15)),
    with_islands(planted$x, 25, c(1, 2))
  )
  for (x in c(tables, Matrix::Matrix(tables[[3]], sparse = TRUE))) {
    fit <- spectral(x, 4)
    expect_same_partition(fit$cluster[1:240], planted$rows)
    expect_identical(which(is.na(fit$cluster)), 241:nrow(x))
    expect_identical(which(is.na(fit$col_cluster)), 161:ncol(x))
    expect_identical(predict(fit, x), fit$cluster)
  }
  expect_false(anyNA(spectral(tables[[1]], 4, vectors = 2)$cluster))
  expect_false(anyNA(spectral(tables[[1]], 1)$cluster))

  linked <- with_islands(planted$x, 3)
  linked[c(242, 244, 246), 1] <- 1
  fit <- spectral(linked, 4)
  expect_same_partition(fit$cluster[1:240], planted$rows)
  expect_identical(fit$cluster[c(242, 244, 246)], fit$col_cluster[c(1, 1, 1)])
})

test_that("a small block is a cluster if the rest has too few", {
  for (k in c(1, 4)) {
    planted <- planted_blocks(240, 160, diagonal_means(k, 0.3, 0.03))
    fit <- spectral(with_islands(planted$x, 1), k + 1)
    expect_same_partition(fit$cluster, c(planted$rows, 0, 0))
  }
})

test_that("scale changes nothing", {
  plain <- spectral(counts$x, 3)
  for (y in list(counts$x * 2^560, counts$x * 2^-560)) {
    fit <- spectral(y, 3)
    expect_identical(both_clusters(fit), both_clusters(plain))
    expect_identical(predict(fit, y), plain$cluster)
  }
})

test_that("a sparse table is never made dense", {
  skip_if_not_installed("Matrix")
  planted <- planted_sparse(10000, 2100, 2e5, k = 6, inside = 0.9)
  withr::local_options(dimclust.max_memory = 2e7)
  fit <- spectral(planted$x, 6)
  expect_recovers(fit, planted)
  expect_s4_class(fit$data, "dgCMatrix")
  expect_identical(predict(fit, planted$x), fit$cluster)
  expect_draws(ggplot2::autoplot(fit))
  expect_same_on_any_threads(function() spectral(planted$x, 6)$model)
})

test_each_kernel("thin products agree with base R", {
  x <- random_table(1101, 37)
  for (width in c(1, 6, 17)) {
    y <- random_table(1101, width, seed = 2)
    expect_equal(times(x, y, TRUE), crossprod(x, y))
    y <- y[1:37, , drop = FALSE]
    expect_equal(times(x, y), x %*% y)
  }
})

test_that("sparse products agree with dense ones", {
  skip_if_not_installed("Matrix")
  sparse <- Matrix::Matrix(counts$x, sparse = TRUE)
  y <- random_table(90, 6)
  expect_equal(times(sparse, y, TRUE), crossprod(counts$x, y))
  expect_equal(times(sparse, y[1:60, ]), counts$x %*% y[1:60, ])
})

test_that("a table with too few patterns is refused", {
  expect_equal(spectral(outer(1:4, 1:3), 1)$row_cluster, rep(1, 4))
  expect_error(spectral(outer(1:4, 1:3), 2), "only 1 distinct")
  expect_error(spectral(diag(2)[rep(1:2, 3), rep(1:2, 3)], 3), "only 2")
  expect_error(spectral(matrix(0, 3, 3), 2), class = "dimclust_error_constant")
})
