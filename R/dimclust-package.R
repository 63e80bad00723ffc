#' dimclust: cluster tables as they come
#'
#' Start with [dimclust()] and `vignette("dimclust")`. That function takes mixed
#' columns and missing values, and does its own scaling. The other methods take
#' only complete tables of numbers, and most are swayed by the columns' units,
#' so scale your table first.
#'
#' * **The whole analysis:** [dimclust()], then [summary()][summary.dimclust],
#'   [plot()][plot.dimclust] and [write_report()].
#' * **Scale and measure:** [scale_minmax()], [pairwise_dist()],
#'   [nearest_neighbours()].
#' * **Weight columns:** [mcr_weights()], [inverse_variance_weights()].
#' * **Choose columns:** [reduce_signal()], [reduce_mcr()], [reduce_random()].
#' * **Make new columns:** [reduce_pca()], [reduce_mds()], [reduce_som()],
#'   [reduce_wavelet()].
#' * **Cluster:** [cluster_kmeans()], [cluster_hierarchical()],
#'   [cluster_mixture()], [cluster_cadd()], [cluster_subspace()], and
#'   [cocluster()] for rows and columns together.
#' * **Score:** [score_accuracy()], [score_ari()], [score_nmi()],
#'   [score_silhouette()].
#' * **Compare:** [scan_distances()], [scan_accuracy()], [scan_k()].
#' * **Repeat the study of Hao, Gao and Meng (2012):** [paper_data()],
#'   [paper_results()], [paper_figure()].
#' * **Use any fit:** [predict()][predict.dimclust_fit],
#'   [plot()][plot.dimclust_result], [tidy()][tidiers].
#' * **tidymodels:** [step_mcr()], [step_signal()], [dim_clust()],
#'   [dimclust_engine].
#' * **Threads, memory and errors:** [dimclust_threads()], [dimclust_limits].
#'
#' @aliases dimclust-package NULL
#' @examples
#' dimclust(paper_data("wine"))
#' @useDynLib dimclust, .registration = TRUE, .fixes = "C_"
#' @importFrom stats predict
"_PACKAGE"

# Imported by name, ggplot2's pronoun would load ggplot2 along with dimclust.
utils::globalVariables(".data")
