# By how many standard deviations the rows of `x` cluster more tightly than
# single clouds do that have the same margins and correlations. So skew, bounds,
# ties and a fixed total are no evidence of clusters.
cloud_evidence <- function(x, references = 16) {
  k <- c(3, 4, 6, 9)
  k <- k[k <= nrow(x) / 5]
  if (ncol(x) < 2 || length(k) == 0) {
    return(0)
  }
  x <- apply_scaler(fit_scaler(x), x)
  margins <- sort_columns(x)
  latent <- symmetric_power(latent_correlations(x), 0.5)
  colour <- symmetric_power(stats::cov(x), 0.5)
  axes <- principal_axes(x, 10)
  loose <- matrix(nrow = length(k), replicate(references, {
    noise <- matrix(stats::rnorm(length(x)), nrow(x))
    cloud <- project(noise, latent)
    cloud[order(col(cloud), cloud)] <- margins
    recolour <- symmetric_power(stats::cov(cloud), -0.5) %*% colour
    log_within_share(project(cloud, recolour %*% axes$rotation), k)
  }))
  tightening <- rowMeans(loose) - log_within_share(axes$scores, k)
  spread <- sqrt(rowSums((loose - rowMeans(loose))^2) / (references - 1))
  # However alike the clouds are, a change of half a percent is a trifle.
  mean(tightening / (spread + 0.005))
}

# The correlations of the Gaussians behind the columns' ranks. Censoring weakens
# those of the ranks themselves, by about as much as it blurs each column.
latent_correlations <- function(x) {
  normal <- stats::qnorm((apply(x, 2, rank) - 0.5) / nrow(x))
  untied <- stats::qnorm((seq_len(nrow(x)) - 0.5) / nrow(x))
  sorted <- sort_columns(normal)
  kept <- stats::cor(sorted, untied)
  # A column of a few levels is taken as it is, with no scale behind it.
  kept[colSums(diff(sorted) > 0) < 10] <- 1
  pmin(pmax(stats::cor(normal) / tcrossprod(kept), -1), 1)
}

# The variance left within clusters: Ward's, after a few of Lloyd's iterations.
log_within_share <- function(scores, k) {
  tree <- ward_tree(scores)
  distinct <- 1 + sum(tree$height > 1e-9 * max(tree$height))
  vapply(k, function(k) {
    if (k >= distinct) {
      return(log(1e-12))
    }
    centers <- cluster_means(scores, .Call(C_cut_tree, tree$merge, k))
    fit <- run_kmeans(scores, centers, max_iter = 5L)
    log(max(sum(fit$withinss) / fit$totss, 1e-12))
  }, 0)
}

# The columns that the leading components explain best or, where each cell says
# little, those components themselves.
telling_columns <- function(rows, most = 30) {
  spread <- column_moments(rows)$sd
  if (sum(spread > 0) <= most) {
    return(as.matrix(rows[, spread > 0, drop = FALSE]))
  }
  axes <- principal_axes(rows, if (is_sparse(rows)) 10 else 5)
  if (is_sparse(rows)) {
    return(axes$scores)
  }
  explained <- rowSums(scale_columns(axes$rotation, axes$sd)^2)
  rows[, utils::head(order(-explained * reciprocal(spread)), most)]
}
