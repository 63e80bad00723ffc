paper_sets <- c(
  iris = "Iris", wine = "Wine", wdbc = "WDBC", spectf = "SPECTF",
  libras = "Libras"
)

#' The paper's five data sets
#'
#' Loads one of the labelled data sets on which Hao, Gao and Meng (2012) studied
#' how the number of columns affects clustering. See `vignette("paper")`.
#'
#' | Name | Rows | Columns | Classes | Credit |
#' |---|---|---|---|---|
#' | `"iris"` | 150 | 4 | 3 | Fisher (1936), measured by Anderson (1935) |
#' | `"wine"` | 178 | 13 | 3 | Aeberhard and Forina (1992) |
#' | `"wdbc"` | 569 | 30 | 2 | Wolberg, Mangasarian and Street (1993) |
#' | `"spectf"` | 267 | 44 | 2 | Cios, Kurgan and Goodenday (2001) |
#' | `"libras"` | 360 | 90 | 15 | Dias, Peres and Bíscaro (2009) |
#'
#' @param name The name of a data set.
#' @return A data frame: the numeric columns, unscaled, then the factor `class`.
#' @source The UCI Machine Learning Repository, under the Creative Commons
#'   Attribution 4.0 licence. The classes are the original authors'.
#'   `system.file("extdata", "README.md", package = "dimclust")` has the DOIs.
#' @family paper
#' @export
#' @examples
#' str(paper_data("wine"))
paper_data <- function(name) {
  check_choice(name, names(paper_sets), "name")
  file <- system.file("extdata", paste0(name, ".csv"), package = "dimclust")
  data <- utils::read.csv(file)
  data$class <- factor(data$class)
  data
}
