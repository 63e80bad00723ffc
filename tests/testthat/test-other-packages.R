x <- scale(USArrests)[, ]

expect_plot_builds <- function(plot) {
  withr::local_pdf(NULL)
  # The warnings are ggplot2's, about how these packages call it.
  testthat::expect_s3_class(
    suppressWarnings(ggplot2::ggplotGrob(plot)), "gtable"
  )
}

test_that("tidiers give what broom gives for R's own fits", {
  skip_if_not_installed("broom")
  same <- function(ours, theirs) {
    expect_equal(ours[names(theirs)], as.data.frame(theirs), ignore_attr = TRUE)
  }
  fit <- cluster_kmeans(x, 3)
  plain <- structure(unclass(fit)[1:9], class = "kmeans")
  same(broom::tidy(fit), broom::tidy(plain))
  same(broom::glance(fit), broom::glance(plain))
  same(broom::augment(fit, USArrests), broom::augment(plain, USArrests)[-1])

  pca <- reduce_pca(x, 4)
  plain <- structure(pca, class = "prcomp")
  same(tidy(pca), broom::tidy(plain))
  same(tidy(pca, "loadings"), broom::tidy(plain, "loadings"))
  same(round(tidy(pca, "pcs"), 4), round(broom::tidy(plain, "pcs"), 4))
  same(augment(pca), broom::augment(plain)[-1])
})

test_that("factoextra draws our fits", {
  skip_if_not_installed("factoextra")
  withr::local_seed(1)
  withr::local_pdf(NULL)
  tree <- cluster_hierarchical(x, 4)
  plots <- suppressWarnings(list(
    factoextra::fviz_cluster(cluster_kmeans(x, 3), x),
    factoextra::fviz_cluster(tree),
    factoextra::fviz_cluster(dimclust(USArrests, 3)),
    factoextra::fviz_nbclust(x, cluster_kmeans),
    factoextra::fviz_nbclust(x, cluster_hierarchical, method = "wss"),
    factoextra::fviz_dend(tree, k = 4),
    factoextra::fviz_eig(reduce_pca(x, 2))
  ))
  for (plot in plots) expect_plot_builds(plot)
  expect_equal(
    factoextra::get_eig(reduce_pca(x, 2)), factoextra::get_eig(prcomp(x))
  )
})

test_that("cluster::silhouette() takes our labels, distances and fits", {
  skip_if_not_installed("cluster")
  fit <- cluster_hierarchical(x, 3)
  expected <- cluster::silhouette(fit$cluster, dist(x))[, ]
  expect_equal(cluster::silhouette(fit$cluster, pairwise_dist(x))[, ], expected)
  expect_equal(cluster::silhouette(fit)[, ], expected)
  expect_identical(nrow(cluster::silhouette(dimclust(x, 3))), 50L)
})

test_that("dendextend and heatmap() take our trees", {
  skip_if_not_installed("dendextend")
  tree <- cluster_hierarchical(x, 3)
  coloured <- dendextend::color_branches(tree, k = 3)
  expect_same_partition(dendextend::cutree(coloured, 3), tree$cluster)
  expect_equal(dendextend::cor_cophenetic(tree, hclust(dist(x), "ward.D2")), 1)

  withr::local_pdf(NULL)
  expect_identical(
    heatmap(x, distfun = pairwise_dist, hclustfun = cluster_hierarchical),
    heatmap(x, hclustfun = function(d) hclust(d, "ward.D2"))
  )
})

test_that("recipe steps keep what the reducers keep", {
  skip_if_not_installed("recipes")
  noisy <- add_noise(paper_features("wine"), 20)
  data <- data.frame(noisy, class = paper_classes("wine"))
  start <- recipes::recipe(class ~ ., data)
  steps <- list(
    step_mcr(start, recipes::all_numeric_predictors(), num_terms = 4),
    step_signal(start, recipes::all_numeric_predictors())
  )
  fits <- list(reduce_mcr(noisy, dims = 4), reduce_signal(noisy))
  for (i in 1:2) {
    expect_identical(tidy(steps[[i]], number = 1)$kept, NA)
    trained <- recipes::prep(steps[[i]])
    expect_named(
      recipes::bake(trained, data[1, ]), c(colnames(fits[[i]]$x), "class")
    )
    expect_identical(tidy(trained, number = 1)$kept, fits[[i]]$features$kept)
    shown <- c(capture.output(said <- capture_messages(print(trained))), said)
    expect_match(paste(shown, collapse = ""), "selection kept")
    expect_true("dimclust" %in% generics::required_pkgs(trained))
  }
  none <- recipes::prep(step_mcr(start, recipes::has_role("none")))
  expect_named(recipes::bake(none, NULL), names(data))
})

test_that("recipe steps can be tuned", {
  skip_if_not_installed("recipes")
  start <- recipes::recipe(class ~ ., paper_data("wine"))
  recipe <- step_mcr(
    start, recipes::all_numeric_predictors(), num_terms = quote(tune())
  )
  expect_identical(generics::tunable(recipe)$name, c("num_terms", "threshold"))
  expect_identical(generics::tune_args(recipe)$name, "num_terms")
  recipe$steps[[1]] <- update(recipe$steps[[1]], num_terms = 2)
  expect_length(recipes::bake(recipes::prep(recipe), NULL), 3)
})

test_that("tidyclust fits, predicts and tunes with our engine and steps", {
  skip_if_not_installed("tidyclust")
  withr::local_seed(1)
  data <- as.data.frame(x)
  spec <- function(k) {
    parsnip::set_engine(
      tidyclust::k_means(num_clusters = !!k), "dimclust", restarts = 30
    )
  }
  fit <- generics::fit(spec(4), ~., data)
  expect_s3_class(fit$fit, "dimclust_kmeans")
  expect_equal(
    tidyclust::sse_within_total_vec(fit), kmeans(x, 4, nstart = 50)$tot.withinss
  )
  expect_identical(
    predict(fit, data)$.pred_cluster,
    tidyclust::extract_cluster_assignment(fit)$.cluster
  )

  recipe <- step_mcr(
    recipes::recipe(~., data), recipes::all_predictors(),
    num_terms = quote(tune())
  )
  tuned <- tidyclust::tune_cluster(
    spec(quote(tune())), recipe, rsample::vfold_cv(data, 2),
    grid = expand.grid(num_clusters = 2:3, num_terms = 2:3),
    metrics = tidyclust::cluster_metric_set(tidyclust::sse_within_total)
  )
  expect_length(unique(tune::collect_metrics(tuned)$mean), 4)
})
