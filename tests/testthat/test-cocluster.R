planted <- planted_blocks(120, 90, diagonal_means(3, 0.7, 0.05))
dimnames(planted$x) <- list(paste0("r", 1:120), paste("<b>", 1:90))

for (method in names(cocluster_titles)) {
  x <- planted$x
  fit <- seeded_cocluster(x, 3, method = method)

  test_that(paste(method, "recovers blocks, and names rows and columns"), {
    expect_recovers(fit, planted)
    expect_identical(fit$cluster, fit$row_cluster)
    expect_named(fit$row_cluster, rownames(x))
    expect_named(fit$col_cluster, colnames(x))
  })

  test_that(paste(method, "gives one result for every form of a table"), {
    skip_if_not_installed("Matrix")
    sparse <- Matrix::Matrix(x, sparse = TRUE)
    triplets <- methods::as(sparse, "TsparseMatrix")
    for (y in list(as.data.frame(x), x > 0, sparse, sparse > 0, triplets)) {
      other <- seeded_cocluster(y, 3, method = method)
      expect_identical(both_clusters(other), both_clusters(fit))
      expect_equal(other$means, fit$means)
    }
    expect_identical(predict(fit, sparse[, 90:1]), fit$cluster)
  })

  test_that(paste(method, "predicts its own rows, by name or one alone"), {
    expect_identical(predict(fit, x[, 90:1]), fit$cluster)
    expect_identical(predict(fit, x[9, ]), fit$cluster[[9]])
    expect_identical(predict(fit), fit$cluster)
    expect_error(predict(fit, x[, -1]), "lacks 1 column")
  })

  test_that(paste(method, "takes empty rows and columns"), {
    padded <- seeded_cocluster(rbind(cbind(x, 0), 0), 3, method = method)
    expect_same_partition(padded$row_cluster[1:120], fit$row_cluster)
    empty <- c(padded$row_cluster[[121]], padded$col_cluster[[91]])
    expect_identical(is.na(empty), rep(method != "block", 2))
    expect_identical(predict(padded, numeric(91)), empty[[1]])
    expect_draws(ggplot2::autoplot(padded))
  })

  test_that(paste(method, "prints and tidies"), {
    expect_output(print(fit), "3 clusters of 30, 30, 30 columns")
    block <- x[fit$row_cluster %in% 1, fit$col_cluster %in% 2]
    expect_equal(
      unlist(tidy(fit)[2, ]),
      c(
        row_cluster = 1, col_cluster = 2, rows = nrow(block),
        columns = ncol(block), mean = mean(block)
      )
    )
    expect_equal(glance(fit)$k_cols, 3)
    expect_equal(as.integer(augment(fit)$.cluster), unname(fit$cluster))
  })

  test_that(paste(method, "is the same at any thread count"), {
    x <- planted_blocks(400, 300, diagonal_means(4, 0.5, 0.05))$x
    expect_same_on_any_threads(function() cocluster(x, 4, method = method))
  })
}

test_that("values that a method forbids are located", {
  x <- unname(planted$x)
  x[7, 4] <- -1
  for (method in c("spectral", "pingpong")) {
    expect_error(
      cocluster(x, 3, method = method), "row 7 of column 4",
      class = "dimclust_error_negative"
    )
  }
  expect_error(cocluster(x^2 * 2, 3, method = "pingpong"), "only 0 and 1")
  skip_if_not_installed("Matrix")
  sparse <- Matrix::Matrix(planted$x, sparse = TRUE)
  for (value in c(-1, NA, Inf, 1e301)) {
    sparse[7, 4] <- value
    expect_error(
      cocluster(sparse, 3, method = "spectral"), "row 7 of\\s+column `<b> 4`"
    )
  }
})

test_that("bad arguments are named", {
  x <- planted$x
  expect_error(cocluster(x), "`k`")
  expect_error(cocluster(x, 2, 91), "`k_cols`")
  expect_error(cocluster(x, 2, method = "other"), "`method`")
  expect_error(cocluster(x, 2, 3, "spectral"), "`k_cols`")
  expect_error(cocluster(x, 2, density = 0.5), "`density`")
  expect_error(cocluster(x, 2, method = "pingpong", density = 2), "`density`")
})

test_that("the heat map is the table in cluster order, pooled if large", {
  fit <- seeded_cocluster(planted$x, 3)
  ordered <- planted$x[order(fit$row_cluster), order(fit$col_cluster)]
  expect_equal(ggplot2::autoplot(fit)$data$value, c(ordered))
  tall <- planted_blocks(999, 6, diagonal_means(3, 1, 0))$x
  tiles <- ggplot2::autoplot(seeded_cocluster(tall, 3))$data
  expect_lt(nrow(tiles), 6 * 210)
  expect_setequal(tiles$value, 0:1)
})
