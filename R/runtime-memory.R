#' Limits, errors and saved fits
#'
#' How much memory and time the functions need, which values they take, how to
#' catch their errors, and what a saved fit holds.
#'
#' @section Memory:
#' Most calls need a small multiple of the table's own size. With `n` rows and
#' `d` columns, these need more, and refuse before any work if it will not fit:
#'
#' | Call | Bytes |
#' |---|---|
#' | [pairwise_dist()], [reduce_mds()] | `4 n^2` |
#' | Complete, average or McQuitty linkage of a table | `4 n^2` |
#' | [reduce_mds()], or any linkage but single, of a `dist` | `8 n^2` in all |
#' | [mcr_weights()], [reduce_mcr()], [reduce_pca()] | `24 min(n, d)^2` |
#' | [dimclust()] | 2 to 3 times the table, with the table |
#' | A sparse `Matrix` that the call does not keep sparse | `8 n d` |
#' | [nearest_neighbours()], `m` for each row | `28 n m` |
#' | [reduce_som()] with `u` units | `32 u (u + d)` |
#'
#' If [dimclust()] keeps most columns of a table with only a few thousand rows,
#' it needs up to 7 times the table. It checks that as soon as it has selected
#' the columns.
#'
#' The limit is the least of the machine's memory, that of a Linux control group
#' (as set by Docker, Slurm or systemd), `ulimit -v` and [mem.maxVSize()]. Set
#' `options(dimclust.max_memory = bytes)` to use another; it then holds on each
#' worker of a [future::plan()] too. [mcr_weights()] and [reduce_pca()] can read
#' a table that is larger than memory in chunks of rows.
#'
#' @section Time:
#' Time grows with the square of the rows for [pairwise_dist()],
#' [scan_distances()], [score_silhouette()], [reduce_mds()],
#' [cluster_hierarchical()], [cluster_cadd()] and [nearest_neighbours()]. In a
#' few columns the last two take little more than linear time, as do Ward and
#' single linkage.
#'
#' [dimclust()] takes time in proportion to the rows and to the columns. That of
#' [score_accuracy()] can grow with the square of the number of classes.
#'
#' An interrupt or a time limit stops a call within a second and frees its
#' memory. The exception is a matrix factorisation, which cannot be stopped: in
#' [mcr_weights()] and [reduce_pca()] that takes seconds once `min(n, d)` passes
#' a few thousand. Calls that last over two seconds show progress in a console,
#' but not when knitted.
#'
#' @section Values:
#' Values must lie between -1e300 and 1e300. A column whose standard deviation
#' is below 1e-300 counts as constant, and distances do not see a difference
#' below 1e-270 of the largest value. Otherwise shifting or rescaling a table
#' moves results only by rounding, though squared outputs such as variances and
#' sums of squares may overflow or vanish.
#'
#' @section Errors:
#' Errors have the class `dimclust_error`, and one that gives the kind:
#' `dimclust_error_` followed by `argument`, `shape`, `column`, `text`,
#' `missing`, `infinite`, `huge`, `constant`, `distinct`, `threshold`, `metric`,
#' `negative`, `non-binary`, `memory`, `package`, `fit`, `altered`, `failure`
#' or `lapack`.
#' Warnings have the class `dimclust_warning`, and messages `dimclust_message`.
#'
#' @section Saved fits:
#' A fit saved with [saveRDS()] works in every later version, once dimclust is
#' loaded. A clustering holds the table that it was fitted to, so the file is as
#' large, and as private, as that table.
#'
#' @name dimclust_limits
#' @examples
#' before <- options(dimclust.max_memory = 1e6)
#' tryCatch(pairwise_dist(1:1000), dimclust_error_memory = conditionMessage)
#' options(before)
NULL

# Refuses, before any work, a job that needs more doubles than will fit.
check_memory <- function(doubles, job, way_out) {
  needed <- 8 * doubles
  limit <- getOption("dimclust.max_memory")
  if (is.null(limit) && needed < 2^26) {
    return(invisible())
  }
  limits <- if (is.null(limit)) memory_limits() else option_limit(limit)
  if (needed > min(limits)) {
    abort(c(
      "{job} needs {format_bytes(needed)}, and {names(which.min(limits))}
       {format_bytes(min(limits))}.",
      i = way_out
    ), "memory")
  }
}

option_limit <- function(limit) {
  if (!identical(limit, Inf)) check_number(limit, "dimclust.max_memory", 0)
  c("the option `dimclust.max_memory` allows" = unname(limit))
}

# In bytes, and named for the error message.
memory_limits <- function() {
  c(
    "this machine has" = .Call(C_machine_memory),
    "this job or container is allowed" = cgroup_limit(),
    "`mem.maxVSize()` allows" = mem.maxVSize() * 2^20
  )
}

format_bytes <- function(bytes) {
  size <- structure(bytes, class = "object_size")
  format(size, units = "auto", standard = "SI")
}
