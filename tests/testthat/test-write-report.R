report_of <- function(fit) {
  file <- withr::local_tempfile(fileext = ".html")
  testthat::expect_identical(write_report(fit, file, 2), normalizePath(file))
  paste(readLines(file, encoding = "UTF-8"), collapse = "\n")
}

count_matches <- function(text, pattern) {
  lengths(regmatches(text, gregexpr(pattern, text)))
}

test_that("the page holds its plots, the seed and the versions", {
  page <- report_of(quiet_fit(paper_data("wine"), 3, seed = 77))
  expect_identical(count_matches(page, "src=\"data:image/png;base64,iVBOR"), 4L)
  expect_identical(count_matches(page, "(src|href)="), 4L)
  expect_match(page, paste0("on R ", getRversion(), ", with seed 77"))
  expect_match(page, "3 clusters in 178 rows")
})

test_that("column names stay text", {
  x <- iris
  names(x) <- c("<b>bold</b>", "a & \"b\"", "\u82b1\u74e3", "{x}", "<script>")
  # Whether the plots' font has these characters is the machine's affair.
  page <- suppressWarnings(report_of(quiet_fit(x, 3)))
  expect_no_match(page, "<b>|<script>")
  for (text in c("&lt;b&gt;bold", "a &amp; &quot;b", "\u82b1\u74e3", "{x}")) {
    expect_match(page, text, fixed = TRUE)
  }
})

test_that("a table with no structure has a report too", {
  expect_match(report_of(dimclust(random_table(50, 3))), "No cluster structure")
})

test_that("base64 gives the test vectors of RFC 4648", {
  encoded <- vapply(
    c("f", "fo", "foobar"), function(text) base64(charToRaw(text)), ""
  )
  expect_identical(unname(encoded), c("Zg==", "Zm8=", "Zm9vYmFy"))
})

test_that("a bad fit or path is refused", {
  fit <- dimclust(iris[1:4], 2)
  expect_error(write_report(iris, tempfile()), "`fit`")
  expect_error(write_report(fit, file.path(tempfile(), "a.html")), "folder")
})
