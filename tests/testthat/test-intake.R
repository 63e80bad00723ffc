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
  expect_set_aside("X.1", NA, "empty")
})

test_that("counters and identifiers are set aside and named", {
  withr::local_seed(1)
  expect_set_aside("X", 1:178, "row counter", first = TRUE)
  expect_set_aside("X", sample(500, 178), "row counter", first = TRUE)
  expect_set_aside("order", sample(178), "row counter")
  expect_set_aside("PatientID", sample(90, 178, TRUE), "identifier")
  expect_set_aside("lot", 1e7 + sample(1e6, 178), "identifier")
  expect_set_aside("lot", sprintf("%05d", sample(999, 178)), "identifier")
})

test_that("measurements that look a little like those are used", {
  withr::local_seed(1)
  x <- transform(wine, acid = rpois(178, 5), income = sample(2e5, 178))
  expect_silent(dimclust(x, 3))
  ranks <- apply(wine, 2, rank, ties.method = "first")
  expect_length(dimclust(ranks, 3)$used, 13)
  expect_true(
    dimclust(cbind(wine, id = 1:178), 3, keep = "id")$features$kept[14]
  )
})

test_that("missing cells are filled with medians, in fitting and predicting", {
  gappy <- filled <- wine
  gappy$ash[c(3, 90)] <- c(NA, NaN)
  filled$ash[c(3, 90)] <- median(wine$ash[-c(3, 90)])
  expect_message(fit <- dimclust(gappy, 3), "Filled 2 missing cells.*`ash`")
  expect_identical(fit$cluster, dimclust(filled, 3)$cluster)
  expect_identical(predict(fit, gappy), fit$cluster)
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
