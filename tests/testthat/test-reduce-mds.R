stress_of <- function(positions, wanted) {
  sqrt(sum((dist(positions) - wanted)^2) / sum(wanted^2))
}

smacof <- function(wanted, positions, steps = 500) {
  for (step in seq_len(steps)) {
    ratio <- as.matrix(wanted / pmax(dist(positions), 1e-300))
    positions <- (rowSums(ratio) * positions - ratio %*% positions) /
      nrow(ratio)
  }
  positions
}

test_each_kernel("stress and its gradient follow their definitions", {
  positions <- random_table(403, 3)
  wanted <- dist(random_table(403, 5, seed = 2))
  tension <- as.matrix(1 - wanted / dist(positions))
  found <- .Call(C_stress, positions, c(wanted))
  expect_equal(found$stress, sum((dist(positions) - wanted)^2))
  expect_equal(
    found$gradient,
    unname(2 * (rowSums(tension) * positions - tension %*% positions)),
    tolerance = 1e-7
  )
})

test_that("stress is as low as SMACOF's, and below classical scaling's", {
  for (wanted in list(eurodist, dist(paper_features("wine")[1:80, ]))) {
    for (dims in 1:3) {
      fit <- reduce_mds(wanted, dims)
      start <- cmdscale(wanted, dims)
      expect_equal(fit$stress, stress_of(fit$x, wanted))
      expect_equal(fit$start_stress, stress_of(start, wanted))
      expect_lt(fit$stress, fit$start_stress)
      peer <- stress_of(smacof(wanted, start, 100), wanted)
      expect_lt(fit$stress, 1.01 * peer)
    }
  }
})

test_that("a table and its dist agree", {
  x <- paper_features("iris")
  expect_equal(reduce_mds(dist(x))$x, reduce_mds(x)$x, tolerance = 1e-3)
})

test_that("enough dimensions keep every distance", {
  for (x in list(random_table(30, 4), random_table(3, 6), random_table(2, 1))) {
    fit <- reduce_mds(x, ncol(x))
    expect_equal(dim(fit$x), dim(x))
    expect_equal(c(dist(fit$x)), c(dist(x)))
  }
  x <- random_table(300, 3)
  expect_equal(c(dist(reduce_mds(dist(x), 5)$x)), c(dist(x)))
})

test_that("rows that start at one point part, and duplicates stay together", {
  x <- rbind(diag(c(3, 2, 1)), -diag(c(3, 2, 1)))[c(1:6, 1), ]
  fit <- reduce_mds(x, 2)
  expect_gt(dist(fit$x[c(3, 6), ])[[1]], 0.5)
  expect_identical(fit$x[1, ], fit$x[7, ])
})

test_that("shifts, scales and constant columns change nothing", {
  x <- (blobs(60, 5, 3)$x + 1e9) - 1e9
  plain <- reduce_mds(x)
  expect_equal(reduce_mds(x + 1e9)$x, plain$x)
  expect_equal(reduce_mds(cbind(x, 3))$x, plain$x, tolerance = 1e-4)
  for (factor in 2^c(560, -560)) {
    fit <- reduce_mds(x * factor)
    expect_equal(fit$x / factor, plain$x)
    expect_equal(predict(fit, x * factor) / factor, predict(plain, x))
    expect_equal(reduce_mds(dist(x) * factor)$x / factor, reduce_mds(dist(x))$x)
  }
})

test_that("a new row goes where its own stress is least", {
  x <- paper_features("wdbc")
  fit <- reduce_mds(x[1:250, ])
  placed <- predict(fit, x[251:569, ])
  for (row in c(1, 200, 319)) {
    wanted <- sqrt(colSums((t(x[1:250, ]) - x[250 + row, ])^2))
    own <- function(at) sum((sqrt(colSums((t(fit$x) - at)^2)) - wanted)^2)
    best <- optim(placed[row, ], own, control = list(reltol = 1e-14))
    expect_equal(placed[row, ], best$par, tolerance = 1e-4)
    expect_equal(predict(fit, x[250 + row, 30:1])[1, ], placed[row, ])
  }
  expect_equal(predict(fit, x[1:250, ]), fit$x, tolerance = 1e-3)
})

test_that("what cannot be done is refused", {
  x <- random_table(50, 3)
  expect_error(reduce_mds(x, 4), "`dims`")
  expect_error(reduce_mds(dist(x), 50), "`dims`")
  expect_error(reduce_mds(x * 0), class = "dimclust_error_constant")
  expect_error(reduce_mds(dist(x * 0)), class = "dimclust_error_constant")
  expect_error(reduce_mds(replace(dist(x), 2, NA)), "rows 1 and\\s+3")
  expect_error(predict(reduce_mds(dist(x)), x), "fitted to distances")
  expect_warning(reduce_mds(x, max_iter = 1), "did not converge")
  withr::local_options(dimclust.max_memory = 1000)
  expect_error(reduce_mds(x), class = "dimclust_error_memory")
})

test_that("it draws no random numbers, at any thread count", {
  x <- blobs(500, 4, 3)$x
  withr::local_seed(1)
  before <- .Random.seed
  fit <- reduce_mds(x)
  expect_identical(.Random.seed, before)
  expect_same_on_any_threads(function() reduce_mds(x))
  expect_same_on_any_threads(function() predict(fit, x[1:200, ] + 0.1))
})

test_that("it prints, tidies and plots", {
  fit <- reduce_mds(eurodist)
  expect_output(print(fit), "distances reduced to 2")
  expect_equal(tidy(fit)$row[[1]], "Athens")
  expect_equal(glance(fit)$stress, fit$stress)
  expect_named(augment(fit), c(".fittedMDS1", ".fittedMDS2"))
  expect_draws(ggplot2::autoplot(fit))
})
