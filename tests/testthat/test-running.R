in_new_r <- function(code, ..., env = character()) {
  testthat::skip_on_cran()
  testthat::skip_if_not_installed("callr")
  callr::r(code, list(...), env = c(callr::rcmd_safe_env(), env), timeout = 120)
}

# Calls that would each run for a minute or more.
long_calls <- alist(
  scan_distances(x), cluster_kmeans(x, 500, restarts = 1000),
  cluster_hierarchical(x), cluster_hierarchical(x, linkage = "single"),
  cluster_cadd(x), score_silhouette(x, rep_len(1:2, nrow(x))),
  scan_accuracy(x, rep_len(1:2, nrow(x)), "none", "hierarchical")
)

test_that("a time limit stops a long call, which leaks nothing", {
  skip_if(nzchar(Sys.getenv("DIMCLUST_SKIP_LARGE")))
  outcome <- in_new_r(function(calls) {
    library(dimclust)
    x <- matrix(runif(8e6), 4e5)
    stop_each <- function() {
      vapply(calls, function(call) {
        on.exit(setTimeLimit())
        setTimeLimit(elapsed = 0.5)
        tryCatch(class(eval(call))[[1]], error = conditionMessage)
      }, "")
    }
    before <- gc()[["Vcells", "used"]]
    messages <- stop_each()
    list(
      messages = messages,
      kept = (gc()[["Vcells", "used"]] - before) / length(x),
      next_call = c(pairwise_dist(c(1, 4)))
    )
  }, long_calls, env = c(LANGUAGE = "en"))
  expect_match(outcome$messages, "elapsed time limit")
  expect_lt(outcome$kept, 0.1)
  expect_identical(outcome$next_call, 3)
})

test_that("Ctrl-C stops a long call, and the next call works", {
  skip_on_cran()
  skip_on_os("windows")
  skip_if_not_installed("callr")
  session <- callr::r_session$new()
  withr::defer(session$kill())
  session$run(function() loadNamespace("dimclust"))
  session$call(function() dimclust::scan_distances(matrix(runif(4e6), 1e6)))
  Sys.sleep(1)
  session$interrupt()
  expect_identical(session$poll_process(30000), "ready")
  expect_s3_class(session$read()$error, "callr_timeout_error")
  expect_identical(session$run(function() c(dimclust::pairwise_dist(1:2))), 1)
})

test_that("a forked child works after the parent has used threads", {
  skip_on_os("windows")
  heights <- in_new_r(function() {
    x <- matrix(runif(1e5), 2000)
    top <- function(...) max(dimclust::cluster_hierarchical(x)$height)
    dimclust::dimclust_threads(2)
    .Call(asNamespace("dimclust")$C_always_share, TRUE)
    c(top(), unlist(parallel::mclapply(1:2, top, mc.cores = 2)))
  })
  expect_identical(heights, rep(heights[[1]], 3))
})

test_that("a forked child that is first to load dimclust stays serial", {
  skip_on_os("windows")
  threads <- in_new_r(function() {
    job <- parallel::mcparallel(dimclust::dimclust_threads())
    parallel::mccollect(job)[[1]]
  })
  expect_identical(threads, 1L)
})

test_that("the environment sets the threads and the kernel", {
  threads <- function() dimclust::dimclust_threads()
  expect_identical(in_new_r(threads, env = c(OMP_NUM_THREADS = "1")), 1L)
  expect_identical(in_new_r(threads, env = c(OMP_THREAD_LIMIT = "1")), 1L)
  kernel <- function() asNamespace("dimclust")$use_kernel("baseline")
  expect_identical(
    in_new_r(kernel, env = c(DIMCLUST_KERNEL = "baseline")), "baseline"
  )
  expect_error(dimclust_threads(0), "`n`")
})

test_that("R CMD check's limit of two cores holds unless it is false", {
  threads <- function(limit) {
    in_new_r(
      function() dimclust::dimclust_threads(),
      env = c(OMP_NUM_THREADS = "3", "_R_CHECK_LIMIT_CORES_" = limit)
    )
  }
  unlimited <- threads("")
  expect_identical(c(threads("false"), threads("FALSE")), rep(unlimited, 2))
  expect_identical(threads("TRUE"), min(unlimited, 2L))
})

test_that("loading dimclust does not load ggplot2", {
  loaded <- in_new_r(function() {
    dimclust::cluster_kmeans(1:9, 2)
    loadedNamespaces()
  })
  expect_false("ggplot2" %in% loaded)
})

test_that("a job larger than memory is refused with its size and a way out", {
  expect_error(pairwise_dist(1:3e6), "36 TB", class = "dimclust_error_memory")
  withr::local_options(dimclust.max_memory = 1e6)
  x <- random_table(1000, 300)
  expect_snapshot({
    show_error(pairwise_dist(x))
    show_error(cluster_hierarchical(x, linkage = "complete"))
    show_error(cluster_hierarchical(dist(x)))
    show_error(mcr_weights(x))
    show_error(reduce_pca(x))
  })
})

test_that("a job larger than R's own limit is refused", {
  message <- in_new_r(function() {
    mem.maxVSize(200)
    tryCatch(
      dimclust::pairwise_dist(1:1e4),
      dimclust_error_memory = conditionMessage
    )
  })
  expect_match(message, "400 MB, and `mem.maxVSize\\(\\)`\\s+allows\\s+209.7")
})

test_that("calls that draw nothing for the user leave the stream alone", {
  withr::local_seed(1)
  withr::local_pdf(NULL)
  x <- paper_features("wine")
  before <- .Random.seed
  list(
    pairwise_dist(x), scan_distances(x), reduce_mcr(x), reduce_signal(x),
    plot(reduce_pca(x)), cluster_hierarchical(x, 3), plot(cluster_cadd(x)),
    cluster_kmeans(x, centers = x[1:3, ]), paper_results(3), paper_figure(4)
  )
  expect_identical(.Random.seed, before)
  rm(".Random.seed", envir = globalenv())
  paper_results(4)
  expect_false(exists(".Random.seed", globalenv()))
})

test_that("progress shows in a console, and not in a knitted report", {
  skip_on_cran()
  skip_on_os("windows")
  skip_if(nzchar(Sys.getenv("DIMCLUST_SKIP_LARGE")))
  console_output <- function(knitting) {
    script <- c(
      "options(cli.progress_show_after = 0, cli.progress_clear = FALSE)",
      paste0("options(knitr.in.progress = ", knitting, ")"),
      "scan <- dimclust::scan_distances(matrix(runif(2e5), 1e4))",
      "quit()"
    )
    output <- system2(
      file.path(R.home("bin"), "R"), c("--interactive", "--no-save", "--quiet"),
      input = script, stdout = TRUE, stderr = TRUE
    )
    paste(output, collapse = "\n")
  }
  expect_match(console_output(FALSE), "Scanning distances.*%")
  expect_no_match(console_output(TRUE), "Scanning distances")
})
