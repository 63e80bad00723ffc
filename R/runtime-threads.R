#' Get or set the number of threads
#'
#' dimclust starts with as many threads as OpenMP offers, so it honours
#' `OMP_NUM_THREADS` and `OMP_THREAD_LIMIT`. Small jobs and forked children,
#' such as those of [parallel::mclapply()], run on one thread, as does a build
#' without OpenMP. Results are identical at any thread count.
#'
#' @section Processor instructions:
#' The innermost loops come in three versions, called kernels: for processors
#' with AVX-512, with AVX2, and with neither. The fastest that yours supports is
#' chosen when dimclust loads. To choose another, set the environment variable
#' `DIMCLUST_KERNEL` to `"avx512"`, `"avx2"` or `"baseline"` before that. Their
#' arithmetic differs only in rounding.
#'
#' @param n The new number of threads, or `NULL` to leave it as it is.
#' @return The number of threads before the call; invisibly if `n` is given.
#' @export
#' @examples
#' before <- dimclust_threads(1)
#' dimclust_threads()
#' dimclust_threads(before)
dimclust_threads <- function(n = NULL) {
  if (is.null(n)) {
    return(.Call(C_threads, NULL))
  }
  invisible(.Call(C_threads, check_count(n, "n", most = 1024)))
}

# C notices a fork after loading; this is for loading after a fork, when another
# package may have left OpenMP's pool behind.
is_forked_child <- function() {
  is_child <- if (isNamespaceLoaded("parallel")) asNamespace("parallel")$isChild
  is.function(is_child) && is_child()
}

supported_kernels <- function() {
  names(.Call(C_kernels, NULL))
}

kernel_in_use <- function() {
  names(which(.Call(C_kernels, NULL)))
}

# Returns the kernel that was in use.
use_kernel <- function(name) {
  check_choice(name, supported_kernels(), "DIMCLUST_KERNEL")
  before <- kernel_in_use()
  .Call(C_kernels, name)
  invisible(before)
}
