quiet_fit <- function(...) {
  suppressMessages(dimclust(...), classes = "dimclust_message")
}

# `k` clusters in 5 columns, no two centres nearer than 8, and 30 noise columns.
clusters_in_noise <- function(k, seed) {
  withr::local_seed(seed)
  centers <- matrix(rnorm(k * 5), k)
  class <- rep(seq_len(k), each = 40)
  x <- centers[class, ] * 8 / min(dist(centers)) + rnorm(5 * length(class))
  list(
    x = cbind(x, matrix(rnorm(30 * length(class)), ncol = 30)), class = class
  )
}

two_moons <- function(each = 300, seed = 1) {
  withr::local_seed(seed)
  angle <- runif(2 * each, 0, pi)
  class <- rep(1:2, each = each)
  x <- cbind(cos(angle), sin(angle)) * c(1, -1)[class]
  x[class == 2, ] <- t(t(x[class == 2, ]) + c(1, 0.5))
  list(x = x + rnorm(4 * each, sd = 0.05), class = class)
}

# One fit of each class, on a table that needs no random numbers.
example_rows <- function() {
  iris[seq(1, 150, by = 3), 1:4]
}

example_fits <- function() {
  withr::local_seed(1)
  x <- example_rows()
  high <- as.data.frame(outer(rep(1:2, 25), c(1, 1, 2, 2), "==") + 0)
  fits <- list(
    dimclust = dimclust(x), kmeans = cluster_kmeans(x, 3, weights = 4:1),
    hierarchical = cluster_hierarchical(x, 3, metric = "cosine"),
    cadd = cluster_cadd(x), mixture = cluster_mixture(x, 3),
    subspace = cluster_subspace(x, 3), block = cocluster(x, 3, 2),
    spectral = cocluster(x, 2, method = "spectral"),
    contingency = cocluster(round(10 * x), 2, method = "contingency"),
    pingpong = cocluster(high, 2, method = "pingpong"),
    mcr = reduce_mcr(x, dims = 2), signal = reduce_signal(x),
    random = reduce_random(x, 2), pca = reduce_pca(x, 2), mds = reduce_mds(x),
    som = if (requireNamespace("kohonen", quietly = TRUE)) reduce_som(x),
    wavelet = if (requireNamespace("waveslim", quietly = TRUE)) {
      reduce_wavelet(x, 2)
    }
  )
  fits <- Filter(Negate(is.null), fits)
  Map(function(fit, name) {
    list(
      fit = fit,
      rows = switch(name, pingpong = high, contingency = round(10 * x), x)
    )
  }, fits, names(fits))
}

# Centres `gap` standard deviations out, each along its own columns.
corner_blobs <- function(class, gap, columns = max(class)) {
  corners <- diag(max(class))[class, rep_len(seq_len(max(class)), columns)]
  gap * corners + rnorm(length(class) * columns)
}

# Each class has its own columns at three times the usual rate.
counts_of <- function(class, columns = 300, depth = 0.6) {
  rates <- matrix(rlnorm(columns, -0.5, 1.5), max(class), columns, byrow = TRUE)
  own <- (col(rates) - 1) %/% 30 + 1 == row(rates)
  means <- rlnorm(length(class), 0, depth) * (rates * (1 + 2 * own))[class, ]
  matrix(rpois(length(means), means), length(class))
}

# `make()` gives a table `x` and its `class`, every one of which must be found.
expect_finds <- function(make, seeds = 1:3, ...) {
  for (seed in seeds) {
    data <- withr::with_seed(seed, make())
    fit <- quiet_fit(data$x, ...)
    testthat::expect_identical(fit$k, length(unique(data$class)))
    found <- apply(table(data$class, fit$cluster), 1, which.max)
    testthat::expect_identical(anyDuplicated(found), 0L)
    testthat::expect_gt(score_ari(data$class, fit), 0.9)
  }
  invisible(fit)
}

printed <- function(x) {
  gsub(" +", " ", paste(utils::capture.output(print(x)), collapse = " "))
}

batched <- function(seed = 1) {
  withr::local_seed(seed)
  class <- rep(1:3, 100)
  batch <- rep(c("a", "b"), each = 150)
  x <- corner_blobs(class, 6, 6) + 12 * (batch == "b")
  list(x = data.frame(x, batch), class = class)
}

# Two wide, flat clusters, with a narrow gap that no one column shows.
flat_layers <- function() {
  class <- rep(1:2, 300)
  layers <- cbind(rnorm(600, class, 0.1), matrix(rnorm(1800, sd = 2), 600))
  list(x = layers %*% t(cbind(0.5, stats::contr.poly(4))), class = class)
}
