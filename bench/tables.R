# Tables with planted clusters, for timing `dimclust()` as a whole. Each is a
# list of `x`, the true `cluster`, and `k`.

# The clusters differ in one column of fifty, or in ten columns.
mostly_noise <- function(rows, cols, k = 5) {
  cluster <- sample(k, rows, replace = TRUE)
  x <- rnorm(rows * cols)
  dim(x) <- c(rows, cols)
  telling <- sample(cols, min(cols, max(10, cols / 50)))
  spread <- max(0.5, 5 / sqrt(length(telling)))
  for (j in telling) x[, j] <- x[, j] + rnorm(k, sd = spread)[cluster]
  list(x = x, cluster = cluster, k = k)
}

# Cells by genes, with 7.3% of the counts above zero. Depths and genes' means
# are log-normal, and each type of cell changes one gene in twenty.
cell_counts <- function(rows, cols, k = 10) {
  cluster <- sample(k, rows, replace = TRUE, prob = seq_len(k) + 2)
  depth <- rlnorm(rows, sdlog = 0.4)
  genes <- lapply(rlnorm(cols, -3.75, 1.7), function(level) {
    change <- exp(rnorm(k) * (runif(k) < 0.05))
    counts <- rpois(rows, level * depth * change[cluster])
    seen <- which(counts > 0)
    list(rows = seen - 1L, counts = counts[seen])
  })
  part <- function(name) lapply(genes, `[[`, name)
  loadNamespace("Matrix")
  x <- methods::new(
    "dgCMatrix",
    i = unlist(part("rows")), p = c(0L, cumsum(lengths(part("rows")))),
    x = as.double(unlist(part("counts"))), Dim = as.integer(c(rows, cols))
  )
  list(x = x, cluster = cluster, k = k)
}

# A third each of numbers, flags and categories, with 2% of the cells missing.
mixed_frame <- function(rows, cols, k = 4) {
  cluster <- sample(k, rows, replace = TRUE)
  columns <- lapply(seq_len(cols), function(j) {
    values <- rnorm(k, sd = 1.5)[cluster] + rnorm(rows)
    values[runif(rows) < 0.02] <- NA
    switch(j %% 3 + 1,
      values,
      values > median(values, na.rm = TRUE),
      cut(values, 4, letters[1:4])
    )
  })
  names(columns) <- paste0("column", seq_len(cols))
  list(x = as.data.frame(columns), cluster = cluster, k = k)
}
