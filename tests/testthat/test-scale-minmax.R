test_each_kernel("columns run from exactly 0 to exactly 1", {
  x <- random_table(37, 6)
  expected <- apply(x, 2, function(v) (v - min(v)) / (max(v) - min(v)))
  scaled <- scale_minmax(x)
  expect_identical(c(scaled), c(expected))
  expect_identical(attr(scaled, "scaled:min"), apply(x, 2, min))
  expect_identical(attr(scaled, "scaled:max"), apply(x, 2, max))
})

test_that("carried ranges apply to new rows", {
  scaled <- scale_minmax(mtcars)
  expect_identical(scale_minmax(mtcars[5, 11:1], scaled)[1, ], scaled[5, ])
  expect_error(scale_minmax(mtcars, mtcars), "`like`")
})
