test_each_kernel("each column's partner is the one that cor() finds", {
  x <- random_table(30, 450)
  strength <- abs(cor(x)) - diag(450)
  expect_identical(
    .Call(C_strongest_partners, unit_columns(x)), max.col(strength, "first")
  )
})

test_that("the scaler clips the tails and rises in between", {
  x <- cbind(random_table(500, 1), exp(2 * random_table(500, 1)), 0:1, 5)
  sorted <- sort_columns(x)
  expect_identical(sorted, apply(x, 2, sort))
  scaler <- fit_scaler(sorted)
  scaled <- apply_scaler(scaler, x)
  for (j in 1:3) {
    expected <- approx(
      scaler$from[, j], scaler$to[, j], x[, j], rule = 2, ties = min
    )
    expect_equal(scaled[, j], expected$y)
    expect_equal(max(scaled[, j]), sd(scaled[, j] / max(scaled[, j]))^-0.5)
  }
  expect_identical(range(scaler$from[, 1]), sorted[c(6, 495), 1])
  expect_identical(unique(scaled[, 4]), 0)
  skewness <- function(v) mean(scale(v)^3)
  expect_lt(skewness(scaled[, 2]), skewness(x[, 2]) / 5)
})

test_that("rounding spreads and valleys follow their definitions", {
  expect_equal(
    .Call(C_rounding_spreads, cbind(c(0, 0, 1, 4), 2)), c(sqrt(2 / 48), 0)
  )
  bell <- qnorm(ppoints(400))
  columns <- cbind(bell, round(3 * bell), sort(bell + c(0, 8)))
  depths <- fit_scaler(columns, with_depths = TRUE)$depth
  expect_lt(max(depths[1:2]), 1)
  expect_gt(depths[[3]], 8)
})

test_that("on shuffled columns, small p-values are as rare as they claim", {
  withr::local_seed(1)
  unit <- unit_columns(matrix(rexp(100 * 1500), 100))
  table <- list(
    rows = 100, count = 1500, varying = rep(TRUE, 1500),
    read = function(columns) unit[, columns]
  )
  pool <- new_pool(table)
  group <- rep(1:4, 25)
  shapes <- column_shapes(unit, group)
  p_values <- exp(cbind(
    test_best_partner(table, numeric(1500)),
    test_all_partners(pool, pool_totals(pool, unit), shapes)$log_p,
    test_groups(shapes, group)
  ))
  expect_lt(max(colMeans(p_values < 0.01)), 0.025)
})

test_that("real columns stay as they were, and shuffled ones go", {
  x <- paper_features("wine")
  fit <- reduce_signal(add_noise(x, 390))
  expect_identical(fit$x, x[, ])
  expect_identical(
    reduce_signal(add_noise(x, 390), dims = 5)$kept %in% 1:13, rep(TRUE, 5)
  )
})

test_that("one bimodal column is found among noise", {
  x <- random_table(300, 50)
  x[, 20] <- x[, 20] + c(0, 6)
  fit <- reduce_signal(x)
  expect_identical(fit$kept, 20L)
  expect_identical(fit$features$reason[[20]], "has several peaks")
})

test_that("if nothing stands out, every column stays", {
  expect_identical(reduce_signal(random_table(100, 10))$kept, 1:10)
})

test_that("columns are sorted at any length, with ties", {
  withr::local_seed(1)
  for (rows in c(1:9, 127:129, 1000)) {
    x <- cbind(rnorm(rows), sample(3, rows, TRUE), rows:1, 0)
    expect_identical(sort_columns(x), matrix(apply(x, 2, sort), rows))
  }
})

test_that("a column that only follows the kept ones is added", {
  x <- blobs(400, 3, k = 4, gap = 10)
  spread <- random_table(400, 1, seed = 2) * c(1, 1, 1, 4)[x$class]
  fit <- reduce_signal(cbind(x$x, spread))
  expect_identical(fit$features$reason[[4]], "follows the kept columns")
})

test_that("chance seldom adds a burst of noise to a few real columns", {
  withr::local_seed(1)
  kept <- replicate(1000, {
    sum(discoveries(c(rep(-50, 10), log(runif(300))), 1:310))
  })
  expect_lt(mean(kept > 13), 0.005)
})

test_that("a looser rate is used only where most of what it adds is real", {
  weak <- log(c(1e-9, rep(0.004, 12), ppoints(20)))
  expect_gte(sum(discoveries(weak, seq_along(weak))), 13)
  chance <- log(c(1e-9, 0.002, ppoints(31)))
  expect_identical(which(discoveries(chance, seq_along(chance))), 1L)
})

test_that("columns that share only a source of noise are dropped", {
  for (seed in 1:3) {
    shared <- random_table(178, 5, seed)[, rep(1:5, 12)]
    noise <- 0.7 * shared + random_table(178, 60, seed + 3)
    fit <- reduce_signal(cbind(paper_features("wine"), noise))
    expect_true(all(1:13 %in% fit$kept))
    expect_lte(length(fit$kept), 15)
  }
})
