# Shared by the vignettes.
library(dimclust)
library(ggplot2)

knitr::opts_chunk$set(
  collapse = TRUE, comment = "#>", fig.width = 7, fig.height = 3.8, dpi = 110,
  out.width = "100%", fig.cap = "", error = FALSE
)
set.seed(1)

colours <- c("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#000000")

paper_names <- c(
  Iris = "iris", Wine = "wine", WDBC = "wdbc", SPECTF = "spectf",
  Libras = "libras"
)

sets <- lapply(paper_names, function(name) {
  data <- paper_data(name)
  list(
    x = scale_minmax(data[names(data) != "class"]),
    class = data$class, k = nlevels(data$class)
  )
})

# A shuffled copy of a column has its distribution, but none of its structure.
add_noise <- function(x, count) {
  if (count == 0) {
    return(x)
  }
  noise <- apply(x[, rep_len(seq_len(ncol(x)), count)], 2, sample)
  colnames(noise) <- paste0("noise", seq_len(count))
  cbind(x, noise)
}
