local_workers <- function(..., frame = parent.frame()) {
  testthat::skip_on_cran()
  testthat::skip_if_not_installed("future")
  before <- future::plan(...)
  withr::defer(suppressWarnings(try(future::plan(before), TRUE)), frame)
}

local_sessions <- function(frame = parent.frame()) {
  local_workers("multisession", workers = 2, frame = frame)
}

studies <- function() {
  withr::local_seed(1)
  wine <- paper_data("wine")
  x <- scale_minmax(wine[1:13])
  list(
    scan_accuracy(x, wine$class, dims = c(2, 6)),
    scan_k(x, 1:5),
    summary(dimclust(x, k = 3), resamples = 4)$clusters,
    runif(1)
  )
}

test_that("results are identical under any plan", {
  expected <- studies()
  local_sessions()
  expect_identical(studies(), expected)
  if (future::supportsMulticore()) {
    local_workers("multicore", workers = 2)
    expect_identical(studies(), expected)
  }
})

test_that("tasks run in other processes, on one thread each", {
  local_sessions()
  where <- function(item) c(Sys.getpid(), dimclust::dimclust_threads())
  environment(where) <- globalenv()
  seen <- do.call(rbind, map_tasks(1:4, where, "Looking"))
  expect_length(setdiff(seen[, 1], Sys.getpid()), 2)
  expect_identical(seen[, 2], rep(1L, 4))
})

test_that("a user's function brings the global variables that it needs", {
  local_sessions()
  withr::defer(rm("favourite_columns", envir = globalenv()))
  assign("favourite_columns", c(4, 3), envir = globalenv())
  favourites <- function(x, dims) x[, favourite_columns[seq_len(dims)]]
  environment(favourites) <- globalenv()
  scan <- scan_accuracy(iris[1:4], iris$Species, favourites, "kmeans", 1:2)
  expect_true(all(scan$accuracy > 0.9))
})

test_that("variables that share a name stay apart under any plan", {
  withr::defer(rm("m", "pick", "ninth", "fifth", envir = globalenv()))
  reducers <- evalq({
    m <- 5
    pick <- function(m) function(x, dims) x[, m + 0:1]
    ninth <- pick(9)
    fifth <- function(x, dims) x[, m + 0:1]
    list(
      closure = pick(9), global = fifth, lazy = pick(m - 4),
      by_name = function(x, dims) ninth(x),
      both = function(x, dims) cbind(ninth(x), fifth(x)),
      local_helper = local({
        helper <- function(x) fifth(x)
        m <- 11
        function(x, dims) cbind(x[, m], helper(x))
      })
    )
  }, globalenv())
  scan <- function() {
    x <- paper_features("wine")
    scan_accuracy(x, paper_classes("wine"), reducers, "hierarchical", 2)
  }
  local_sessions()
  on_sessions <- scan()
  local_workers("sequential")
  expect_identical(on_sessions, scan())
  expect_length(unique(on_sessions$ari), 5)
  skip_if_not(future::supportsMulticore())
  local_workers("multicore", workers = 2)
  expect_identical(scan(), on_sessions)
})

test_that("the memory limit holds on workers, for that call alone", {
  local_sessions()
  store <- function(rows) length(dimclust::pairwise_dist(seq_len(rows)))
  environment(store) <- globalenv()
  refused <- function() has_failed(map_tasks(c(1000, 10), store, "Storing"))
  expect_identical(
    withr::with_options(list(dimclust.max_memory = 1e6), refused()),
    c(TRUE, FALSE)
  )
  expect_identical(refused(), c(FALSE, FALSE))
})

test_that("a worker that dies loses only its own cell", {
  local_sessions()
  fatal <- function(x, dims) {
    if (dims == 2) tools::pskill(Sys.getpid(), tools::SIGKILL)
    x[, seq_len(dims)]
  }
  environment(fatal) <- globalenv()
  suppressWarnings(expect_warning(
    scan <- scan_accuracy(iris[1:4], iris$Species, fatal, "kmeans", 1:4),
    "1 of 4 combinations failed"
  ))
  expect_identical(is.na(scan$accuracy), c(FALSE, TRUE, FALSE, FALSE))
  expect_match(attr(scan, "failures"), "worker died")
})

test_that("warnings and errors come back from a task", {
  task <- function(item) if (item == 1) warning("careful") else stop("no")
  expect_warning(results <- map_tasks(1:2, task, "Trying"), "careful")
  expect_identical(has_failed(results), c(FALSE, TRUE))
})
