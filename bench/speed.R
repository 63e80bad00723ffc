# Usage: bench/run.sh [pattern of the cases] [pattern of the peers]
# Prints a Markdown row for each case. A ratio above 1 means dimclust is faster.

library(dimclust)
source("bench/timing.R")
source("bench/tables.R")
source("bench/case-kinds.R")
source("bench/index-cases.R")
source("bench/cases.R")

format_memory <- function(bytes) sprintf("%.0f MB", max(bytes, 0) / 1e6)

describe_peer <- function(name, results, agree) {
  ratio <- results[[name]]$seconds / results$dimclust$seconds
  remark <- agree(results$dimclust$answer, results[[name]]$answer)
  paste0(
    name, " **", format(signif(ratio, 2), big.mark = ","), "x**",
    if (length(remark) > 0) paste0(" (", remark, ")")
  )
}

run_case <- function(case, python) {
  data <- withr::with_seed(1, eval(case$data))
  if (any(vapply(case$tools, is.character, TRUE))) send_data(python, data)
  results <- time_tools(case$tools, data, python)
  peers <- names(sort(vapply(results[-1], `[[`, 0, "seconds")))
  described <- vapply(peers, describe_peer, "", results, case$agree)
  cells <- c(
    case$name, format_seconds(results$dimclust$seconds),
    format_memory(results$dimclust$bytes), described[[1]],
    format_memory(results[[peers[[1]]]]$bytes), toString(described[-1])
  )
  print_row(cells)
  !any(grepl(disagreement, described, fixed = TRUE))
}

python <- start_python(dimclust_threads())
cpu <- grep("model name", readLines("/proc/cpuinfo"), value = TRUE)[[1]]
cat(
  sub(".*: ", "", cpu), ", ", dimclust_threads(), " threads, the ",
  asNamespace("dimclust")$kernel_in_use(), " kernel\n",
  R.version.string, " with ", extSoftVersion()[["BLAS"]], "\n",
  read_reply(python), "\n\n",
  "| Call | Time | Memory | Fastest peer | Its memory | Other peers |\n",
  "|---|--:|--:|---|--:|---|\n",
  sep = ""
)
patterns <- c(commandArgs(trailingOnly = TRUE), "", "")
chosen <- Filter(function(case) grepl(patterns[[1]], case$name), cases)
chosen <- lapply(chosen, function(case) {
  case$tools <- case$tools[c(TRUE, grepl(patterns[[2]], names(case$tools)[-1]))]
  case
})
agreed <- vapply(chosen, run_case, TRUE, python)
if (!all(agreed)) stop("Some answers differ.")
