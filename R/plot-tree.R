#' @exportS3Method ggplot2::autoplot
autoplot.dimclust_hierarchical <- function(object, ...) {
  branches <- tree_branches(object)
  plot <- new_plot(
    branches, ggplot2::aes(.data$x, .data$y),
    title = object$about$title, x = NULL, y = "Height"
  ) +
    ggplot2::geom_segment(
      ggplot2::aes(xend = .data$xend, yend = .data$yend),
      linewidth = 0.3, colour = "grey25", lineend = "square"
    ) +
    ggplot2::scale_x_continuous(breaks = NULL)
  if (is.null(object$cluster)) {
    return(plot)
  }
  leaves <- data.frame(
    x = seq_along(object$order), y = 0,
    cluster = cluster_factor(object$cluster)[object$order]
  )
  plot +
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$cluster, shape = .data$cluster), leaves
    ) +
    scale_clusters(object$cluster)
}

# Two uprights and a crossbar for each merge.
tree_branches <- function(tree) {
  leaves <- length(tree$order)
  nodes <- ifelse(tree$merge < 0, -tree$merge, leaves + tree$merge)
  x <- c(order(tree$order), numeric(leaves - 1))
  for (step in seq_len(leaves - 1)) {
    x[[leaves + step]] <- sum(x[nodes[step, ]]) / 2
  }
  y <- c(numeric(leaves), tree$height)
  data.frame(
    x = x[c(nodes, nodes[, 1])], xend = x[c(nodes, nodes[, 2])],
    y = c(y[c(nodes)], tree$height), yend = rep(tree$height, 3)
  )
}
