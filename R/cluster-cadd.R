#' Clustering by density and adaptive reachability (CADD)
#'
#' Finds clusters of any shape and of differing density, and leaves outliers
#' unassigned. This is a **reconstruction**: we could check the aims of the
#' published method, but not its formulas. It draws no random numbers, and
#' stores no distances.
#'
#' @section Method:
#' Equal rows are treated as one that counts several times. A row's neighbours
#' are the `m` nearest distinct rows, where `m` is the square root of their
#' number, but at most 20.
#'
#' 1. A row's density is `sum(exp(-d^2 / (2 * bandwidth^2)))` over all rows.
#' 2. The base radius is the mean distance between rows, over `n^coef`.
#' 3. Each row widens it by the ratio of its spacing to that of the densest row.
#'    Spacing is the distance to the last neighbour, but at most three times
#'    that neighbour's own.
#' 4. From the densest row down, each row steps to its denser neighbours, or if
#'    it has none to the nearest denser row. A step within the radii of both
#'    ends joins their groups, unless it lies in a valley: its density plus 1.5
#'    is under 0.4 of the lower group's peak.
#' 5. Groups of at least `min_size` rows are clusters, and their densest rows
#'    are the attractors. Any other row joins the nearest clustered row if it is
#'    within twice that row's radius, and is otherwise an outlier.
#'
#' As described, CADD widens one radius for each attractor by a ratio of
#' densities, and takes all that it reaches. That splits one Gaussian into a
#' core and a halo, and lets noise bridge two clusters. A ratio of spacings
#' suits any dimension; asking both ends keeps sparse rows from reaching into a
#' dense cluster; and the valley rule stops the bridges.
#'
#' `predict()` gives a new row the cluster of the nearest fitted row, if it is
#' within twice that row's radius.
#'
#' @section Defaults:
#' `bandwidth` is 0.55 of the median distance to the tenth neighbour, among at
#' most 400 evenly spaced rows.
#'
#' For `coef`, base radii are tried in steps of about 4%, from at most 1.5 times
#' the densest row's spacing down to an eighth of it. Each radius scores the
#' share of rows that it clusters. That is lowered if one cluster holds nearly
#' all of them, and raised if few rows have a neighbour in another cluster.
#' Consecutive radii that give the same number of clusters add up their scores,
#' and the middle radius of the best such stretch is used.
#'
#' Given `k`, the radius and `min_size` are those that come nearest to it. A
#' group that would have been a cluster but for that `min_size` joins the
#' nearest one. A message says when `k` was not met.
#'
#' The radii follow the densest rows, so a far row does not spoil the clusters
#' of the others. It raises the mean distance, and so the `coef` that is
#' reported.
#'
#' @section Long tables:
#' Neighbours are always exact, and come from the index behind
#' [nearest_neighbours()]. Beyond 2,000 distinct rows, two sums over all pairs
#' are estimated if that is quicker. It is in up to three columns, where time
#' then grows little faster than the rows, and often in more if `bandwidth` is
#' small or the clusters lie far apart.
#'
#' * Each density is within 0.01% of its value, plus `n / 1e6`.
#' * The mean distance comes from a fixed sample of pairs, corrected so that far
#'   rows count in full. Its standard error is below 0.4% for any table.
#'
#' Beyond 2,000 distinct rows the default `coef` also skips some radii: those
#' between two that agree, and those at which many clusters are breaking up.
#'
#' @inheritParams pairwise_dist
#' @param k The number of clusters to aim for, if any.
#' @param coef Above 0, and usually below 1; larger gives a smaller radius.
#' @param bandwidth The width of the density kernel, as a distance.
#' @param min_size The fewest rows in a cluster; 5 by default, or fewer in a
#'   table of under 25 rows.
#' @return A list. For each row: `cluster` (`NA` for an outlier), `outlier`,
#'   `density` and its radius, `reach`. For each cluster, from the densest:
#'   `size`, the row number in `attractors`, and that row's radius in `radii`.
#'   Also `k`, the count found; the `coef`, `bandwidth` and `min_size` used; and
#'   the table as `data`.
#' @references Song, Meng, O'Grady and O'Hare (2010),
#'   \doi{10.1007/s10596-009-9150-1}.
#' @family clusterers
#' @export
#' @examples
#' set.seed(1)
#' angle <- runif(600, 0, 2 * pi)
#' rings <- cbind(x = cos(angle), y = sin(angle)) * rep(c(1, 3), each = 300)
#' fit <- cluster_cadd(rings + rnorm(1200, sd = 0.1))
#' fit
#' plot(fit)
cluster_cadd <- function(x, k = NULL, coef = NULL, bandwidth = NULL,
                         min_size = NULL, weights = NULL,
                         metric = "euclidean") {
  x <- as_features(x)
  space <- new_space(x, weights, metric)
  rows <- engine_rows(x, space)
  if (!is.null(k)) k <- check_k(k, rows)
  if (!is.null(coef)) coef <- check_number(coef, "coef", above = 0)
  if (!is.null(bandwidth)) check_number(bandwidth, "bandwidth", above = 0)
  if (!is.null(min_size)) min_size <- check_count(min_size, "min_size")

  graph <- cadd_graph(rows, engine_weights(space), bandwidth)
  fields <- cadd_clusters(graph, choose_cadd_settings(graph, k, coef, min_size))
  fields$target <- k
  if (!is.null(k) && fields$k != k) {
    inform(
      "CADD found {fields$k} cluster{?s}, the nearest it came to {k}.", "target"
    )
  }
  new_clustering(fields, x, space, "CADD", "dimclust_cadd")
}

# All that does not depend on `coef`. Its points are the distinct rows, from
# the densest, and `point` says which of them each row is.
cadd_graph <- function(x, weights, bandwidth) {
  # Sorted, so that the order of the rows settles no tie.
  sorted <- .Call(C_rank_distinct_rows, x)
  counts <- as.double(tabulate(sorted))
  distinct <- x[places_of(sorted), , drop = FALSE]
  bandwidth <- bandwidth %||% default_bandwidth(distinct, weights)
  neighbours <- neighbour_count(length(counts), most = 20)
  graph <- if (length(counts) == 1) {
    one_point_graph(counts)
  } else {
    .Call(C_cadd_graph, distinct, weights, counts, bandwidth, neighbours)
  }
  if (identical(graph$densest_spacing, 0)) warn_of_vanished_gaps()
  c(graph, list(
    rows = nrow(x), point = places_of(graph$row)[sorted],
    counts = counts[graph$row], distinct = distinct, weights = weights,
    bandwidth = bandwidth, neighbours = neighbours
  ))
}

warn_of_vanished_gaps <- function() {
  warn(c(
    "{.arg x} has a value so large that the distances between its other rows
     round to zero.",
    i = "If that value is a code for missing, drop its rows."
  ), "range")
}

# A place in `numbers` of each number from 1 to the largest.
places_of <- function(numbers) {
  replace(integer(max(numbers)), numbers, seq_along(numbers))
}

one_point_graph <- function(count) {
  list(
    row = 1L, density = count, widening = 1, from = integer(), to = integer(),
    base_needed = double(), mean = 0
  )
}

cadd_clusters <- function(graph, settings) {
  groups <- grow_groups(graph, settings$coef)
  radius <- base_radius(graph, settings$coef) * graph$widening
  attractors <- which(groups$size >= settings$min_size)
  cluster <- match(groups$group, attractors)
  spare <- is.na(cluster) & groups$size[groups$group] >= settings$usual_size
  cluster <- join_spare_groups(graph, cluster, groups$group, spare)
  cluster <- attach_strays(graph, cluster, radius)
  cluster <- cluster[graph$point]
  list(
    cluster = cluster, outlier = is.na(cluster),
    density = graph$density[graph$point], reach = radius[graph$point],
    k = length(attractors), size = cluster_sizes(cluster),
    attractors = match(attractors, graph$point), radii = radius[attractors],
    coef = settings$coef, bandwidth = graph$bandwidth,
    min_size = settings$min_size
  )
}

nearest_points <- function(graph, from, among) {
  points <- function(which) graph$distinct[graph$row[which], , drop = FALSE]
  .Call(C_nearest_rows, points(from), graph$weights, points(among))
}

# A `group` that only `k` kept from being a cluster is no set of outliers.
join_spare_groups <- function(graph, cluster, group, spare) {
  known <- !is.na(cluster)
  if (any(spare) && any(known)) {
    nearest <- nearest_points(graph, spare, known)
    by_distance <- order(nearest$distance)
    closest <- by_distance[match(group[spare], group[spare][by_distance])]
    cluster[spare] <- cluster[known][nearest$index[closest]]
  }
  cluster
}

attach_strays <- function(graph, cluster, radius) {
  stray <- is.na(cluster)
  if (any(stray) && !all(stray)) {
    nearest <- nearest_points(graph, stray, !stray)
    cluster[stray] <- label_if_reached(nearest, cluster[!stray], radius[!stray])
  }
  cluster
}

label_if_reached <- function(nearest, cluster, radius) {
  label <- cluster[nearest$index]
  label[nearest$distance > 2 * radius[nearest$index]] <- NA
  label
}

#' @export
assign_rows.dimclust_cadd <- function(fit, x) {
  nearest <- nearest_rows(x, engine_rows(fit$data, fit$space), fit$space)
  label_if_reached(nearest, fit$cluster, fit$reach)
}

#' @export
describe_fit.dimclust_cadd <- function(fit) {
  c(
    sprintf(
      "coef = %.3g, bandwidth = %.3g, min_size = %d.",
      fit$coef, fit$bandwidth, fit$min_size
    ),
    if (!is.null(fit$target) && fit$target != fit$k) {
      sprintf("That is the nearest count found to k = %d.", fit$target)
    }
  )
}

#' @export
glance_fit.dimclust_cadd <- function(fit) {
  unclass(fit)[c("coef", "bandwidth", "min_size")]
}
