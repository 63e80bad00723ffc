#' Plot the result of dimclust()
#'
#' Shows the clusters, who is in them, and how the columns and the number of
#' clusters were chosen.
#'
#' The default plot projects the rows onto the plane that separates the clusters
#' best. Its axes are linear discriminants of the principal components on which
#' the clusters were found, with extra weight on pairs of clusters that would
#' otherwise hide each other.
#'
#' Among many dimensions, some plane shows gaps even in noise. So how far the
#' plot searches depends on what `print()` says that the fit found:
#'
#' * For distinct groups, it uses all the principal components.
#' * For segments of a continuum, it uses one for every 50 rows.
#' * For no clusters, it shows the first two as they are.
#'
#' `"clusters"` and `"map"` show about 5,000 rows at most, with some from every
#' cluster, and leave out the outlying rows in `x$wild`. With more than seven
#' colours, labels on the points replace the legend.
#'
#' @param x,object A result of [dimclust()].
#' @param which What to show:
#' * `"clusters"`: the rows, in the plane that separates the clusters best.
#' * `"map"`: the rows on a UMAP, a non-linear layout that suits curved or many
#'   clusters. It needs the uwot package.
#' * `"profile"`: a heat map of how the clusters differ, in the columns that
#'   distinguish them best and in those that were set aside. The values are
#'   those of [summary()][summary.dimclust].
#' * `"contrast"`: the distribution of the distances between rows, on all the
#'   columns and on the principal components of those that were kept. The wider
#'   it is, the easier it is to tell near from far.
#' * `"importance"`: the columns in which the clusters differ most.
#' * `"k"`: the `score` of each number of clusters, which [scan_k()] explains.
#'   If you gave `k`, the search is first run again without it.
#' @param colour,color For `"clusters"` and `"map"`, what to colour the rows by
#'   in place of their cluster: the name of a column, whether it was used or set
#'   aside; `"probability"`; `"truth"`, if that was given; or a vector with a
#'   value for each row.
#' @param ... Not used.
#' @return The ggplot: invisibly from `plot()`, and undrawn from `autoplot()`.
#' @export
#' @examples
#' fit <- dimclust(paper_data("wine"))
#' plot(fit)
#' plot(fit, colour = "class")
#' plot(fit, "profile")
plot.dimclust <- function(x, which = "clusters", colour = color, color = NULL,
                          ...) {
  plot.dimclust_result(x, which = which, colour = colour)
}

#' @rdname plot.dimclust
#' @exportS3Method ggplot2::autoplot
autoplot.dimclust <- function(object, which = "clusters", colour = color,
                              color = NULL, ...) {
  fit <- migrate_fit(object)
  pictures <- list(clusters = cluster_plane, map = cluster_map)
  plots <- list(
    profile = plot_profile, contrast = plot_contrast,
    importance = plot_importance, k = plot_k_choice
  )
  check_choice(which, c(names(pictures), names(plots)), "which")
  if (which %in% names(pictures)) {
    shade <- find_shade(fit, colour)
    return(plot_picture(fit, pictures[[which]](fit), shade))
  }
  if (!is.null(colour)) {
    abort("The {.val {which}} plot takes no {.arg colour}.", "argument")
  }
  if (is_from_dist(fit) && which %in% c("contrast", "importance")) {
    refuse_without_columns(which)
  }
  plots[[which]](fit)
}

plot_importance <- function(fit) {
  features <- fit$features[fit$used, ]
  plot_columns(
    features$feature, features$importance, features$kept, "Column importance",
    "Share of the variance between the clusters"
  ) +
    ggplot2::expand_limits(x = 0)
}

plot_k_choice <- function(fit) {
  scan <- fit$scan %||% scan_again(fit)
  plot <- ggplot2::autoplot(scan)
  if (length(fit$settings$k) != 1) {
    return(plot)
  }
  plot + ggplot2::labs(subtitle = paste0("You gave k = ", fit$k, "."))
}
