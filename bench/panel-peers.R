# The usual recipes. Each takes a table and `k`, and gives a label for each row.

varying <- function(x) x[, apply(x, 2, sd) > 0, drop = FALSE]
z_scores <- function(x) scale(varying(x))
min_max <- function(x) scale_minmax(varying(x))

base_kmeans <- function(x, k) {
  suppressWarnings(kmeans(x, k, iter.max = 100, nstart = 10))$cluster
}

base_ward <- function(x, k) cutree(hclust(dist(x), "ward.D2"), k)

# Its bound is tuned on a short grid and at most 1,000 rows, for time.
sparse_kmeans <- function(x, k) {
  x <- z_scores(x)
  bound <- sparcl::KMeansSparseCluster.permute(
    head(x, 1000), k,
    nperms = 2, wbounds = seq(1.2, 0.9 * sqrt(ncol(x)), length.out = 4),
    silent = TRUE
  )$bestw
  sparcl::KMeansSparseCluster(x, k, bound, nstart = 10, silent = TRUE)[[1]]$Cs
}

# Past 50 columns it tries only the covariance models that fit in minutes.
best_mclust <- function(x, k) {
  models <- if (ncol(x) > 50) {
    c(
      "EII", "VII", "EEI", "VEI", "EVI", "VVI",
      if (nrow(x) > ncol(x)) c("EEE", "VVV")
    )
  }
  withr::local_package("mclust")
  mclust::Mclust(z_scores(x), k, models, verbose = FALSE)$classification
}

peers <- list(
  "k-means, z" = function(x, k) base_kmeans(z_scores(x), k),
  "k-means, min-max" = function(x, k) base_kmeans(min_max(x), k),
  "Ward, z" = function(x, k) base_ward(z_scores(x), k),
  "Ward, min-max" = function(x, k) base_ward(min_max(x), k),
  "PCA, k-means" = function(x, k) base_kmeans(reduce_pca(min_max(x))$x, k),
  "MCR, k-means" = function(x, k) base_kmeans(reduce_mcr(min_max(x))$x, k),
  mclust = best_mclust,
  sparcl = sparse_kmeans,
  HDclassif = function(x, k) HDclassif::hddc(z_scores(x), k, show = FALSE)$class
)

for (package in c("sparcl", "HDclassif")) {
  if (!requireNamespace(package, quietly = TRUE)) {
    cat("Left out, because it is not installed:", package, "\n")
    peers[[package]] <- NULL
  }
}
