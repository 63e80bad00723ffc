#' The paper's Figures 1 to 8
#'
#' `paper_results()` computes the numbers behind a figure of Hao, Gao and Meng
#' (2012), and `paper_figure()` draws them. Our copy of the paper has its text
#' but not its figures, so these are our measurements of the experiments that it
#' describes. `vignette("paper")` sets them beside its claims.
#'
#' | Figure | Shows |
#' |---|---|
#' | 1, 2 | Libras: maximum and mean distance against the number of columns |
#' | 3 | Accuracy of k-means and Ward's linkage on the five data sets |
#' | 4, 5 | The same before and after [reduce_pca()], on Wine and on Libras |
#' | 6, 7, 8 | The same after [reduce_mcr()], on WDBC, SPECTF and Libras |
#'
#' [paper_data()] describes the data sets. Columns are scaled by
#' [scale_minmax()], and k-means is the best of 50 starts. Figures 6 to 8 also
#' score [cluster_cadd()]. They keep as many columns as the paper did, and add a
#' baseline: the median over 30 random sets of as many columns. The seed is
#' fixed, and R's own random numbers are left as they were.
#'
#' @param n The number of the figure, from 1 to 8.
#' @return `paper_figure()` gives a ggplot, and `paper_results()` a data frame
#'   that `plot()` draws. For Figures 1 and 2 it has the columns of
#'   [scan_distances()]. For the rest it has `data`, the columns of
#'   [scan_accuracy()], and `majority`, the accuracy of one single cluster.
#' @references Hao Yuan, Gao Xuedong and Meng Haidong (2012),
#'   \doi{10.3969/j.issn.1673-0194.2012.08.035}.
#' @family paper
#' @export
#' @examples
#' paper_results(4)
#' paper_figure(2)
paper_results <- function(n) {
  n <- check_count(n, "n", most = 8)
  results <- with_seed(2012, switch(n,
    scan_distances(scaled_set("libras")$x),
    scan_distances(scaled_set("libras")$x),
    do.call(rbind, lapply(names(paper_sets), paper_scan, "none")),
    pca_results("wine"),
    pca_results("libras"),
    mcr_results("wdbc", c(3, 6, 15, 30)),
    mcr_results("spectf", c(5, 18, 28, 44)),
    mcr_results("libras", c(10, 34, 47, 90))
  ))
  structure(new_frame(as.list(results), "dimclust_paper"), figure = n)
}

#' @rdname paper_results
#' @export
paper_figure <- function(n) {
  ggplot2::autoplot(paper_results(n))
}

scaled_set <- function(name) {
  data <- paper_data(name)
  list(x = scale_minmax(data[names(data) != "class"]), class = data$class)
}

paper_clusterers <- list(
  # One seed, so that the same columns score the same in every figure.
  kmeans = function(x, k) with_seed(2012, cluster_kmeans(x, k, restarts = 50)),
  hierarchical = "hierarchical",
  cadd = "cadd"
)

paper_scan <- function(name, reducers, dims = NULL,
                       clusterers = paper_clusterers[1:2]) {
  set <- scaled_set(name)
  scan <- scan_accuracy(set$x, set$class, reducers, clusterers, dims)
  data.frame(data = name, scan, majority = attr(scan, "majority"))
}

pca_results <- function(name) {
  paper_scan(name, c("none", "pca"), ncol(reduce_pca(scaled_set(name)$x)$x))
}

mcr_results <- function(name, dims) {
  chosen <- paper_scan(name, "mcr", dims, paper_clusterers)
  draws <- paper_scan(name, rep("random", 30), dims[-4], paper_clusterers)
  control <- chosen[chosen$dims < max(dims), ]
  control$reducer <- "random"
  for (score in c("accuracy", "ari", "nmi")) {
    by_draw <- matrix(draws[[score]], nrow(control))
    control[[score]] <- apply(by_draw, 1, stats::median)
  }
  rbind(chosen, control)
}
