skip_if_not_installed("waveslim")

test_that("a power of two gives waveslim's transform of each centred row", {
  x <- random_table(5, 32)
  for (filter in wavelet_filters) {
    fit <- reduce_wavelet(x, 32, filter)
    expected <- apply(scale(x, scale = FALSE), 1, function(row) {
      unlist(waveslim::dwt(row, filter, n.levels = 5), use.names = FALSE)
    })
    expect_equal(unname(fit$x), t(expected)[, fit$kept])
  }
})

test_that("an odd value passes to the next level", {
  fit <- reduce_wavelet(rbind(c(1, 3, 8), -c(1, 3, 8)), 3)
  smooth <- 4 / sqrt(2)
  expect_equal(
    fit$x[1, ], c(s2 = 8 + smooth, d2.1 = 8 - smooth, d1.1 = 2) / sqrt(2)
  )
})

test_that("all the coefficients keep every distance, at any width", {
  for (width in c(1, 2, 3, 7, 13, 90)) {
    x <- random_table(6, width)
    for (filter in c("haar", "d4", "la20")) {
      fit <- reduce_wavelet(x, width, filter)
      expect_equal(c(dist(fit$x)), c(dist(x)), tolerance = 1e-7)
    }
  }
})

test_that("the most varied coefficients are kept", {
  x <- paper_features("libras")
  variance <- apply(reduce_wavelet(x, 90)$x, 2, var)
  fit <- reduce_wavelet(x, 5)
  expect_named(sort(variance, decreasing = TRUE)[1:5], colnames(fit$x))
  expect_equal(glance(fit)$cumulative, sum(variance[1:5]) / sum(variance))
  expect_equal(ncol(reduce_wavelet(x)$x), sum(variance >= mean(variance)))
})

test_that("shifts and scales change nothing, and constants give no NaN", {
  x <- (random_table(20, 11) + 1e9) - 1e9
  plain <- reduce_wavelet(x, 4)$x
  expect_equal(reduce_wavelet(x + 1e9, 4)$x, plain)
  expect_equal(reduce_wavelet(x * 2^560, 4)$x / 2^560, plain)
  expect_equal(reduce_wavelet(x * 2^-560, 4)$x * 2^560, plain)
  expect_equal(c(dist(reduce_wavelet(cbind(1, 2, x), 13)$x)), c(dist(x)))
})

test_that("new rows are matched by name, in batches or alone", {
  x <- random_table(1500, 50)
  colnames(x) <- paste("<b>", 1:50)
  fit <- reduce_wavelet(x, 3, "d4")
  expect_equal(predict(fit, x[, 50:1]), fit$x)
  expect_equal(predict(fit, x[1500, ]), fit$x[1500, , drop = FALSE])
})

test_that("bad arguments are named", {
  x <- random_table(5, 4)
  expect_error(reduce_wavelet(x, 5), "`dims`")
  expect_error(reduce_wavelet(x, filter = "bs3.1"), "`filter`")
  expect_error(reduce_wavelet(x * 0), class = "dimclust_error_constant")
})

test_that("it prints, tidies and plots", {
  fit <- reduce_wavelet(paper_features("wine"), 3)
  expect_output(print(fit), "13 columns reduced to 3")
  expect_equal(tidy(fit)$value[1:3], unname(fit$x[1, ]))
  expect_named(augment(fit), paste0(".fitted", colnames(fit$x)))
  expect_draws(ggplot2::autoplot(fit))
})
