in_chunks <- function(x, sizes) {
  rows <- split(seq_len(nrow(x)), rep(seq_along(sizes), sizes))
  lapply(rows, function(rows) x[rows, , drop = FALSE])
}

as_reader <- function(chunks) {
  function() {
    chunk <- if (length(chunks) > 0) chunks[[1]]
    chunks <<- chunks[-1]
    chunk
  }
}

test_that("chunks give the answer of the whole table", {
  x <- random_table(400, 8)
  tables <- list(
    x, x + 1e9, x * 2^560, x * 2^-560, cbind(x, x[, 1] - x[, 2], 7),
    cbind(x, rep(0:1, each = 200)), random_table(400, 500)
  )
  for (table in tables) {
    chunks <- in_chunks(table, c(1, 5, 194, 200))
    expect_equal(mcr_weights(chunks), mcr_weights(table), tolerance = 1e-10)
    whole <- reduce_pca(table, 3)
    streamed <- reduce_pca(as_reader(chunks), 3)
    expect_equal(streamed$rotation, whole$rotation, tolerance = 1e-9)
    expect_equal(streamed$sdev[1:3] / whole$sdev[1:3], rep(1, 3))
    expect_equal(streamed$center, whole$center)
  }
})

test_that("nearly collinear chunks keep their small components", {
  x <- 1e9 * random_table(300, 1)[, 1] + random_table(300, 3, seed = 2)
  streamed <- reduce_pca(in_chunks(x, rep(100, 3)), 3)
  expect_equal(streamed$sdev / prcomp(x)$sdev, rep(1, 3), tolerance = 1e-6)
})

test_that("a streamed fit predicts chunk by chunk", {
  chunks <- in_chunks(mtcars, c(20, 12))
  fit <- reduce_pca(as_reader(chunks), 2)
  scores <- do.call(rbind, lapply(chunks, predict, object = fit))
  expect_equal(scores, reduce_pca(mtcars, 2)$x)
  expect_error(predict(fit), "`newdata` is needed")
})

test_that("later chunks are matched by name, and a bad one is named", {
  expect_equal(
    mcr_weights(list(mtcars[1:9, ], mtcars[0, ], mtcars[10:32, 11:1])),
    mcr_weights(mtcars)
  )
  expect_error(mcr_weights(list(mtcars, mtcars[-1])), "`x\\[\\[2\\]\\]` lacks")
  expect_error(mcr_weights(list(a = 1:3, b = 4:6)), "as.data.frame")
  expect_error(mcr_weights(sum), "must be a matrix, a data frame or `NULL`")
  expect_error(reduce_pca(function() NULL), "at least 2 rows")
})
