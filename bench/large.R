# Usage: Rscript bench/large.R [pattern of the jobs to run]
# Runs each job in a new R process, and prints its time and the process's peak
# memory. The last job needs 18 GB.

source("bench/timing.R")

planted_sparse <- quote({
  rows <- sample(1e5, 2e6, replace = TRUE)
  cols <- 10 * sample(2000, 2e6, replace = TRUE) - rows %% 10
  strays <- runif(2e6) < 0.1
  cols[strays] <- sample(2e4, sum(strays), replace = TRUE)
  x <- Matrix::sparseMatrix(rows, cols, x = 1, dims = c(1e5, 2e4))
})

ten_million_rows <- quote(chunks <- function(left = 200) {
  function() {
    left <<- left - 1
    if (left >= 0) matrix(runif(5e6), ncol = 100)
  }
})

at_two_sizes <- function(name, call, rows, cols = 50) {
  sizes <- rows * c(1, 10)
  jobs <- lapply(sizes, function(rows) {
    list(bquote(data <- overlapping(.(rows), .(cols))), call, rounds = 2)
  })
  counts <- formatC(sizes, format = "d", big.mark = ",")
  setNames(jobs, sprintf("%s, %s x %d", name, counts, cols))
}

whole_job <- function(table) {
  list(
    bquote(data <- .(substitute(table))),
    quote(stopifnot(score_ari(data$cluster, dimclust(data$x)) > 0.9))
  )
}

jobs <- c(
  at_two_sizes("Ward", quote(cluster_hierarchical(data$x)), 1e4),
  at_two_sizes(
    "Single linkage",
    quote(cluster_hierarchical(data$x, linkage = "single")), 1e4
  ),
  at_two_sizes(
    "Average linkage",
    quote(cluster_hierarchical(data$x, linkage = "average")), 3e3
  ),
  at_two_sizes(
    "Ward in few columns", quote(cluster_hierarchical(data$x)), 1e5, cols = 3
  ),
  at_two_sizes("Scan", quote(scan_distances(data$x)), 5e3),
  at_two_sizes("CADD", quote(cluster_cadd(data$x)), 1e4),
  at_two_sizes(
    "Silhouette", quote(score_silhouette(data$x, data$cluster)), 1e4
  ),
  at_two_sizes(
    "k-means, one start", quote(cluster_kmeans(data$x, 20, restarts = 1)), 5e4
  ),
  list(
    "`dimclust`, 500 x 50,000" = whole_job(mostly_noise(500, 5e4)),
    "`dimclust`, 500 x 500,000" = whole_job(mostly_noise(500, 5e5)),
    "`dimclust`, 3,000 x 20,000" = whole_job(mostly_noise(3000, 2e4)),
    "`dimclust`, sparse counts 50,000 x 20,000" =
      whole_job(cell_counts(5e4, 2e4)),
    "MCR, PCA and its scores in chunks, 10,000,000 x 100" = list(
      ten_million_rows,
      quote({
        mcr_weights(chunks())
        pca <- reduce_pca(chunks(), 10)
        next_chunk <- chunks()
        while (!is.null(chunk <- next_chunk())) predict(pca, chunk)
      })
    ),
    "Spectral co-clustering, sparse 100,000 x 20,000" = list(
      planted_sparse,
      quote(stopifnot(
        score_ari(1:1e5 %% 10, cocluster(x, 10, method = "spectral")) > 0.95
      ))
    ),
    "A `dist` of 2.18 billion entries, and its single linkage" = list(
      quote(x <- sort(runif(66000))),
      quote({
        distances <- pairwise_dist(x)
        tree <- cluster_hierarchical(distances, linkage = "single")
        stopifnot(identical(tree$height, sort(diff(x))))
      })
    )
  )
)

# A virtual machine can take seconds over its first touch of a gigabyte, which
# would hide how the time grows. The best of the rounds leaves that out.
run_job <- function(prepare, call, rounds = 1) {
  library(dimclust)
  source("bench/tables.R")
  source("bench/case-kinds.R")
  source("bench/timing.R")
  set.seed(1)
  eval(prepare, globalenv())
  gc()
  cat("5", file = "/proc/self/clear_refs")
  before <- memory_field("VmRSS")
  seconds <- replicate(rounds, {
    system.time(eval(call, globalenv()))[["elapsed"]]
  })
  c(min(seconds), (memory_field("VmHWM") - c(0, before)) / 1e6)
}

cat("| Job | Time | Peak memory | Beyond the input |\n|---|--:|--:|--:|\n")
pattern <- c(commandArgs(trailingOnly = TRUE), "")[[1]]
for (name in grep(pattern, names(jobs), value = TRUE)) {
  used <- callr::r(run_job, jobs[[name]])
  print_row(name, sprintf(c("%.2f s", "%.0f MB", "%.0f MB"), used))
}
