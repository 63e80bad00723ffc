# Usage: Rscript tools/check-install.R <tarball, or URL of a git repository>
# Installs outside the checkout, into a library that holds the Imports alone,
# and runs the two main calls there.

origin <- commandArgs(trailingOnly = TRUE)
from_git <- grepl("://", origin, fixed = TRUE)
if (!from_git) origin <- normalizePath(origin)

installed <- installed.packages()
installed <- installed[!duplicated(installed[, "Package"]), ]
imports <- c("cli", "generics", "ggplot2")
needed <- tools::package_dependencies(
  imports, installed, c("Depends", "Imports"),
  recursive = TRUE
)
needed <- setdiff(c(imports, unlist(needed)), dir(.Library))
library <- tempfile("library")
dir.create(library)
stopifnot(file.symlink(find.package(needed), library))

if (from_git) invisible(loadNamespace("remotes"))
setwd(tempdir())
# An empty site file keeps the machine's own libraries off the path.
Sys.setenv(
  R_LIBS = library, R_LIBS_USER = library, R_LIBS_SITE = library,
  R_ENVIRON = nullfile()
)
if (from_git) {
  remotes::install_git(origin, lib = library, dependencies = FALSE)
} else {
  install.packages(origin, library, repos = NULL, type = "source")
}

use <- quote({
  stopifnot(!requireNamespace("testthat", quietly = TRUE))
  library(dimclust)
  print(dimclust(paper_data("wine")))
  ggplot2::ggsave("figure.pdf", paper_figure(6), width = 7, height = 4)
})
writeLines(deparse(use), "use.R")
quit(status = system2(file.path(R.home("bin"), "Rscript"), "use.R"))
