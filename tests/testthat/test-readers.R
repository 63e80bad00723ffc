# The bundled data as people save it, read as people read it.

as_saved <- function(name) {
  lines <- readLines(system.file("extdata", name, package = "dimclust"))
  commas <- strrep(",", nchar(gsub("[^,]", "", lines[[1]])))
  list(
    plain = lines,
    windows = paste0(lines, "\r"),
    marked = c(paste0("\ufeff", lines[[1]]), lines[-1]),
    blank_rows = c(append(lines, c("", commas), 60), commas, ""),
    empty_column = paste0(lines, ","),
    numbered = paste0(c("", seq_along(lines[-1])), ",", lines),
    semicolons = chartr(",", ";", lines),
    decimal_commas = chartr(",.", ";,", lines),
    title = c("Results for 2026", lines),
    padded_title = c(paste0("Results for 2026", commas), commas, lines),
    footnote = c(lines, paste0("Source: the laboratory", commas)),
    no_header = sub(",[^,]*$", "", lines[-1])
  )
}

readers <- list(
  utils = read.csv,
  utils = read.csv2,
  readr = function(file) readr::read_csv(file, show_col_types = FALSE),
  readr = function(file) readr::read_csv2(file, show_col_types = FALSE),
  readr = function(file) readr::read_delim(file, show_col_types = FALSE),
  # At a blank line it stops early, and only its own warning can tell of that.
  data.table = function(file) {
    tryCatch(data.table::fread(file), warning = function(w) stop("Cut short."))
  }
)

# "same" for the clean table's clusters, "told" for an error or a warning of
# ours, and "wrong" for other clusters with neither.
outcome_of <- function(table, expected) {
  tryCatch(
    {
      cluster <- unname(suppressMessages(dimclust(table, 3))$cluster)
      if (identical(cluster[!is.na(cluster)], expected)) "same" else "wrong"
    },
    dimclust_error = function(error) "told",
    dimclust_warning = function(warning) "told"
  )
}

for (name in c("wine", "iris")) {
  test_that(paste("no reader and no way of saving", name, "misleads quietly"), {
    for (package in unique(names(readers))) skip_if_not_installed(package)
    expected <- quiet_fit(paper_data(name), 3)$cluster
    file <- withr::local_tempfile(fileext = ".csv")
    outcomes <- sapply(as_saved(paste0(name, ".csv")), function(lines) {
      writeLines(lines, file, useBytes = TRUE)
      vapply(readers, function(read) {
        table <- try(suppressMessages(suppressWarnings(read(file))), TRUE)
        if (is.data.frame(table)) outcome_of(table, expected) else "unread"
      }, "")
    })
    expect_false("wrong" %in% outcomes)
    expect_setequal(outcomes[c(1, 3), 1:6], "same")
    expect_setequal(outcomes[c(2, 4), "decimal_commas"], "same")
  })
}

test_that("the message names the cause", {
  saved <- as_saved("wine.csv")
  read <- function(lines, ...) read.csv(text = lines, ...)
  expect_error(dimclust(read(saved$semicolons)), "not split.*read.csv2")
  expect_error(dimclust(read(chartr(",", "\t", saved$plain))), "not split")
  expect_error(dimclust(read(as_saved("iris.csv")$plain, sep = ";")), "split")
  remarks <- data.frame(remark.text = paste0("Fine, thanks ", letters))
  expect_error(dimclust(remarks), "no columns to cluster")
  expect_error(dimclust(read(saved$decimal_commas, sep = ";")), "decimal mark")
  expect_error(dimclust(read(saved$padded_title)), "`skip`")
  expect_warning(quiet_fit(read(saved$no_header), 3), "header = FALSE")
})

test_that("an Excel sheet gives the clean clusters, or names its title", {
  for (package in c("openxlsx", "readxl")) skip_if_not_installed(package)
  wine <- paper_data("wine")
  file <- withr::local_tempfile(fileext = ".xlsx")
  book <- openxlsx::buildWorkbook(wine[c(1:50, NA, 51:178), ], startRow = 3)
  openxlsx::writeData(book, 1, "Results for 2026")
  openxlsx::saveWorkbook(book, file)
  read <- function(...) suppressMessages(readxl::read_excel(file, ...))
  expect_error(dimclust(read()), "`skip`")
  # Excel has no factors, so the classes come back as digits in text.
  cluster <- quiet_fit(read(skip = 2), 3)$cluster
  expect_identical(cluster[-51], quiet_fit(wine, 3)$cluster)
})
