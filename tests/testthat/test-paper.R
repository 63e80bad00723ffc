accuracy_of <- function(results, clusterer, reducer = results$reducer) {
  results$accuracy[results$clusterer == clusterer & results$reducer == reducer]
}

expect_rounds_to <- function(actual, expected) {
  testthat::expect_equal(round(actual, 4), expected)
}

# On Libras, k-means moves by about 0.02 either way with the seed, so the median
# of several seeds is compared with reference values given to two places.
expect_libras_kmeans <- function(x, expected) {
  accuracies <- vapply(1:9, function(seed) {
    fit <- withr::with_seed(seed, cluster_kmeans(x, 15, restarts = 50))
    score_accuracy(paper_data("libras")$class, fit)
  }, 0)
  testthat::expect_lte(abs(median(accuracies) - expected), 0.025)
}

test_that("the data sets are those of Table 1", {
  table_1 <- t(vapply(names(paper_sets), function(name) {
    data <- paper_data(name)
    largest <- round(max(table(data$class)) / nrow(data), 3)
    c(nrow(data), ncol(data) - 1, nlevels(data$class), largest)
  }, numeric(4)))
  expect_equal(table_1, rbind(
    iris = c(150, 4, 3, 0.333), wine = c(178, 13, 3, 0.399),
    wdbc = c(569, 30, 2, 0.627), spectf = c(267, 44, 2, 0.794),
    libras = c(360, 90, 15, 0.067)
  ))
})

test_each_kernel("the paper's thresholds keep the reference counts", {
  counts <- function(name, thresholds) {
    x <- paper_features(name)
    vapply(thresholds, function(least) ncol(reduce_mcr(x, least)$x), 0)
  }
  expect_equal(counts("wdbc", c(0.036, 0.034, 0.033)), c(3, 5, 15))
  expect_equal(counts("spectf", c(0.024, 0.023, 0.022)), c(5, 18, 28))
  expect_equal(counts("libras", c(0.011113, 0.011111, 0.01111)), c(10, 38, 47))
  expect_identical(ncol(reduce_mcr(paper_features("libras"))$x), 34L)
  expect_identical(ncol(reduce_pca(paper_features("wine"))$x), 3L)
  expect_identical(ncol(reduce_pca(paper_features("libras"))$x), 10L)
})

test_that("WDBC's six heaviest columns are the reference ones", {
  weights <- mcr_weights(paper_features("wdbc"))
  heaviest <- weights[order(-weights$weight)[1:6], ]
  expect_identical(heaviest$feature, c(
    "smoothness_se", "texture_se", "symmetry_mean", "symmetry_se",
    "smoothness_mean", "symmetry_worst"
  ))
  expect_equal(heaviest$weight[[6]], 0.033950847, tolerance = 2e-8)
})

test_each_kernel("Figures 1 and 2 have the reference distances", {
  dims <- c(1, 10, 45, 90)
  expect_equal(
    paper_results(1)$max[dims],
    c(1, 2.40451657732, 4.49244010718, 5.70489120187),
    tolerance = 1e-11
  )
  scan <- paper_results(2)
  expect_equal(
    scan$mean[dims],
    c(0.268385515244, 0.975637030027, 2.01469860981, 2.83846526654),
    tolerance = 1e-11
  )
  expect_equal(round((scan$sd / scan$mean)[c(1, 90)], 2), c(0.74, 0.27))
})

test_that("Figures 3 to 5 have the reference accuracies", {
  sets <- paper_results(3)
  expect_rounds_to(
    accuracy_of(sets, "kmeans")[1:4], c(0.8867, 0.9551, 0.9279, 0.6255)
  )
  expect_rounds_to(
    accuracy_of(sets, "hierarchical"), c(0.8867, 0.9775, 0.8682, 0.6142, 0.4472)
  )
  expect_rounds_to(paper_results(4)$accuracy, c(0.9551, 0.9775, 0.9494, 0.9157))
  expect_rounds_to(accuracy_of(paper_results(5), "hierarchical", "pca"), 0.4278)
})

test_that("Figures 6 to 8 have the reference accuracies", {
  skip_on_cran()
  results <- lapply(6:8, paper_results)
  chosen <- function(figure, clusterer) {
    accuracy_of(results[[figure - 5]], clusterer, "mcr")
  }
  expect_rounds_to(chosen(6, "kmeans"), c(0.6204, 0.6696, 0.7188, 0.9279))
  expect_rounds_to(chosen(6, "hierarchical"), c(0.6362, 0.5870, 0.7065, 0.8682))
  expect_rounds_to(chosen(7, "kmeans"), c(0.5918, 0.6517, 0.6292, 0.6255))
  expect_rounds_to(chosen(7, "hierarchical"), c(0.6442, 0.6217, 0.6667, 0.6142))
  expect_rounds_to(chosen(8, "hierarchical"), c(0.4056, 0.4000, 0.4250, 0.4472))

  # These are medians of other random draws than the reference's.
  random <- unlist(lapply(results, accuracy_of, "kmeans", "random"))
  reference <- c(0.86, 0.90, 0.92, 0.62, 0.65, 0.62, 0.41, 0.46, 0.46)
  expect_lte(max(abs(random - reference)), 0.03)
  for (figure in results) expect_draws(ggplot2::autoplot(figure))
})

test_that("k-means on Libras is within the reference's spread", {
  skip_on_cran()
  x <- paper_features("libras")
  expect_libras_kmeans(reduce_pca(x)$x, 0.46)
  reference <- c("10" = 0.41, "34" = 0.43, "47" = 0.42, "90" = 0.45)
  for (dims in names(reference)) {
    kept <- reduce_mcr(x, dims = as.integer(dims))$x
    expect_libras_kmeans(kept, reference[[dims]])
  }
})

test_that("MCR weights help Ward on WDBC and hurt it on Wine", {
  weighted <- function(name, k) {
    x <- paper_features(name)
    fit <- cluster_hierarchical(x, k, weights = mcr_weights(x))
    round(score_accuracy(paper_classes(name), fit), 3)
  }
  expect_equal(c(weighted("wdbc", 2), weighted("wine", 3)), c(0.916, 0.933))
})

test_that("the figures draw, the same each time", {
  for (n in 1:5) expect_draws(paper_figure(n))
  expect_identical(paper_results(5), paper_results(5))
  expect_error(paper_figure(9), "`n` must be a whole number from 1 to 8")
})
