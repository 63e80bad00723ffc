#' Keep the columns that carry structure
#'
#' The column selection of [dimclust()]. Clusters make columns depend on each
#' other, or give one column several peaks, so a column that shows neither is
#' dropped as noise. It needs no scaling first, and gives the same answer each
#' time.
#'
#' A column is kept if:
#'
#' * its strongest correlation with another column, or the sum of all its
#'   squared correlations, is beyond chance. The false discovery rate is 0.5%,
#'   or 5% if that finds nothing or misses much;
#' * or it has a deeper valley between two peaks than any of those. More than
#'   three such columns are not added to correlated ones, since each would split
#'   the rows in its own way;
#' * or it follows the kept columns, or differs between the cells of a fine
#'   k-means on them.
#'
#' If no column stands out, all that vary are kept. The tests use at most 3,000
#' rows, and their time grows with the square of the columns.
#'
#' @inheritParams scale_minmax
#' @param dims The number of columns to keep, from the most important, in place
#'   of letting the tests decide.
#' @return A reducer: `x` holds the kept columns as they were, and `kept` their
#'   positions. `features` has each column's `importance`, which is the share of
#'   its variance between the cells, with the `reason` for the tests' verdict.
#'   [predict()][predict.dimclust_fit] selects from new rows.
#' @family reducers
#' @export
#' @examples
#' set.seed(1)
#' noisy <- cbind(iris[1:4], noise = matrix(rnorm(150 * 50), 150))
#' reduce_signal(noisy)
reduce_signal <- function(x, dims = NULL) {
  x <- as_features(x)
  signal <- with_seed(1, find_signal(training_sample(x)))
  kept <- if (is.null(dims)) {
    which(signal$kept)
  } else {
    choose_best(signal$kept + signal$importance, signal$varying, dims)
  }
  features <- c(
    list(feature = feature_names(x)), signal[c("importance", "reason")]
  )
  new_selector(x, kept, features, "Selection of signal", "dimclust_signal")
}

# For each column of a training sample: `kept`, `varying`, `reason` and
# `importance`. `found` says whether any column stood out, and `clear` whether
# one did by the strict tests.
find_signal <- function(training) {
  scaled <- apply_scaler(training$scaler, training$x)
  varying <- describe_columns(scaled)$sd > 0
  if (!any(varying)) abort("Every column of {.arg x} is constant.", "constant")
  unit <- unit_columns(scaled)
  cubes <- column_cubes(unit)

  screen <- screen_columns(training, unit, cubes, varying)
  reason <- screen$reason
  found <- !all(is.na(reason))
  if (!found) reason[varying] <- "no column stands out"
  for (round in 1:2) {
    kept <- !is.na(reason)
    cells <- fine_cells(scaled[, kept, drop = FALSE])
    added <- varying & !kept
    if (any(added)) added <- added & follows_kept(unit, cubes, kept, cells)
    if (!any(added)) break
    reason[added] <- "follows the kept columns"
  }
  kept <- !is.na(reason)
  reason[!kept] <- ifelse(
    varying[!kept], "no more structure than chance", "constant"
  )
  list(
    kept = kept, varying = varying, reason = reason, found = found,
    clear = screen$clear, importance = between_share(unit, cells)
  )
}

# The `reason` for each column that is kept at first.
screen_columns <- function(training, unit, cubes, varying) {
  clipping <- clip_only(training$scaler, scaler_ranges(training$scaler))
  clipped <- unit_columns(apply_scaler(clipping, training$x))
  log_p <- pmin(
    test_best_partner(unit, cubes), test_all_partners(clipped, varying)
  )
  log_p <- ifelse(varying, log_p + log(2), 0)
  related <- discoveries(log_p)

  depth <- .Call(C_valley_depths, apply_scaler(clipping, training$sorted))
  peaked <- has_lone_peaks(depth, related)
  clear <- any(related) || any(depth > deep_valley(length(depth)))
  if (!any(related | peaked)) {
    related <- false_discovery_rates(log_p) <= loose_rate
  }
  reason <- rep(NA_character_, ncol(unit))
  reason[related] <- "correlated with other columns"
  reason[peaked] <- "has several peaks"
  list(reason = reason, clear = clear)
}

# Deeper than chance gives in any of `count` columns, at the strict rate.
deep_valley <- function(count) {
  sqrt(2 * log(count / strict_rate))
}

has_lone_peaks <- function(depth, related) {
  bar <- deep_valley(length(depth))
  # Among many columns, one that stands well above all the rest counts too.
  if (length(depth) >= 10) {
    bar <- min(bar, max(2.5, sort(depth, decreasing = TRUE)[[2]] + 1))
  }
  peaked <- !related & depth > max(bar, depth[related])
  peaked & !(any(related) && sum(peaked) > 3)
}

fine_cells <- function(scaled) {
  scores <- principal_axes(scaled, 10)$scores
  quick_kmeans(scores, max(2, min(12, nrow(scores) %/% 15)), restarts = 3)
}

follows_kept <- function(unit, cubes, kept, cells) {
  log_p <- log(3) + pmin(
    test_all_partners(unit, kept), test_groups(unit, cells, cubes),
    test_groups(unit_columns(abs(unit)), cells),
    na.rm = TRUE
  )
  discoveries(ifelse(kept, -Inf, log_p))
}
