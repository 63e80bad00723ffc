# Each kind of case, for any shape. A tool is an R call on the case's data, or
# the name of a call in peers.py. Each returns an answer for `agree` to compare.

disagreement <- "ANSWERS DIFFER"

within <- function(tolerance) {
  function(ours, theirs) {
    same <- all.equal(ours, theirs, tolerance, check.attributes = FALSE)
    if (!isTRUE(same)) disagreement
  }
}

# Random starts end in different places, so this reports and does not judge.
compare_loss <- function(ours, theirs) {
  sprintf("our loss %+.2g%%", 100 * round(ours / theirs - 1, 10) + 0)
}

# Another method for the same job: only the time compares.
not_comparable <- function(ours, theirs) NULL

overlapping <- function(rows, cols, k = 20) {
  centers <- matrix(rnorm(k * cols, sd = 5 / sqrt(2 * cols)), k)
  cluster <- sample(k, rows, replace = TRUE)
  x <- centers[cluster, , drop = FALSE] + rnorm(rows * cols)
  list(x = x, cluster = cluster, k = k, centers = x[sample(rows, k), ])
}

data_call <- function(maker, ...) as.call(c(as.name(maker), list(...)))

format_shape <- function(shape) {
  counts <- formatC(shape, format = "d", big.mark = ",")
  paste0(
    counts[[1]], " x ", counts[[2]],
    if (length(shape) > 2) paste0(", k = ", counts[[3]])
  )
}

case <- function(call, shape, tools, agree = within(1e-8),
                 data = as.call(c(quote(overlapping), as.list(shape)))) {
  name <- paste0(call, ", ", format_shape(shape))
  list(list(name = name, data = data, tools = tools, agree = agree))
}

scan_case <- function(...) {
  case("`scan_distances`", c(...), alist(
    dimclust = scan_distances(x)$mean,
    "loop over `dist`" = sapply(seq_len(ncol(x)), function(m) {
      distances <- dist(x[, seq_len(m)])
      c(mean(distances), max(distances))
    })[1, ],
    "blocked NumPy" = "scan"
  ))
}

dist_case <- function(...) {
  case("`pairwise_dist`", c(...), alist(
    dimclust = pairwise_dist(x)[seq_len(nrow(x) - 1)],
    "`dist`" = dist(x)[seq_len(nrow(x) - 1)],
    "scikit-learn" = "pairwise", SciPy = "pdist"
  ))
}

lloyd_case <- function(...) {
  case("Lloyd from given centres", c(...), agree = within(0), alist(
    dimclust = cluster_kmeans(x, centers = centers, refine = FALSE)$cluster,
    "`kmeans`" = kmeans(x, centers, 10000, algorithm = "Lloyd")$cluster,
    "scikit-learn" = "lloyd"
  ))
}

kmeans_case <- function(...) {
  case("`cluster_kmeans`, 10 starts", c(...), agree = compare_loss, alist(
    dimclust = cluster_kmeans(x, k)$tot.withinss,
    "`kmeans`" = suppressWarnings(kmeans(x, k, 100, 10))$tot.withinss,
    "scikit-learn" = "kmeans"
  ))
}

linkage_case <- function(linkage, ...) {
  shape <- c(...)
  method <- if (linkage == "ward") "ward.D2" else linkage
  python_name <- if (linkage == "mcquitty") "weighted" else linkage
  tools <- list(
    dimclust = bquote(cluster_hierarchical(x, linkage = .(linkage))$height),
    "R fastcluster" = bquote(fastcluster::hclust(dist(x), .(method))$height),
    "BLAS distances + fastcluster" = paste0("blas_linkage:", python_name)
  )
  if (shape[[2]] < 10) {
    lean <- linkage %in% c("ward", "single")
    direct <- if (lean) "vector_linkage" else "linkage"
    tools$fastcluster <- paste0(direct, ":", python_name)
  }
  if (shape[[1]] < 1000) {
    tools$"`hclust`" <- bquote(hclust(dist(x), .(method))$height)
  }
  case(paste0("Linkage, ", linkage), shape, tools, within(1e-6))
}

with_distances <- function(data) list(distances = dist(data$x))

dist_linkage_case <- function(linkage, ...) {
  tools <- list(
    dimclust = bquote(
      cluster_hierarchical(distances, linkage = .(linkage))$height
    ),
    "R fastcluster" = bquote(fastcluster::hclust(distances, .(linkage))$height),
    "`hclust`" = bquote(hclust(distances, .(linkage))$height)
  )
  data <- bquote(with_distances(overlapping(..(list(...)))), splice = TRUE)
  case(paste("Linkage from a `dist`,", linkage), c(...), tools, data = data)
}

# DBSCAN's radius gives the median row 10 neighbours.
with_radius <- function(data) {
  nearest <- dbscan::kNN(data$x, 10, query = data$x[1:100, ])
  c(data, eps = median(nearest$dist[, 10]))
}

cadd_case <- function(call, ours, ...) {
  tools <- list(
    dimclust = ours, "`dbscan`" = quote(dbscan::dbscan(x, eps)),
    "scikit-learn DBSCAN" = "dbscan"
  )
  data <- bquote(with_radius(overlapping(..(list(...)))), splice = TRUE)
  case(call, c(...), tools, not_comparable, data)
}

silhouette_case <- function(...) {
  case("`score_silhouette`", c(...), alist(
    dimclust = score_silhouette(x, cluster),
    cluster = mean(cluster::silhouette(cluster, dist(x))[, 3]),
    "scikit-learn" = "silhouette"
  ))
}

centered <- function(x) x - rep(colMeans(x), each = nrow(x))

mcr_case <- function(...) {
  case("`mcr_weights`", c(...), alist(
    dimclust = mcr_weights(x)$rho,
    "`solve(cor())`" = sqrt(1 - 1 / diag(solve(cor(x)))),
    "`crossprod` + `chol2inv`" = {
      products <- crossprod(x) - nrow(x) * tcrossprod(colMeans(x))
      sqrt(1 - 1 / (diag(chol2inv(chol(products))) * diag(products)))
    },
    NumPy = "mcr"
  ))
}

gram_pca <- function(x, dims) {
  x <- centered(x)
  tall <- nrow(x) >= ncol(x)
  eigen <- eigen(if (tall) crossprod(x) else tcrossprod(x), symmetric = TRUE)
  vectors <- eigen$vectors[, seq_len(dims)]
  other_side <- if (tall) x %*% vectors else crossprod(x, vectors)
  sqrt(colSums(other_side^2) / (nrow(x) - 1))
}

pca_case <- function(dims, ...) {
  tools <- alist(
    dimclust = reduce_pca(x, dims)$sdev[seq_len(dims)],
    "`prcomp`" = prcomp(x, rank. = dims)$sdev[seq_len(dims)],
    "`crossprod` + `eigen`" = gram_pca(x, dims),
    RSpectra = RSpectra::svds(x, dims, opts = list(center = TRUE))$d /
      sqrt(nrow(x) - 1),
    "scikit-learn" = "pca"
  )
  # On wide tables scikit-learn's default solver is approximate.
  agree <- function(ours, theirs) {
    error <- max(abs(theirs / ours - 1))
    if (error > 1e-8) sprintf("inexact by %.1g%%", 100 * error)
  }
  data <- bquote(c(overlapping(..(list(...))), dims = .(dims)), splice = TRUE)
  case(paste0("`reduce_pca` to ", dims), c(...), tools, agree, data)
}

noisy_labels <- function(rows, classes, agreeing) {
  truth <- sample(classes, rows, replace = TRUE)
  wrong <- sample(classes, rows, replace = TRUE)
  cluster <- ifelse(runif(rows) < agreeing, sample(classes)[truth], wrong)
  list(truth = truth, cluster = cluster)
}

accuracy_case <- function(agreeing, rows, classes) {
  tools <- alist(
    dimclust = score_accuracy(truth, cluster),
    "`table` + clue" = {
      counts <- table(truth, cluster)
      best <- clue::solve_LSAP(counts, maximum = TRUE)
      sum(counts[cbind(seq_along(best), best)]) / length(truth)
    },
    SciPy = "accuracy"
  )
  case(
    sprintf("`score_accuracy`, %.0f%% agreeing", 100 * agreeing),
    c(rows, 1, classes), tools,
    data = call("noisy_labels", rows, classes, agreeing)
  )
}

whole_case <- function(...) {
  case("`dimclust`", c(...), agree = not_comparable, alist(
    dimclust = dimclust(x, k),
    "`kmeans`, 10 starts" = suppressWarnings(kmeans(x, k, nstart = 10))
  ))
}

with_fits <- function(data) {
  few <- data$x[seq_len(min(nrow(data$x), 2000)), ]
  c(data, list(
    frame = as.data.frame(data$x), means = cluster_kmeans(few, data$k),
    pca = reduce_pca(few, 2), base_pca = prcomp(few, rank. = 2)
  ))
}

# The R interface: data frames, and what comes after the fit.
interface_cases <- function(...) {
  shape <- c(...)
  data <- bquote(with_fits(overlapping(..(list(...)))), splice = TRUE)
  timed <- function(call, ...) {
    case(call, shape, as.list(substitute(list(...)))[-1], data = data)
  }
  c(
    timed(
      "`scale_minmax` of a data frame",
      dimclust = scale_minmax(frame)[1, ],
      "base R" = sapply(frame, function(v) (v - min(v)) / diff(range(v)))[1, ]
    ),
    timed(
      "`inverse_variance_weights` of a data frame",
      dimclust = inverse_variance_weights(frame)$variance,
      "base R" = sapply(frame, var)
    ),
    timed(
      "`predict` from k-means",
      dimclust = predict(means, x),
      "`tcrossprod` + `max.col`" = max.col(
        tcrossprod(x, means$centers) -
          rep(rowSums(means$centers^2) / 2, each = nrow(x)),
        "first"
      )
    ),
    timed(
      "`predict` from PCA",
      dimclust = abs(predict(pca, x)), "`prcomp`" = abs(predict(base_pca, x))
    )
  )
}

ward_on_components <- function(x, cluster, link) {
  sapply(2:4, function(dims) {
    tree <- link(dist(prcomp(x, rank. = dims)$x), "ward.D2")
    score_ari(cluster, cutree(tree, max(cluster)))
  })
}

study_case <- function(...) {
  case("`scan_accuracy`, PCA and Ward", c(...), alist(
    dimclust = scan_accuracy(x, cluster, "pca", "hierarchical", 2:4)$ari,
    "`prcomp` + `hclust`" = ward_on_components(x, cluster, hclust),
    "`prcomp` + fastcluster" =
      ward_on_components(x, cluster, fastcluster::hclust)
  ))
}

# Five clusters, each tight in its own 10 columns.
in_subspaces <- function(rows, cols) {
  cluster <- rep_len(1:5, rows)
  x <- matrix(runif(rows * cols), rows)
  for (j in 1:50) {
    members <- cluster == (j + 9) %/% 10
    x[members, j] <- rnorm(sum(members), runif(1), 0.03)
  }
  list(x = x, cluster = cluster)
}

compare_ari <- function(ours, theirs) {
  sprintf("ARI %.2f against our %.2f", theirs, ours)
}

subspace_case <- function(...) {
  tools <- alist(
    dimclust = score_ari(cluster, cluster_subspace(x, 5)),
    "`ewkm`" = score_ari(cluster, wskm::ewkm(x, 5))
  )
  data <- data_call("in_subspaces", ...)
  case("`cluster_subspace`", c(...), tools, compare_ari, data)
}

mds_case <- function(...) {
  case("`reduce_mds`", c(...), agree = compare_loss, alist(
    dimclust = reduce_mds(x)$stress^2 * nrow(x) * sum(centered(x)^2),
    "scikit-learn" = "mds"
  ))
}

som_case <- function(...) {
  case("`reduce_som`", c(...), agree = compare_loss, alist(
    dimclust = reduce_som(x, sides = c(15, 15))$error,
    "`kohonen::som`" = mean(sqrt(
      kohonen::som(x, kohonen::somgrid(15, 15, "hexagonal"))$distances
    ))
  ))
}

wavelet_case <- function(...) {
  case("`reduce_wavelet`", c(...), alist(
    dimclust = var(reduce_wavelet(x, 10)$x[, 1]),
    "`dwt` by row" = max(apply(apply(x, 1, function(row) {
      unlist(waveslim::dwt(row, "haar", log2(ncol(x))), use.names = FALSE)
    }), 1, var))
  ))
}

in_blocks <- function(rows, cols, k) {
  cluster <- sample(k, rows, replace = TRUE)
  chance <- ifelse(outer(cluster, sample(k, cols, TRUE), "=="), 0.3, 0.02)
  list(x = matrix(rbinom(rows * cols, 1, chance) + 0, rows), k = k)
}

cocluster_case <- function(method, ...) {
  tools <- list(
    dimclust = bquote(cocluster(x, k, method = .(method))$row_cluster),
    "scikit-learn spectral" = "cocluster"
  )
  agree <- function(ours, theirs) {
    sprintf("ARI between them %.2f", score_ari(theirs, ours))
  }
  case(
    paste0("`cocluster`, ", method), c(...), tools, agree,
    data_call("in_blocks", ...)
  )
}

# The number of clusters is chosen by `dimclust()`, and given to its peer.
wide_case <- function(...) {
  tools <- alist(
    dimclust = score_ari(cluster, dimclust(x)),
    "irlba + `kmeans`" = {
      axes <- irlba::irlba(x, 10, center = colMeans(x))
      scores <- axes$u * rep(axes$d, each = nrow(x))
      score_ari(cluster, kmeans(scores, k, 100, 10)$cluster)
    }
  )
  data <- data_call("mostly_noise", ...)
  case("`dimclust`, k chosen", c(...), tools, compare_ari, data)
}

counts_case <- function(...) {
  tools <- alist(
    dimclust = score_ari(cluster, suppressMessages(dimclust(x))),
    "scanpy, normalising to Leiden" = "scanpy"
  )
  data <- data_call("cell_counts", ...)
  case("`dimclust`, sparse counts", c(...), tools, compare_ari, data)
}
