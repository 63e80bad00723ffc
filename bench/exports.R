# Usage: Rscript bench/exports.R
# Times the calls that speed.R leaves out, or runs on one shape only, on data
# frames of several shapes. They have no peers here; this looks for outliers.

library(dimclust)
source("bench/case-kinds.R")
source("bench/timing.R")

shapes <- list(c(150, 4), c(4001, 2), c(4001, 7), c(503, 5000))

calls <- alist(
  dimclust(x), dimclust(x, 3), predict(whole, x), summary(whole),
  write_report(whole, tempfile()), scan_k(x),
  cluster_mixture(x, 3), cluster_subspace(x, 3), cluster_cadd(x, 3),
  predict(tree, x), cocluster(x, 2), reduce_signal(x), reduce_mcr(x, dims = 2),
  reduce_random(x, 2), reduce_wavelet(x, 2), reduce_mds(x), reduce_som(x),
  score_ari(cluster, tree), score_nmi(cluster, tree)
)

with_frame <- function(shape) {
  data <- withr::with_seed(1, overlapping(shape[[1]], shape[[2]], 3))
  x <- as.data.frame(data$x)
  list(
    x = x, cluster = data$cluster, whole = dimclust(x, 3),
    tree = cluster_hierarchical(x, 3)
  )
}

time_call <- function(call, data) {
  result <- suppressMessages(time_tools(list(call = call), data, rounds = 3))
  format_seconds(result$call$seconds)
}

tables <- lapply(shapes, with_frame)
print_row("Call", vapply(shapes, format_shape, ""))
print_row("---", rep("--:", length(shapes)))
for (call in calls) {
  times <- vapply(tables, time_call, "", call = call)
  print_row(paste0("`", deparse(call), "`"), times)
}
