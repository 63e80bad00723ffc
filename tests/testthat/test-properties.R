# Seeded random tables of awkward shapes. Odd seeds have ties and duplicates.
awkward_table <- function(seed) {
  withr::local_seed(seed)
  rows <- sample(c(6:30, 47:50, 95:98, 191:194), 1)
  x <- matrix(rnorm(rows * sample(c(1:9, 17, 40), 1)), rows)
  if (seed %% 2 == 1) x <- round(2 * x[c(1:5, sample(rows, replace = TRUE)), ])
  as.matrix(x)
}

for_tables <- function(seeds, check) {
  for (seed in seeds) withr::with_seed(seed, check(awkward_table(seed)))
}

tied <- seq(1, 39, by = 2)
untied <- seq(2, 40, by = 2)

test_each_kernel("distances and their scan agree with dist()", {
  for_tables(c(tied, untied), function(x) {
    expect_equal(c(pairwise_dist(x)), c(dist(x)))
    expect_equal(scan_distances(x, ncol(x))$mean, mean(dist(x)))
  })
})

test_that("trees are those of hclust(), or with ties are valid", {
  for (linkage in names(linkages)) {
    for_tables(untied, function(x) {
      fit <- cluster_hierarchical(x, linkage = linkage)
      expected <- hclust(dist(x), linkages[[linkage]])
      expect_equal(unclass(fit)[1:3], unclass(expected)[1:3], tolerance = 1e-10)
    })
    for_tables(tied[1:8], function(x) {
      input <- if (runif(1) < 0.5) x else dist(x)
      fit <- cluster_hierarchical(input, linkage = linkage)
      expect_valid_tree(fit, dist(x), linkage)
    })
  }
})

test_each_kernel("k-means ends where kmeans() has nothing left to do", {
  for_tables(c(tied, untied), function(x) {
    k <- sample(2:min(8, nrow(unique(x)), nrow(x) - 1), 1)
    fit <- cluster_kmeans(x, k, restarts = 2)
    again <- suppressWarnings(kmeans(x, fit$centers))
    expect_equal(again$tot.withinss, fit$tot.withinss)
    expect_equal(again$totss, fit$totss)
    expect_identical(predict(fit, x), fit$cluster)
  })
})

test_that("PCA and MCR agree with prcomp() and lm()", {
  for_tables(c(tied, untied), function(x) {
    expect_equal(reduce_pca(x, 1)$sdev[[1]], prcomp(x)$sdev[[1]])
    if (ncol(x) == 1 || ncol(x) >= nrow(x)) {
      return()
    }
    residuals <- resid(lm(x[, 1] ~ x[, -1]))
    expect_equal(mcr_weights(x)$rho[[1]]^2, 1 - var(residuals) / var(x[, 1]))
  })
})

test_that("scores agree with clue, mclust and cluster", {
  for (package in c("clue", "mclust", "cluster")) skip_if_not_installed(package)
  for_tables(1:100, function(x) {
    labels <- function() c(1:2, sample(sample(2:12, 1), nrow(x) - 3, TRUE), 1L)
    a <- labels()
    b <- labels()
    expect_equal(score_accuracy(a, b), assignment_accuracy(a, b))
    expect_equal(score_ari(a, b), mclust::adjustedRandIndex(a, b))
    expect_equal(score_silhouette(x, a), peer_silhouette(a, dist(x)))
  })
})

test_that("CADD agrees with its definition", {
  for_tables(untied, function(x) {
    x <- x[c(seq_len(nrow(x)), sample(nrow(x), 5)), , drop = FALSE]
    expect_reference_cadd(cluster_cadd(x, coef = runif(1, 0.05, 0.6)), x)
  })
})

test_that("the order of rows and of columns does not matter", {
  for_tables(untied, function(x) {
    rows <- sample(nrow(x))
    cols <- sample(ncol(x))
    y <- x[rows, cols, drop = FALSE]
    lloyd <- function(x, start) {
      cluster_kmeans(x, centers = x[start, , drop = FALSE], refine = FALSE)
    }
    expect_identical(
      lloyd(y, match(1:3, rows))$cluster, lloyd(x, 1:3)$cluster[rows]
    )
    expect_equal(cluster_hierarchical(y)$height, cluster_hierarchical(x)$height)
    expect_identical(cluster_cadd(y)$cluster, cluster_cadd(x)$cluster[rows])
    expect_equal(mcr_weights(y)$rho, mcr_weights(x)$rho[cols])
    expect_equal(reduce_pca(y, 1)$x[, 1], reduce_pca(x, 1)$x[rows, 1])
    expect_equal(scan_distances(y, ncol(x)), scan_distances(x, ncol(x)))
  })
})
