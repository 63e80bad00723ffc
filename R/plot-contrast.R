# The distribution of the distances between rows, over their mean, before and
# after the columns were chosen and reduced.
contrast_curves <- function(fit, most = 250) {
  rows <- searched_rows(fit)[thin_rows(length(searched_rows(fit)), most)]
  scores <- fitted_scores(fit, rows)
  distances <- list(
    scaled_distances(fit$data[rows, , drop = FALSE], fit$schema$kind),
    as.vector(pairwise_dist(scores))
  )
  relative <- lapply(distances, function(all) all * reciprocal(mean(all)))
  labels <- sprintf(
    "%s: sd / mean = %.2f",
    c(
      paste("Before, on", count_of(length(fit$used), "column")),
      paste("After, on", count_of(ncol(scores), "component"))
    ),
    replace_gaps(vapply(relative, stats::sd, 0), 0)
  )
  longest <- max(vapply(relative, max, 0))
  curves <- lapply(relative, function(values) {
    # The bandwidth needs two values, and two rows have one distance.
    if (length(values) == 1) values <- c(values, values)
    stats::density(values, from = 0, to = longest)
  })
  new_frame(list(
    distance = c(curves[[1]]$x, curves[[2]]$x),
    density = c(curves[[1]]$y, curves[[2]]$y),
    view = in_order(rep(labels, each = length(curves[[1]]$x)))
  ))
}

# A block of columns at a time, so that a sparse table is never dense as a
# whole.
scaled_distances <- function(x, kind, width = 2000) {
  squares <- 0
  for (first in seq(1, ncol(x), by = width)) {
    columns <- seq(first, min(first + width - 1, ncol(x)))
    block <- as.matrix(subtable(x, columns = columns))
    block <- with_seed(1, draw_into_gaps(block))
    block <- entry_values(list_entries(block, kind[columns]), block)
    scaled <- apply_scaler(fit_scaler(sort_columns(block)), block)
    squares <- squares + as.vector(pairwise_dist(scaled))^2
  }
  sqrt(squares)
}

plot_contrast <- function(fit) {
  new_plot(
    contrast_curves(fit),
    ggplot2::aes(.data$distance, .data$density, colour = .data$view),
    title = "Distance contrast", x = "Distance between two rows, over the mean",
    y = "Density"
  ) +
    ggplot2::geom_line(ggplot2::aes(linetype = .data$view), linewidth = 0.8) +
    ggplot2::scale_linetype_manual(NULL, values = c("dashed", "solid")) +
    ggplot2::scale_colour_manual(NULL, values = safe_colours[2:1]) +
    ggplot2::theme(
      legend.position = "top", legend.justification = "left",
      legend.direction = "vertical"
    )
}
