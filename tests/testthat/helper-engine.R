# A test that runs once on each kernel that this processor has.
test_each_kernel <- function(description, code) {
  code <- substitute(code)
  for (kernel in supported_kernels()) {
    before <- use_kernel(kernel)
    test <- bquote(
      test_that(.(paste0(description, " (", kernel, ")")), .(code))
    )
    tryCatch(eval(test, parent.frame()), finally = use_kernel(before))
  }
}

# Even on tables too small to repay the threads.
with_threads <- function(count, code) {
  before <- dimclust_threads(count)
  on.exit(dimclust_threads(before))
  sharing <- .Call(C_always_share, TRUE)
  on.exit(.Call(C_always_share, sharing), add = TRUE)
  code
}

# CRAN allows two threads.
thread_counts <- function() {
  if (identical(Sys.getenv("NOT_CRAN"), "true")) c(2, 7) else 2
}

expect_same_on_any_threads <- function(run) {
  serial <- with_threads(1, withr::with_seed(1, run()))
  for (count in thread_counts()) {
    threaded <- with_threads(count, withr::with_seed(1, run()))
    testthat::expect_identical(threaded, serial)
  }
}

expect_same_partition <- function(a, b) {
  testthat::expect_identical(match(a, unique(a)), match(b, unique(b)))
}

expect_draws <- function(plot) {
  withr::local_pdf(NULL)
  testthat::expect_s3_class(plot, "ggplot")
  testthat::expect_silent(print(plot))
}

# For snapshots. testthat's own layout of an error differs between its versions.
show_error <- function(code) {
  error <- tryCatch(code, dimclust_error = identity)
  message <- gsub("\\s+", " ", conditionMessage(error))
  writeLines(c(class(error)[[1]], strwrap(message, 76)))
}
