# Usage: Rscript bench/growth.R [pattern of the tables]
# Times `dimclust()` and what follows it, on each kind of table at one and at
# ten times the size. It has no peers; it looks for times that grow too fast.

library(dimclust)
source("bench/timing.R")
source("bench/tables.R")
source("bench/case-kinds.R")

tables <- alist(
  small = mostly_noise(150 * size, 10),
  long = overlapping(1e4 * size, 200, 10),
  wide = mostly_noise(500, 5000 * size),
  mixed = mixed_frame(1e4 * size, 30),
  sparse = cell_counts(2000 * size, 1e4)
)

calls <- alist(
  dimclust(x), dimclust(x, k), predict(fit, x), summary(fit), scan_k(x)
)

time_call <- function(call, data) {
  # `scan_k()` takes numbers only, and would make a sparse table dense.
  if (call[[1]] == "scan_k" && !is.matrix(data$x)) {
    return("")
  }
  format_seconds(suppressMessages(time_r(call, data))$seconds)
}

print_row("Table", paste0("`", vapply(calls, deparse, ""), "`"))
print_row("---", rep("--:", length(calls)))
pattern <- c(commandArgs(trailingOnly = TRUE), "")[[1]]
for (name in grep(pattern, names(tables), value = TRUE)) {
  for (size in c(1, 10)) {
    data <- withr::with_seed(1, eval(tables[[name]]))
    data$fit <- suppressMessages(dimclust(data$x, data$k))
    times <- vapply(calls, time_call, "", data)
    print_row(paste0(name, ", ", format_shape(dim(data$x))), times)
  }
}
