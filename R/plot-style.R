# Okabe and Ito's colours, which stay distinct under each kind of colour
# blindness, without the yellow that vanishes on white.
safe_colours <- c(
  "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"
)

# Shape repeats what colour says, for print. The two cycle at different
# lengths, so 56 groups each get their own pair.
safe_shapes <- c(16, 17, 15, 3, 4, 18, 1, 2)

scale_groups <- function(count, name = NULL, ...) {
  count <- max(count, 1)
  list(
    ggplot2::scale_colour_manual(
      name,
      values = rep_len(safe_colours, count), na.value = "grey55", ...
    ),
    ggplot2::scale_shape_manual(
      name,
      values = rep_len(safe_shapes, count), na.value = 8, ...
    )
  )
}

theme_dimclust <- function() {
  ggplot2::theme_minimal(base_size = 11) +
    ggplot2::theme(
      panel.grid.minor = ggplot2::element_blank(),
      plot.title.position = "plot",
      plot.caption.position = "plot",
      plot.caption = ggplot2::element_text(hjust = 0, colour = "grey30"),
      strip.text = ggplot2::element_text(face = "bold", hjust = 0),
      panel.spacing = ggplot2::unit(1.2, "lines")
    )
}

new_plot <- function(data, mapping, ...) {
  ggplot2::ggplot(data, mapping) +
    ggplot2::labs(...) +
    theme_dimclust()
}

# ggplot2 lets a long caption run off the page.
wrap_caption <- function(sentences) {
  paste(strwrap(paste(sentences, collapse = " "), 90), collapse = "\n")
}

in_order <- function(labels) {
  factor(labels, levels = unique(labels))
}

whole_breaks <- function(limits) {
  breaks <- pretty(limits)
  breaks[breaks %% 1 == 0]
}

#' Plot a result
#'
#' `plot()` draws a result, and [ggplot2::autoplot()] returns the same ggplot
#' without drawing it, for you to change or save. The result of [dimclust()] has
#' [plots of its own][plot.dimclust].
#'
#' * A clustering is shown on its two leading principal components, or on its
#'   own columns if it has no more than two. At most 5,000 rows are drawn.
#' * A tree is a dendrogram. Here `plot()` is that of [stats::hclust()], and
#'   only `autoplot()` gives a ggplot.
#' * [cocluster()], [cluster_subspace()] and [reduce_som()] give heat maps.
#' * Weights, choices of columns, principal components and wavelets show the
#'   leading columns or coefficients, and which were kept.
#' * [reduce_mds()] shows the rows on its first two dimensions.
#' * A scan shows its measures against the number of columns or clusters.
#'
#' @param x A result of [cocluster()], [paper_results()], or any `scan_*()`,
#'   `cluster_*()`, `reduce_*()` or `*_weights()` function.
#' @param ... Passed to `autoplot()`. For [scan_accuracy()], `score` chooses
#'   `"accuracy"`, `"ari"` or `"nmi"`.
#' @return The ggplot, invisibly.
#' @export
#' @examples
#' wine <- scale_minmax(paper_data("wine")[1:13])
#' plot(cluster_kmeans(wine, k = 3))
#' ggplot2::autoplot(reduce_mcr(wine)) + ggplot2::labs(title = "Wine")
plot.dimclust_result <- function(x, ...) {
  drawn <- ggplot2::autoplot(x, ...)
  print(drawn)
  invisible(drawn)
}
