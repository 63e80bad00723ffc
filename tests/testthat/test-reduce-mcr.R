test_that("a threshold is strict, and dims keeps the heaviest", {
  x <- paper_features("wine")
  weight <- mcr_weights(x)$weight
  third <- sort(weight, decreasing = TRUE)[[3]]
  expect_identical(reduce_mcr(x, third)$kept, which(weight > third))
  expect_identical(reduce_mcr(x, dims = 3)$x, x[, weight >= third])
})

test_that("equal weights keep every column by default", {
  expect_identical(reduce_mcr(mtcars[c("mpg", "wt")])$kept, 1:2)
})

test_that("a threshold that keeps nothing gives the range of the weights", {
  expect_snapshot(show_error(reduce_mcr(paper_features("wine"), 0.5)))
})

test_that("print warns when the kept columns look like noise", {
  x <- paper_features("wine")
  noisy <- reduce_mcr(add_noise(x, 50), dims = 13)
  expect_true(all(startsWith(colnames(noisy$x), "noise")))
  expect_output(print(noisy), "reduce_signal")
  expect_false(reduce_mcr(x)$at_chance)
})

test_that("predict needs only the kept columns", {
  fit <- reduce_mcr(mtcars, dims = 2)
  expect_identical(predict(fit, mtcars[rev(fit$kept)]), fit$x)
})
