#' @keywords internal
#' @useDynLib dimclust, .registration = TRUE, .fixes = "C_"
#' @importFrom stats predict
"_PACKAGE"

# Imported by name, ggplot2's pronoun would load ggplot2 along with dimclust.
utils::globalVariables(".data")

.onLoad <- function(libname, pkgname) {
  if (nzchar(Sys.getenv("_R_CHECK_LIMIT_CORES_"))) {
    dimclust_threads(min(dimclust_threads(), 2L))
  }
  kernel <- Sys.getenv("DIMCLUST_KERNEL")
  if (nzchar(kernel)) use_kernel(kernel)
  when_loaded("tidyclust", register_tidyclust_engine)
}

.onUnload <- function(libpath) {
  library.dynam.unload("dimclust", libpath)
}
