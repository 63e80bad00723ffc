skip_if_not_installed("kohonen")

test_that("each row lies at the unit of its nearest prototype", {
  x <- paper_features("wine")
  fit <- withr::with_seed(1, reduce_som(x))
  gaps <- as.matrix(dist(rbind(x, fit$codes)))[1:178, -(1:178)]
  nearest <- unname(apply(gaps, 1, which.min))
  expect_equal(fit$unit, nearest)
  expect_equal(fit$x, fit$grid[nearest, ])
  expect_equal(fit$error, mean(apply(gaps, 1, min)))
  expect_equal(predict(fit, x[, 13:1]), fit$x)
  expect_equal(predict(fit, x[7, ]), fit$x[7, , drop = FALSE])
})

test_that("the map fits as closely as kohonen's default training", {
  withr::local_seed(1)
  x <- paper_features("wine")
  peer <- kohonen::som(x, kohonen::somgrid(8, 6))
  fit <- reduce_som(x, sides = c(8, 6))
  expect_lt(fit$error, 1.1 * mean(sqrt(peer$distances)))
})

test_that("the grid keeps the order of a curve and of a cube", {
  withr::local_seed(1)
  angle <- seq(0, pi, length.out = 200)
  line <- reduce_som(cbind(cos(angle), sin(angle)), 1)
  expect_gt(abs(cor(line$x[, 1], angle)), 0.99)
  cube <- matrix(runif(1500), 500)
  expect_gt(cor(dist(reduce_som(cube, 3)$x), dist(cube)), 0.85)
})

test_that("training in many stages keeps the order too", {
  withr::local_seed(1)
  place <- runif(100)
  fit <- reduce_som(outer(place, rnorm(2000)), sides = 12)
  expect_gt(abs(cor(fit$x[, 1], place)), 0.98)
})

test_that("shifts, scales and constant columns change nothing", {
  x <- (blobs(60, 4, 3)$x + 1e9) - 1e9
  run <- function(x) withr::with_seed(1, reduce_som(x))
  plain <- run(x)$x
  for (y in list(x + 1e9, x * 2^560, x * 2^-560, cbind(x, 5))) {
    fit <- run(y)
    expect_identical(fit$x, plain)
    expect_identical(predict(fit, y), plain)
  }
})

test_that("tiny tables work, and impossible grids are refused", {
  withr::local_seed(1)
  expect_equal(dim(reduce_som(c(1, 2))$x), c(2, 1))
  expect_equal(nrow(unique(reduce_som(diag(3)[c(1, 1, 2), ], 3)$x)), 2)
  x <- random_table(20, 12)
  expect_error(reduce_som(x, 9), "from 1 to 8")
  expect_error(reduce_som(x, 2, sides = 5), "`sides`")
  expect_error(reduce_som(x, sides = c(1e5, 1e5)), "needs")
  expect_error(reduce_som(x * 0), class = "dimclust_error_constant")
})

test_that("it prints, tidies and plots", {
  withr::local_seed(1)
  for (sides in list(5, c(4, 3), c(3, 2, 2))) {
    fit <- reduce_som(iris[1:4], sides = sides)
    expect_output(print(fit), paste(sides, collapse = " by "))
    expect_equal(glance(fit)$units, prod(sides))
    expect_equal(nrow(tidy(fit)), 150 * length(sides))
    expect_equal(augment(fit, iris)$.fittedSOM1, fit$x[, 1])
    plot <- ggplot2::autoplot(fit)
    expect_equal(sum(plot$data$value), 150)
  }
  expect_draws(plot)
})
