wine <- paper_data("wine")[1:13]
clean <- dimclust(wine, 3)$cluster

expect_set_aside <- function(name, column, reason, first = FALSE) {
  x <- wine
  x[[name]] <- column
  if (first) x <- x[c(14, 1:13)]
  testthat::expect_message(
    fit <- dimclust(x, 3), paste0("`", name, "` (", reason, ")"),
    fixed = TRUE
  )
  testthat::expect_identical(fit$cluster, clean)
}

test_that("columns that are not measurements are set aside and named", {
  withr::local_seed(1)
  expect_set_aside("class", paper_classes("wine"), "factor")
  expect_set_aside("class", as.integer(paper_classes("wine")), "label")
  expect_set_aside("note {1}", sample(letters, 178, TRUE), "text")
  expect_set_aside("when", Sys.Date() + 1:178, "date")
  expect_set_aside("when", format(Sys.Date() + 1:178), "text")
  expect_set_aside("when", format(Sys.Date() + 1:178, "%d.%m.%Y"), "text")
  expect_set_aside("bottle", paste0("S", 1:178), "text")
  expect_set_aside("age", factor(rep(c("18-25", "65+"), 89)), "factor")
  expect_set_aside("X.1", NA, "empty")
})

test_that("counters and identifiers are set aside and named", {
  withr::local_seed(1)
  expect_set_aside("X", 1:178, "row counter", first = TRUE)
  expect_set_aside("X", sample(500, 178), "row counter", first = TRUE)
  expect_set_aside("order", sample(178), "row counter")
  expect_set_aside("PatientID", sample(90, 178, TRUE), "identifier")
  expect_set_aside("lot", 1e7 + sample(1e6, 178), "identifier")
  expect_set_aside("subject", rep(1:89, each = 2), "identifier")
  expect_set_aside("rowid", sort(sample(500, 178)), "identifier")
  expect_set_aside("lot", sprintf("%05d", sample(999, 178)), "identifier")
})

test_that("measurements that look a little like those are used", {
  withr::local_seed(1)
  x <- transform(wine, acid = rpois(178, 5), income = sample(2e5, 178))
  x$price <- round(rnorm(178, c(2e5, 7e5), 2e4))
  expect_length(quiet_fit(x, 3)$used, 16)
  ranks <- apply(wine, 2, rank, ties.method = "first")
  expect_length(dimclust(ranks, 3)$used, 13)
  expect_true(
    dimclust(cbind(wine, id = 1:178), 3, keep = "id")$features$kept[14]
  )
})

test_that("missing cells take the median when rows are assigned", {
  gappy <- filled <- wine
  gappy$ash[c(3, 90)] <- c(NA, NaN)
  filled$ash[c(3, 90)] <- median(wine$ash[-c(3, 90)])
  expect_message(fit <- dimclust(gappy, 3), "Filled 2 missing cells in `ash`")
  expect_identical(predict(fit, filled), fit$cluster)
  expect_identical(predict(fit, gappy), fit$cluster)
  truth <- paper_classes("wine")
  expect_gt(score_ari(truth, fit), 0.9 * score_ari(truth, clean))
  gappy$hue[[7]] <- Inf
  expect_error(dimclust(gappy), "row 7 of column `hue`")
})

test_that("an empty row gets NA, and the rest are as in the clean table", {
  rows <- c(NA, 1:100, NA, 101:178, NA)
  x <- cbind(X = seq_along(rows), wine[rows, ], last = NA)
  truth <- paper_classes("wine")[rows]
  expect_message(fit <- dimclust(x, 3, truth), "3 empty rows \\(1, 102, 181\\)")
  expect_identical(unname(fit$cluster), clean[rows])
  expect_identical(predict(fit, x), fit$cluster)
  expect_equal(fit$scores[["ari"]], score_ari(truth[!is.na(rows)], clean))
  expect_identical(tidy(fit)$size, tabulate(clean))
  expect_identical(summary(fit, 2)$clusters$size, tabulate(clean))
  expect_draws(ggplot2::autoplot(fit))
})

test_that("numbers read as text are an error, unless they are excluded", {
  for (cell in c("1,5", "12 ", "n/a", "5%", "$1,200.50", "3 mg", "<0.1")) {
    x <- transform(wine, extra = replace(as.character(ash), 9, cell))
    expect_error(dimclust(x), "`extra`: row 9", class = "dimclust_error_text")
    x$extra <- factor(x$extra)
    expect_error(dimclust(x), "`extra`: row 9", class = "dimclust_error_text")
  }
  x$extra <- replace(as.character(wine$ash), 1:150, "<LOD")
  expect_error(dimclust(x), class = "dimclust_error_text")
  x$extra <- paste0(wine$magnesium, "%")
  expect_error(dimclust(x), class = "dimclust_error_text")
  expect_identical(dimclust(x, 3, exclude = "extra")$cluster, clean)
})

test_that("a table with no numbers says what it has", {
  expect_error(dimclust(iris[5]), "no numeric columns.*`Species` \\(factor\\)")
})

test_that("classes that slip in as a column are pointed out", {
  x <- transform(wine, cultivar = as.integer(paper_classes("wine")))
  expect_warning(dimclust(x, 3, truth = x$cultivar), "`cultivar`")
})

test_that("a code such as -999 is a missing value", {
  withr::local_seed(1)
  coded <- gappy <- as.matrix(wine)
  cells <- runif(length(coded)) < 0.1
  coded[cells] <- -999
  gappy[cells] <- NA
  expect_message(
    fit <- dimclust(coded, 3), "code for missing: `alcohol` \\(-999"
  )
  expect_identical(fit$cluster, quiet_fit(gappy, 3)$cluster)
  expect_identical(predict(fit, coded), fit$cluster)
  expect_silent(dimclust(transform(wine, proline = pmin(proline, 999)), 3))
})

test_that("dummy columns are set aside, unless they are the data", {
  withr::local_seed(1)
  dummies <- diag(3)[sample(3, 150, replace = TRUE), ]
  for (columns in list(1:3, 2:3)) {
    x <- cbind(iris[1:4], dummies[, columns])
    expect_message(fit <- dimclust(x, 3), "dummy coding")
    expect_identical(fit$cluster, dimclust(iris[1:4], 3)$cluster)
  }
  expect_same_partition(dimclust(dummies, 3)$cluster, max.col(dummies))
})

test_that("gaps and copies of rows make no clusters", {
  for (seed in 1:4) {
    x <- random_table(500, 8, seed) + random_table(500, 1, seed + 9)[, 1]
    expect_identical(dimclust(x[rep(1:60, 3), ])$k, 1L)
    x[1:150, 1:4] <- NA
    expect_identical(quiet_fit(x)$k, 1L)
  }
})

test_that("a row with values only in dropped columns gets no cluster", {
  x <- add_noise(paper_features("iris"), 2)
  x[1, 1:4] <- NA
  fit <- quiet_fit(x, 3)
  expect_identical(which(is.na(fit$cluster)), 1L)
  expect_identical(predict(fit, x[, 4:1]), fit$cluster)
})

test_that("a totals row is wild, and stays out of the means", {
  fit <- quiet_fit(rbind(wine, colSums(wine)), 3)
  expect_identical(fit$wild, 179L)
  expect_equal(
    tidy(fit)$proline, c(tapply(wine$proline, fit$cluster[-179], mean)),
    ignore_attr = TRUE
  )
})

test_that("the name of a file is not a table", {
  expect_error(dimclust("wine.csv"), "read.csv")
})
