# Usage: Rscript tools/run-tests.R [pattern of the test files to run]
# Tests the installed package, and ends with the counts on one line.

Sys.setenv(NOT_CRAN = "true")
pattern <- commandArgs(trailingOnly = TRUE)
results <- as.data.frame(testthat::test_dir(
  "tests/testthat",
  filter = if (length(pattern) > 0) pattern,
  package = "dimclust", load_package = "installed", reporter = "check",
  stop_on_failure = FALSE
))
failed <- sum(results$failed > 0 | results$error)
skipped <- sum(results$skipped)
cat(sprintf(
  "%d passed, %d failed, %d skipped\n",
  nrow(results) - failed - skipped, failed, skipped
))
quit(status = as.integer(failed > 0))
