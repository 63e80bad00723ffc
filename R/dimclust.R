#' Cluster a table
#'
#' Takes a table as it comes, finds the columns that carry structure, clusters
#' the rows on those, and chooses the number of clusters if you do not.
#'
#' @section Method:
#' 1. Set aside the columns that are not measurements, and fill missing cells.
#' 2. Sample at most 3,000 rows. Name the wild rows, and leave them out.
#' 3. Scale each column: clip 1% at each end, and go half by rank and half by
#'    value, or by its log if it is very skewed.
#' 4. Keep the columns that are related beyond chance, or that have several
#'    peaks: [reduce_signal()].
#' 5. Choose `k`, or find that there are no clusters: [scan_k()].
#' 6. Reduce to principal components, refine six different partitions as
#'    Gaussian mixtures, and take the best: [cluster_mixture()].
#' 7. Give every row, sampled or not, its most likely cluster.
#'
#' @section Tables as they come:
#' Each of these is named in a message, and again by `print()`.
#'
#' * Text, factor, date and empty columns are set aside. So are row counters,
#'   identifiers made of digits, and whole-number columns with a name such as
#'   `class` or `label`. If one of those is a measurement, name it in `keep`.
#' * A missing cell is filled with its column's median. A row with no values at
#'   all gets the cluster `NA`.
#' * A wild row has a cell far outside the bulk of its column. It does not shape
#'   the clusters, but it does get one.
#'
#' Numbers that were read as text, such as `"1,5"`, and infinite values are
#' errors.
#'
#' @param x A data frame, matrix or vector, with a row for each item.
#' @param k The number of clusters. By default it is chosen from 1 to 15.
#' @param truth Known classes, used only to score the result.
#' @param scale Whether to scale the columns. Use `FALSE` if they share one unit
#'   and their spreads should count; tails are still clipped.
#' @param keep Columns, by name or number, to use whatever the tests say. The
#'   others are still considered.
#' @param exclude Columns to leave out.
#' @param seed The seed for the sample and the starts. Your own random stream is
#'   left as it was, so the same call always gives the same result.
#' @return A list with:
#' * `cluster`: for each row of `x`, with its name; numbered from the largest.
#' * `k`, and the `size` of each cluster.
#' * `features`: a data frame with a row for each column of `x`: `feature`,
#'   `kept`, the `reason`, and `importance`, the share of the scaled column's
#'   variance that lies between the clusters.
#' * `wild`: the numbers of the wild rows.
#' * `scan`: the result of [scan_k()], if `k` was chosen.
#' * `scores`: accuracy, ARI and NMI, if `truth` was given.
#' * `data`: the numeric columns, with missing cells filled.
#' @seealso [summary.dimclust()], [plot.dimclust()], [write_report()] and
#'   [predict()][predict.dimclust_fit].
#' @export
#' @examples
#' wine <- paper_data("wine")
#' fit <- dimclust(wine, truth = wine$class)
#' fit
#' head(fit$features)
#' predict(fit, wine[c(1, 100, 170), ])
dimclust <- function(x, k = NULL, truth = NULL, scale = TRUE, keep = NULL,
                     exclude = NULL, seed = 1) {
  check_flag(scale, "scale")
  seed <- check_count(seed, "seed", least = 0)
  intake <- take_in(x, keep, exclude)
  if (!is.null(truth)) truth <- as_known_classes(truth, intake)
  medians <- gap_medians(intake$x)
  x <- fill_gaps(intake$x, medians)
  if (!is.null(k)) k <- check_k(k, x)

  settings <- list(k = k, scale = scale, forced = intake$forced)
  model <- with_seed(seed, fit_table(x, settings))
  model$medians <- ifelse(is.na(medians), model$medians, medians)
  fit <- new_dimclust(model, x, intake, settings, seed)
  if (!is.null(truth)) {
    fit$scores <- score_all(truth, fit$cluster[intake$rows])
    warn_of_leaked_truth(x, truth, model, intake$names[intake$used])
  }
  if (length(fit$notes) > 0) inform(as_bullets(fit$notes), "intake")
  fit
}

as_known_classes <- function(truth, intake) {
  truth <- check_length(
    as_labels(truth, "truth"), "truth", intake$row_count, "x"
  )
  # An empty row has no class to know.
  truth[-intake$rows] <- truth[[intake$rows[[1]]]]
  as_truth(truth)[intake$rows]
}

# `NA` for the columns that have no gaps to fill.
gap_medians <- function(x) {
  gappy <- if (anyNA(x)) which(is.na(colSums(x))) else integer()
  medians <- vapply(gappy, function(j) stats::median(x[, j], na.rm = TRUE), 0)
  replace(rep(NA_real_, ncol(x)), gappy, medians)
}

fill_gaps <- function(x, medians) {
  if (anyNA(x)) {
    gaps <- which(is.na(x))
    x[gaps] <- medians[(gaps - 1) %/% nrow(x) + 1]
  }
  x
}

# Steps 2 to 6 of the method, on a complete matrix.
fit_table <- function(x, settings) {
  show_progress("Clustering", 0.05)
  training <- training_sample(x, rows_for_k(settings$k))
  signal <- force_columns(find_signal(training), settings$forced)
  show_progress("Clustering", 0.4)
  model <- list(
    scaler = training$scaler, kept = which(signal$kept), signal = signal,
    rows = training$rows, wild = training$wild,
    medians = training$sorted[ceiling(nrow(training$x) / 2), ]
  )
  if (!settings$scale) {
    unit <- max(scaler_ranges(model$scaler)[model$kept])
    model$scaler <- clip_only(model$scaler, rep(unit, ncol(x)))
  }
  if (is.null(settings$k)) model$scan <- scan_model(model, training$x)
  show_progress("Clustering", 0.8)
  k <- settings$k %||% model$scan$k[model$scan$chosen]
  model$mixture <- fit_mixture(scaled_rows(model, training$x), k)
  model
}

force_columns <- function(signal, forced) {
  forced <- forced & signal$varying
  signal$reason[forced & !signal$kept] <- "named in `keep`"
  signal$kept <- signal$kept | forced
  if (any(forced)) signal$found <- signal$clear <- TRUE
  signal
}

scaled_rows <- function(model, x) {
  apply_scaler(model$scaler, x, model$kept)
}

scan_model <- function(model, x) {
  raw <- x[, model$kept, drop = FALSE]
  # Columns that barely stood out may have been picked for a chance pattern.
  doubt <- if (model$signal$clear) 1 else if (model$signal$found) 2 else Inf
  run_k_scan(scaled_rows(model, x), raw, needed = doubt * usual_evidence)
}

table_clusters <- function(model, x) {
  mixture_clusters(model$mixture, scaled_rows(model, x))
}

new_dimclust <- function(model, x, intake, settings, seed) {
  found <- table_clusters(model, x)
  place <- match(seq_len(intake$row_count), intake$rows)
  data <- if (anyNA(place)) x[place, , drop = FALSE] else x
  wild <- intake$rows[model$wild]
  fields <- list(
    cluster = stats::setNames(found[place], intake$row_names),
    k = model$mixture$k, size = tabulate(found, model$mixture$k),
    features = describe_features(model, x, found, intake), wild = wild,
    scan = model$scan,
    notes = c(intake$notes, if (length(wild) > 0) {
      paste0("Left out of the fit: ", list_rows(wild, "wild row"), ".")
    }),
    data = data, used = intake$used, settings = settings, seed = seed,
    versions = c(R = format(getRversion()), dimclust = package_version_text()),
    model = model[c("scaler", "kept", "mixture", "medians")]
  )
  fields$model$signal <- model$signal[c("found", "clear")]
  fields$model$rows <- intake$rows[model$rows]
  classes <- c("dimclust", "dimclust_clustering")
  new_fit(fields, "dimclust", intake$inputs, classes)
}

package_version_text <- function() {
  unname(getNamespaceVersion(topenv()))
}

describe_features <- function(model, x, cluster, intake) {
  importance <- model$signal$importance
  if (model$mixture$k > 1) {
    scaled <- apply_scaler(model$scaler, take_rows(x, model$rows))
    importance <- between_share(unit_columns(scaled), cluster[model$rows])
  }
  everywhere <- function(values, others) replace(others, intake$used, values)
  new_frame(list(
    feature = intake$names,
    kept = everywhere(model$signal$kept, logical(intake$inputs$count)),
    reason = everywhere(model$signal$reason, intake$reason),
    importance = everywhere(importance, numeric(intake$inputs$count))
  ))
}

#' @rdname predict.dimclust_fit
#' @export
predict.dimclust <- function(object, newdata = NULL, ...) {
  check_fit(object)
  if (is.null(newdata)) {
    return(object$cluster)
  }
  columns <- select_inputs(newdata, object$about$inputs, "newdata", object$used)
  x <- as_gappy_matrix(columns, "newdata")
  check_shape(dim(x), "newdata", min_rows = 1)
  cluster <- table_clusters(object$model, fill_gaps(x, object$model$medians))
  cluster[is_empty_row(x)] <- NA
  stats::setNames(cluster, rownames(x))
}
