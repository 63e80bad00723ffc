#' @exportS3Method ggplot2::autoplot
autoplot.dimclust_cocluster <- function(object, ...) {
  rows <- heat_axis(object$row_cluster)
  cols <- heat_axis(object$col_cluster)
  means <- block_means(object$data, rows$bin, cols$bin)
  border <- safe_colours[[2]]
  pooled <- any(dim(means) < dim(object$data))
  plot_heat(
    means,
    title = object$about$title, x = "Column cluster", y = "Row cluster",
    fill = if (pooled) "Mean" else "Value",
    caption = if (pooled) "Each tile is the mean of neighbouring cells."
  ) +
    ggplot2::geom_vline(xintercept = cols$borders, colour = border) +
    ggplot2::geom_hline(yintercept = -rows$borders, colour = border) +
    heat_scales(cols$middles, cols$labels, rows$middles, rows$labels)
}

# Items in cluster order, pooled into about `most` bins. No bin spans two
# clusters.
heat_axis <- function(cluster, most = 200) {
  group <- addNA(factor(unname(cluster)), ifany = TRUE)
  sizes <- tabulate(group, nlevels(group))
  bins <- pmin(sizes, ceiling(most * sizes / sum(sizes)))
  ends <- cumsum(bins)
  bin <- integer(length(cluster))
  bin[order(group)] <- rep(ends - bins, sizes) +
    ceiling(sequence(sizes) * rep(bins, sizes) / rep(sizes, sizes))
  list(
    bin = bin, borders = ends[-length(ends)] + 0.5,
    middles = ends - (bins - 1) / 2,
    labels = ifelse(is.na(levels(group)), "none", levels(group))
  )
}

# The columns that some cluster weighs most, grouped by that cluster.
#' @exportS3Method ggplot2::autoplot
autoplot.dimclust_subspace <- function(object, ...) {
  weights <- t(object$weights)
  owner <- max.col(weights, "first")
  peak <- weights[cbind(seq_along(owner), owner)]
  place <- stats::ave(-peak, owner, FUN = function(x) order(order(x)))
  shown <- utils::head(order(place, -peak), 40)
  shown <- shown[order(owner[shown])]
  clusters <- seq_len(ncol(weights))
  plot_heat(
    weights[shown, , drop = FALSE],
    title = object$about$title, x = "Cluster", y = NULL, fill = "Weight",
    caption = if (length(shown) < length(peak)) {
      paste(
        "Each cluster's heaviest:", length(shown), "of",
        count_of(length(peak), "column")
      )
    }
  ) +
    heat_scales(
      clusters, clusters,
      seq_along(shown), shorten(feature_names(object$weights)[shown])
    )
}

#' @exportS3Method ggplot2::autoplot
autoplot.dimclust_som <- function(object, ...) {
  places <- cbind(object$x, 1)[, 1:2]
  sides <- c(object$grid[nrow(object$grid), ], 1)[1:2]
  counts <- tabulate(places[, 2] + sides[[2]] * (places[, 1] - 1), prod(sides))
  ticks <- lapply(sides, function(side) thin_rows(side, 15))
  plot_heat(
    matrix(counts, sides[[2]]),
    title = object$about$title, x = "SOM1", fill = "Rows",
    y = if (ncol(object$x) > 1) "SOM2",
    caption = if (ncol(object$x) > 2) "Summed over the other dimensions."
  ) +
    heat_scales(ticks[[1]], ticks[[1]], ticks[[2]], ticks[[2]])
}

# A matrix as it is printed: the first row at the top.
plot_heat <- function(values, ...) {
  tiles <- data.frame(
    x = as.vector(col(values)), y = -as.vector(row(values)),
    value = as.vector(values)
  )
  new_plot(tiles, ggplot2::aes(.data$x, .data$y, fill = .data$value), ...) +
    ggplot2::geom_raster() +
    ggplot2::scale_fill_gradient(low = "#F4F8FB", high = "#08306B") +
    ggplot2::theme(panel.grid.major = ggplot2::element_blank())
}

heat_scales <- function(cols, col_labels, rows, row_labels) {
  guide <- ggplot2::guide_axis(check.overlap = TRUE)
  list(
    ggplot2::scale_x_continuous(
      breaks = unname(cols), labels = col_labels, expand = c(0, 0),
      guide = guide
    ),
    ggplot2::scale_y_continuous(
      breaks = -unname(rows), labels = row_labels, expand = c(0, 0)
    )
  )
}
