# waveslim's names for the orthonormal filters that are in common use.
wavelet_filters <- c("haar", "d4", "d6", "d8", "d16", "la8", "la16", "la20")

#' Wavelet coefficients
#'
#' Centres the columns, treats each row as a signal along them, takes its
#' discrete wavelet transform, and keeps the coefficients that vary most between
#' rows. `predict()` gives the same coefficients of new rows. It suits columns
#' that have an order, such as times or wavelengths, and needs the waveslim
#' package.
#'
#' Any number of columns works without padding: at a level of odd length, the
#' last value passes to the next level as it is. The transform is therefore
#' orthonormal, and keeping all `ncol(x)` coefficients keeps every distance. For
#' a power of two it is that of `waveslim::dwt()`, with periodic ends and every
#' level.
#'
#' @inheritParams scale_minmax
#' @param dims The number of coefficients to keep. By default, those whose
#'   variance is at least the mean.
#' @param filter The wavelet: `"haar"`, Daubechies' `"d4"`, `"d6"`, `"d8"` or
#'   `"d16"`, or the least asymmetric `"la8"`, `"la16"` or `"la20"`.
#' @return A list. `x` holds the kept coefficients, the most variable first.
#'   `d2.3` is the third detail coefficient at level 2, where level 1 is the
#'   finest. The name that starts with `s` is the smooth coefficient, which
#'   measures the row's overall height. `coefficients` is a data frame of them
#'   all: `coefficient`, `level`, `share` of the variance, and `kept`.
#' @family reducers
#' @export
#' @examplesIf requireNamespace("waveslim", quietly = TRUE)
#' libras <- paper_data("libras")
#' across <- libras[seq(1, 89, by = 2)]
#' wavelet <- reduce_wavelet(across, dims = 6)
#' wavelet
#' predict(wavelet, across[1:2, ])
#' plot(wavelet)
reduce_wavelet <- function(x, dims = NULL, filter = "haar") {
  need_package("waveslim", "for wavelet transforms")
  x <- as_features(x)
  if (!is.null(dims)) dims <- check_count(dims, "dims", most = ncol(x))
  check_choice(filter, wavelet_filters, "filter")
  columns <- describe_columns(x)
  refuse_constant_table(columns)

  model <- c(columns[c("mean", "remainder")], filter = filter)
  all <- transform_rows(x, model, seq_len(ncol(x)))
  spread <- describe_columns(all)$sd
  # Coefficients that tie but for rounding go by their order.
  variance <- signif((spread / max(spread))^2, 10)
  dims <- dims %||% sum(variance >= mean(variance) * (1 - 1e-9))
  kept <- order(-variance)[seq_len(dims)]

  coefficients <- new_frame(c(wavelet_layout(ncol(x)), list(
    share = variance / sum(variance), kept = seq_len(ncol(x)) %in% kept
  )))
  fields <- list(
    x = all[, kept, drop = FALSE], kept = kept, coefficients = coefficients,
    model = model
  )
  new_reducer(fields, inputs_of(x), "Wavelet coefficients", "dimclust_wavelet")
}

# The name and level of each coefficient, the finest first.
wavelet_layout <- function(width) {
  counts <- integer()
  while (width > 1) {
    counts <- c(counts, width %/% 2)
    width <- width - width %/% 2
  }
  level <- rep(seq_along(counts), counts)
  details <- sprintf("d%d.%d", level, sequence(counts))
  list(
    coefficient = c(details, paste0("s", length(counts))),
    level = c(level, length(counts))
  )
}

# The coefficients `kept` of each row. Batches bound the copies that are made.
transform_rows <- function(x, model, kept) {
  names <- list(rownames(x), wavelet_layout(ncol(x))$coefficient[kept])
  out <- matrix(0, nrow(x), length(kept), dimnames = names)
  batch <- max(1, 2^16 %/% ncol(x))
  for (first in seq(1, nrow(x), by = batch)) {
    rows <- first:min(first + batch - 1, nrow(x))
    signals <- t(unname(x[rows, , drop = FALSE])) - model$mean - model$remainder
    out[rows, ] <- t(pyramid(signals, model$filter)[kept, , drop = FALSE])
  }
  out
}

# Every level of the transform of each column.
pyramid <- function(signals, filter) {
  details <- list()
  while (nrow(signals) > 1) {
    halves <- split_signals(signals, filter)
    details <- c(details, list(halves$d1))
    odd <- if (nrow(signals) %% 2 == 1) signals[nrow(signals), ]
    signals <- rbind(halves$s1, odd, deparse.level = 0)
  }
  do.call(rbind, c(details, list(signals)))
}

# waveslim takes one signal at a time. Laid end to end, each after a copy of its
# own tail, all of them take one call and still wrap round on themselves.
split_signals <- function(signals, filter) {
  pairs <- nrow(signals) %/% 2
  overlap <- waveslim::wave.filter(filter)$length - 2
  wrapped <- seq(-overlap, 2 * pairs - 1) %% (2 * pairs) + 1
  halves <- waveslim::dwt(signals[wrapped, ], filter, n.levels = 1)
  lapply(halves, function(half) {
    dim(half) <- c(length(wrapped) / 2, ncol(signals))
    if (overlap > 0) half[-seq_len(overlap / 2), , drop = FALSE] else half
  })
}

#' @export
reduce_rows.dimclust_wavelet <- function(fit, x) {
  transform_rows(x, fit$model, fit$kept)
}

#' @export
describe_fit.dimclust_wavelet <- function(fit) {
  sprintf(
    "Kept, of the %s filter: %s. They hold %.1f%% of the variance.",
    fit$model$filter, list_some(colnames(fit$x), 12),
    100 * glance_fit(fit)$cumulative
  )
}

#' @export
glance_fit.dimclust_wavelet <- function(fit) {
  share <- sum(fit$coefficients$share[fit$kept])
  list(filter = fit$model$filter, cumulative = share)
}
