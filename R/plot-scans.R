#' @exportS3Method ggplot2::autoplot
autoplot.dimclust_distance_scan <- function(object, ...) {
  curves <- list(
    Maximum = object$max, Mean = object$mean, Minimum = object$min,
    "sd / mean" = object$sd / object$mean
  )
  long <- data.frame(
    dims = object$dims, value = unlist(curves, use.names = FALSE),
    curve = in_order(rep(names(curves), each = nrow(object))),
    panel = in_order(rep(c("Distance", "Contrast"), c(3, 1) * nrow(object)))
  )
  new_plot(
    long[is.finite(long$value), ],
    ggplot2::aes(.data$dims, .data$value, colour = .data$curve),
    x = "Columns", y = NULL, linetype = NULL
  ) +
    lines_through(nrow(object), ggplot2::aes(linetype = .data$curve)) +
    (if (nrow(object) <= 20) ggplot2::geom_point()) +
    ggplot2::facet_wrap("panel", scales = "free_y") +
    ggplot2::expand_limits(y = 0) +
    ggplot2::scale_x_continuous(breaks = whole_breaks) +
    scale_groups(length(curves))
}

#' @exportS3Method ggplot2::autoplot
autoplot.dimclust_accuracy_scan <- function(object, score = "accuracy", ...) {
  titles <- c(accuracy = "Accuracy", ari = "ARI", nmi = "NMI")
  check_choice(score, names(titles), "score")
  cells <- data.frame(
    dims = object$dims, score = object[[score]],
    reducer = in_order(object$reducer), clusterer = in_order(object$clusterer)
  )
  majority <- if (score == "accuracy") attr(object, "majority")
  new_plot(
    cells[!is.na(cells$score), ],
    ggplot2::aes(
      .data$dims, .data$score,
      colour = .data$reducer, shape = .data$reducer
    ),
    x = "Dimensions", y = titles[[score]]
  ) +
    (if (!is.null(majority)) majority_line(data.frame(majority))) +
    lines_through(length(unique(cells$dims))) +
    ggplot2::geom_point(size = 2) +
    ggplot2::facet_wrap("clusterer") +
    ggplot2::scale_x_continuous(breaks = whole_breaks) +
    scale_groups(nlevels(cells$reducer), "Reducer")
}

# ggplot2 complains of a line through one point.
lines_through <- function(points, mapping = NULL) {
  if (points > 1) ggplot2::geom_line(mapping)
}

majority_line <- function(data) {
  list(
    ggplot2::geom_hline(
      ggplot2::aes(yintercept = .data$majority), data,
      linetype = "dashed", colour = "grey40"
    ),
    ggplot2::labs(caption = "Dashed: the accuracy of one single cluster.")
  )
}

#' @exportS3Method ggplot2::autoplot
autoplot.dimclust_k_scan <- function(object, ...) {
  shown <- object[is.finite(object$score), ]
  no_structure <- any(object$chosen & object$k == 1)
  new_plot(
    shown, ggplot2::aes(.data$k, .data$score),
    title = "The choice of k", x = "Clusters", y = "Score (higher is better)",
    caption = paste0(
      "Circled: the choice.",
      if (no_structure) " No k clusters more tightly than one cloud would.",
      if (any(object$chosen & object$curved)) " Its clusters are curved."
    )
  ) +
    lines_through(nrow(shown)) +
    ggplot2::geom_point(size = 2) +
    ggplot2::geom_point(
      data = shown[shown$chosen, ], shape = 1, size = 6, stroke = 1.2,
      colour = safe_colours[[2]]
    ) +
    ggplot2::scale_x_continuous(
      breaks = if (nrow(shown) <= 20) shown$k else whole_breaks
    )
}
