sparse_table <- function(rows = 60, cols = 9) {
  withr::local_seed(1)
  x <- matrix(rpois(rows * cols, 1) * sample(c(-1, 1, 2.5), rows, TRUE), rows)
  x[, 2] <- 0
  x[, 3] <- 7 + x[, 3]
  x[, 4] <- 3 * (x[, 4] > 0)
  dimnames(x) <- list(paste0("r", seq_len(rows)), paste0("c", seq_len(cols)))
  x
}

test_that("parts of a sparse table are those of the dense one", {
  x <- sparse_table()
  sparse <- as_column_sparse(x)
  for (rows in list(1:60, 7, 11:30, c(1, 4, 5, 60), c(9, 3, 3))) {
    for (columns in list(1:9, 2L, c(5L, 1L, 5L))) {
      part <- subtable(sparse, rows, columns)
      expect_true(methods::validObject(part))
      expect_identical(as.matrix(part), x[rows, columns, drop = FALSE])
    }
  }
  expect_identical(column_values(sparse, 5), unname(x[, 5]))
  expect_equal(describe_columns(sparse)$sd, unname(apply(x, 2, sd)))
  expect_identical(describe_columns(sparse)$min, unname(apply(x, 2, min)))
  expect_identical(which(has_two_values(sparse, 1:9)), 4L)
})

test_that("the logs of counts follow their definition", {
  x <- sparse_table()
  logs <- sign(x) * log1p(abs(x) * 50 / rowSums(abs(x)))
  expected <- pmin(pmax(t(t(logs[, c(5, 3, 1)]) * 1:3), -4), 4)
  expected <- expected / sqrt(rowSums(expected^2))
  view <- list(
    columns = seq_len(ncol(x)), depth = 50, variable = c(5L, 3L, 1L),
    factor = c(1, 2, 3), cap = 4, length = TRUE
  )
  expect_equal(as.matrix(log_counts(as_column_sparse(x), view)), expected)
  directions <- random_table(3, 7)
  expect_equal(
    project_counts(view, x, directions), expected %*% directions,
    ignore_attr = TRUE
  )
})

test_each_kernel("quadratic forms are those of the full product", {
  for (rows in c(1, 7, 96, 97, 300)) {
    x <- random_table(rows, 401)
    square <- tcrossprod(x)
    expect_equal(
      .Call(C_quadratic_forms, x, square), unname(colSums(x * square %*% x))
    )
  }
})

test_that("a column's shape and inner ends follow their definitions", {
  x <- exp(random_table(50, 6))
  group <- rep_len(c(2L, 1L, 3L, 1L), 50)
  unit <- unname(unit_columns(x))
  for (of_sizes in c(FALSE, TRUE)) {
    seen <- if (of_sizes) unit_columns(abs(unit)) else unit
    expect_equal(column_shapes(unit, group, of_sizes), list(
      cubes = colSums(seen^3), fourths = colSums(seen^4),
      share = unname(colSums(rowsum(seen, group)^2 / tabulate(group)))
    ))
  }
  sorted <- unname(apply(x, 2, sort))
  for (place in c(1, 2, 13, 50)) {
    expect_identical(
      inner_ends(x, place),
      list(low = sorted[place, ], high = sorted[51 - place, ])
    )
  }
})

test_that("a pool's totals are sums of squared correlations, in any block", {
  x <- random_table(40, 30000)
  values <- sampled_entries(x, "number", 1:40)
  table <- unit_table(values, fit_scaler(x), seq_len(30000))
  unit <- table$read(seq_len(30000))
  expect_gt(length(unit_blocks(table)), 1)
  for (members in c(10, 30000)) {
    pool <- new_pool(table, seq_len(30000) <= members)
    found <- measure_table(table, function(unit) list(pool_totals(pool, unit)))
    ends <- c(1:3, 29998:30000)
    expect_equal(
      found[[1]][ends], rowSums(cor(unit[, ends], unit[, seq_len(members)])^2)
    )
  }
})

test_that("a fit that is past the memory limit is refused before any work", {
  x <- random_table(200, 1000)
  # Intake would refuse this cell, if it read the table.
  x[1, 1] <- Inf
  withr::local_options(dimclust.max_memory = 2e6)
  for (table in list(x, as.data.frame(x), as_column_sparse(x))) {
    expect_error(dimclust(table), "Clustering", class = "dimclust_error_memory")
  }
})

test_that("the memory that a fit needs depends on the columns that it keeps", {
  noise <- random_table(200, 1000)
  related <- noise + rep(c(0, 3), 100)
  withr::local_options(dimclust.max_memory = 4 * 8 * length(noise))
  expect_error(dimclust(related, 2), class = "dimclust_error_memory")
  expect_identical(dimclust(cbind(related[, 1:20], noise[, -1:-20]), 2)$k, 2L)
})

test_that("any sparse table stays sparse, and is fitted as if it were dense", {
  withr::local_seed(1)
  class <- rep(1:3, 100)
  x <- (matrix(rnorm(3600), 300) + 6) * outer(class, rep(1:3, 4), "==")
  x <- cbind(x, flag = 2 * (class == 1), id = 1:300)
  colnames(x)[1:12] <- letters[1:12]
  gappy <- replace(x, c(sample(3600, 60), 1:2), rep(c(NA, -999), c(60, 2)))
  gappy[5, ] <- NA
  for (table in list(x, gappy)) {
    dense <- quiet_fit(table, 3)
    sparse <- quiet_fit(as_column_sparse(table), 3)
    expect_s4_class(sparse$data, "dgCMatrix")
    expect_identical(sparse$cluster, dense$cluster)
    expect_identical(sparse$notes, dense$notes)
    expect_equal(sparse$features, dense$features)
    expect_equal(sparse$model$limits, dense$model$limits)
    expect_equal(summary(sparse, 1), summary(dense, 1))
    expect_equal(tidy(sparse), tidy(dense))
    expect_equal(augment(sparse), augment(dense))
    expect_equal(
      predict(sparse, as_column_sparse(table), "prob"),
      predict(dense, table, "prob")
    )
  }
})

test_that("rows get the same clusters in chunks as alone, gaps and all", {
  x <- replace(as.matrix(iris[1:4]), c(3, 170, 420), NA)
  fit <- quiet_fit(x, 3)
  rows <- rep(1:150, 4100)
  expect_identical(predict(fit, x[rows, ]), predict(fit, x)[rows])
})
