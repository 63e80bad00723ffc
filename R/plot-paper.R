clusterer_titles <- c(kmeans = "k-means", hierarchical = "Ward", cadd = "CADD")

#' @exportS3Method ggplot2::autoplot
autoplot.dimclust_paper <- function(object, ...) {
  n <- check_count(attr(object, "figure"), "figure", most = 8)
  set <- paper_sets[object$data[1]]
  switch(n,
    distance_figure(object, "max", n, "Maximum distance"),
    distance_figure(object, "mean", n, "Mean distance"),
    all_sets_figure(object),
    pca_figure(object, n, set),
    pca_figure(object, n, set),
    mcr_figure(object, n, set),
    mcr_figure(object, n, set),
    mcr_figure(object, n, set)
  )
}

figure_title <- function(n, ...) {
  paste0("Figure ", n, ". ", ...)
}

distance_figure <- function(results, column, n, measure) {
  new_plot(
    results, ggplot2::aes(.data$dims, .data[[column]]),
    title = figure_title(n, measure, " between the rows of Libras"),
    x = "Columns", y = measure
  ) +
    ggplot2::geom_line(colour = safe_colours[[1]], linewidth = 0.8) +
    ggplot2::scale_x_continuous(breaks = seq(0, 90, 15)) +
    ggplot2::expand_limits(x = 0, y = 0)
}

accuracy_figure <- function(results, mapping, ...) {
  results$clusterer <- in_order(unname(clusterer_titles[results$clusterer]))
  new_plot(results, mapping, y = "Accuracy", ...) +
    ggplot2::scale_y_continuous(
      limits = c(0, 1.04), breaks = seq(0, 1, 0.2), expand = c(0, 0)
    ) +
    ggplot2::theme(legend.position = "top", legend.justification = "left")
}

# Labelled points for each clusterer, side by side at each `place`.
side_by_side <- function(results, ...) {
  beside <- ggplot2::position_dodge(0.95)
  mapping <- ggplot2::aes(
    .data$place, .data$accuracy,
    colour = .data$clusterer, shape = .data$clusterer
  )
  accuracy_figure(results, mapping, x = NULL, ...) +
    ggplot2::geom_point(size = 2.8, position = beside) +
    ggplot2::geom_text(
      ggplot2::aes(label = sprintf("%.2f", .data$accuracy)),
      position = beside, vjust = 2, size = 3, show.legend = FALSE
    ) +
    scale_groups(2) +
    ggplot2::theme(panel.grid.major.x = ggplot2::element_blank())
}

all_sets_figure <- function(results) {
  results$place <- in_order(
    paste0(paper_sets[results$data], "\n", results$dims, " columns")
  )
  side_by_side(results, title = figure_title(3, "Accuracy by dimension")) +
    ggplot2::facet_wrap("place", nrow = 1, scales = "free_x") +
    majority_line(unique(results[c("place", "majority")])) +
    ggplot2::theme(strip.text = ggplot2::element_blank())
}

pca_figure <- function(results, n, set) {
  results$place <- in_order(ifelse(
    results$reducer == "pca",
    paste(results$dims, "components"), paste("All", results$dims, "columns")
  ))
  side_by_side(results, title = figure_title(n, set, " before and after PCA")) +
    majority_line(unique(results["majority"]))
}

mcr_figure <- function(results, n, set) {
  choices <- c(mcr = "Chosen by MCR", random = "Random (median of 30 sets)")
  results$choice <- in_order(unname(choices[results$reducer]))
  mapping <- ggplot2::aes(
    .data$dims, .data$accuracy,
    colour = .data$choice, shape = .data$choice
  )
  title <- figure_title(n, set, " on the columns that MCR keeps")
  accuracy_figure(results, mapping, title = title, x = "Columns") +
    majority_line(unique(results["majority"])) +
    ggplot2::geom_line() +
    ggplot2::geom_point(size = 2.4) +
    ggplot2::facet_wrap("clusterer") +
    ggplot2::scale_x_continuous(breaks = unique(results$dims)) +
    scale_groups(2)
}
