test_that("the seed chooses the columns, and every column has its chance", {
  draw <- function(seed) withr::with_seed(seed, reduce_random(mtcars, 3))
  expect_identical(draw(1), draw(1))
  expect_identical(draw(1)$x, as.matrix(mtcars)[, draw(1)$kept])
  expect_setequal(sapply(1:40, function(seed) draw(seed)$kept), 1:11)
})
