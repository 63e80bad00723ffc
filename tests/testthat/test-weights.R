regression_rho <- function(x) {
  vapply(seq_len(ncol(x)), function(j) {
    cor(x[, j], fitted(lm(x[, j] ~ x[, -j])))
  }, 0)
}

test_each_kernel("rho is each column's correlation with its regression", {
  x <- random_table(700, 27) + 0.4 * random_table(700, 1, seed = 2)[, 1]
  weights <- mcr_weights(x)
  rho <- regression_rho(x)
  expect_named(weights, c("feature", "weight", "rho"))
  expect_equal(weights$rho, rho, tolerance = 1e-12)
  expect_equal(weights$weight, (1 / rho) / sum(1 / rho), tolerance = 1e-12)
  expect_false(attr(weights, "regularised"))
})

test_each_kernel("a wide table has its correlations halved", {
  x <- random_table(20, 300)
  weights <- mcr_weights(x)
  halved <- (cor(x) + diag(300)) / 2
  expect_equal(weights$rho, sqrt(1 - 1 / diag(solve(halved))))
  expect_true(attr(mcr_weights(x[, 1:20]), "regularised"))
  expect_output(print(weights), "regularised")
})

test_that("a wide table needs no matrix of columns by columns", {
  withr::local_options(dimclust.max_memory = 1e5)
  expect_equal(sum(mcr_weights(random_table(10, 1e5))$weight), 1)
})

test_that("a sum of two columns has rho 1, and the rest are right", {
  x <- random_table(50, 5)
  x <- cbind(x[, 1] + x[, 3], x)
  rho <- mcr_weights(x)$rho
  expect_identical(rho[c(1, 2, 4)], rep(1, 3))
  expect_equal(rho, regression_rho(x))
})

test_that("uncorrelated columns share the weight", {
  x <- unclass(poly(1:30, 3))[, ]
  expect_identical(mcr_weights(x)$rho, rep(0, 3))
  expect_equal(mcr_weights(x)$weight, rep(1 / 3, 3))
  expect_identical(unlist(mcr_weights(1:5)[-1]), c(weight = 1, rho = 0))
  partly <- mcr_weights(cbind(x, x[, 3] + poly(1:30, 4)[, 4]))
  expect_identical(partly$weight, c(0.5, 0.5, 0, 0))
})

test_each_kernel("inverse-variance weights follow their definition", {
  weights <- inverse_variance_weights(mtcars)
  variance <- unname(apply(mtcars, 2, var))
  expect_identical(weights$feature, names(mtcars))
  expect_equal(weights$variance, variance)
  expect_equal(weights$weight, (1 / variance) / sum(1 / variance))
})

test_that("rho is right for few and many columns, with a sum or without", {
  for (cols in c(40, 520)) {
    x <- random_table(700, cols)
    expected <- sqrt(1 - 1 / diag(solve(cor(x))))
    expect_equal(mcr_weights(x)$rho, expected)
    with_sum <- mcr_weights(cbind(x, x[, 1] + x[, 2]))$rho
    expect_equal(with_sum, c(1, 1, expected[-(1:2)], 1))
  }
})
