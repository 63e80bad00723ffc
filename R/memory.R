# Refuses, before any work, a job that needs more doubles than will fit.
check_memory <- function(doubles, job, way_out) {
  needed <- 8 * doubles
  limit <- getOption("dimclust.max_memory")
  if (is.null(limit) && needed < 2^26) {
    return(invisible())
  }
  if (is.null(limit)) {
    refuse_above(needed, machine_memory(), job, "this machine has", way_out)
  } else {
    if (!identical(limit, Inf)) check_number(limit, "dimclust.max_memory", 0)
    holder <- "the option `dimclust.max_memory` allows"
    refuse_above(needed, limit, job, holder, way_out)
  }
}

refuse_above <- function(needed, limit, job, holder, way_out) {
  if (needed > limit) {
    abort(c(
      "{job} needs {format_bytes(needed)}, and {holder} {format_bytes(limit)}.",
      i = way_out
    ), "memory")
  }
}

# A container's limit counts too: passing it kills the process outright.
machine_memory <- function() {
  files <- c(
    "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"
  )
  limits <- unlist(lapply(files[file.access(files, 4) == 0], readLines))
  min(.Call(C_machine_memory), as.double(limits[limits != "max"]))
}

format_bytes <- function(bytes) {
  size <- structure(bytes, class = "object_size")
  format(size, units = "auto", standard = "SI")
}
