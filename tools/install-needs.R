# Usage: Rscript tools/install-needs.R <library> <group>...
# Root on Debian gets built packages. Everything else comes from CRAN.

declared <- function(field) {
  entries <- strsplit(read.dcf("DESCRIPTION", field), ",")[[1]]
  trimws(sub("[(].*", "", entries))
}

# These would replace half of Debian's packages, so they get an R of their own.
tidymodels <- c("dials", "modelenv", "parsnip", "rsample", "tidyclust", "tune")

groups <- list(
  imports = list(),
  run = list(required = c("knitr", "markdown")),
  test = list(
    required = c("testthat", "withr"),
    optional = setdiff(declared("Suggests"), tidymodels)
  ),
  testthat = list(required = c("testthat", "withr")),
  tidymodels = list(required = tidymodels),
  conda = list(programs = c(micromamba = "micromamba")),
  check = list(
    required = "remotes",
    programs = c(
      pandoc = "pandoc", qpdf = "qpdf", checkbashisms = "devscripts"
    )
  ),
  lint = list(
    required = "lintr",
    programs = c("clang-format" = "clang-format", cppcheck = "cppcheck")
  ),
  portability = list(programs = c(
    clang = "clang libomp-dev",
    "aarch64-linux-gnu-gcc" = "gcc-aarch64-linux-gnu libc6-dev-arm64-cross",
    "qemu-aarch64-static" = "qemu-user-static",
    "x86_64-w64-mingw32-gcc" = "gcc-mingw-w64-x86-64-win32"
  )),
  compilers = list(programs = c("clang-19" = "clang-19", wine = "wine wine64")),
  bench = list(required = c(
    "callr", "clue", "cluster", "dbscan", "fastcluster", "RSpectra", "withr",
    "irlba", "kohonen", "quitefastmst", "waveslim", "wskm"
  )),
  panel = list(required = c(
    "dbscan", "igraph", "kernlab", "MASS", "mclust", "mlbench", "pgmm", "sda",
    "spls", "withr"
  )),
  docs = list(required = c("roxygen2", "pkgload", "pkgbuild"))
)

absent <- function(packages) {
  Filter(function(name) !nzchar(system.file(package = name)), packages)
}

can_use_apt <- function() {
  Sys.info()[["effective_user"]] == "root" && nzchar(Sys.which("apt-get"))
}

apt_install <- function(names) {
  Sys.setenv(DEBIAN_FRONTEND = "noninteractive")
  system2("apt-get", c("update", "-qq"))
  offered <- system2("apt-cache", "pkgnames", stdout = TRUE)
  options <- c("install", "-y", "-qq", "--no-install-recommends")
  system2("apt-get", c(options, intersect(names, offered)), stdout = FALSE)
}

cran_install <- function(packages, library) {
  # Otherwise fs, which testthat needs, asks for a library that only root can
  # add.
  Sys.setenv(USE_BUNDLED_LIBUV = "1")
  repos <- getOption("repos")
  repos[repos == "@CRAN@"] <- "https://cloud.r-project.org"
  install.packages(packages, library, repos, Ncpus = parallel::detectCores())
}

arguments <- commandArgs(trailingOnly = TRUE)
library <- arguments[[1]]
dir.create(library, showWarnings = FALSE, recursive = TRUE)
.libPaths(c(library, .libPaths()))

chosen <- unname(groups[arguments[-1]])
needs <- function(kind) unlist(lapply(chosen, `[[`, kind))
required <- c(declared("Imports"), needs("required"))
packages <- union(required, needs("optional"))
programs <- needs("programs")
lacking_programs <- function() programs[!nzchar(Sys.which(names(programs)))]

from_debian <- c(
  if (R.home() == "/usr/lib/R") {
    outer(c("r-cran-", "r-bioc-"), tolower(absent(packages)), paste0)
  },
  unlist(strsplit(as.character(lacking_programs()), " "))
)
if (length(from_debian) > 0 && can_use_apt()) apt_install(from_debian)
if (length(absent(packages)) > 0) cran_install(absent(packages), library)

lacking <- c(absent(required), names(lacking_programs()))
if (length(lacking) > 0) stop("Could not install ", toString(lacking), ".")
if (length(absent(packages)) > 0) {
  message("Going on without ", toString(absent(packages)), ".")
}
