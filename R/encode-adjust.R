# Removes the effect of a centred `design` matrix from each column, by least
# squares. It is added to numbers, and multiplies counts and intensities. Flags
# and categories stay as they are.

# The `effects`, with a column for each of `x`, and the mean share of the
# columns' variance that they `explained`.
fit_adjustment <- function(x, kind, design) {
  rows <- thin_rows(nrow(x), method$valley_rows)
  x <- subtable(x, rows)
  design <- design[rows, , drop = FALSE]
  scale <- adjusting_scale(x, kind)
  if (all(scale == "none")) {
    abort(
      "{.arg adjust} needs columns of numbers to adjust, and {.arg x} has only
       flags and categories.",
      "argument"
    )
  }
  values <- on_adjusting_scale(dense_if_shifted(x, scale), scale)
  moments <- column_moments(values)
  unit <- reciprocal(sqrt(colSums(design^2)))
  correlations <- crossprod(scale_columns(design, unit))
  inverse_root <- symmetric_power(correlations, -0.5) * unit
  along <- centered_times(values, design %*% inverse_root, moments$mean, TRUE)
  effects <- inverse_root %*% t(along)
  # Counts change by a share of their mean.
  effects <- scale_columns(
    effects, ifelse(scale == "ratio", reciprocal(moments$mean), scale != "none")
  )
  shares <- rowSums((along * reciprocal(moments$sd))^2) / (nrow(x) - 1)
  list(
    effects = effects, scale = scale,
    explained = mean(shares[scale != "none" & moments$sd > 0])
  )
}

adjusting_scale <- function(x, kind) {
  scales <- c(
    number = "sum", ordinal = "sum", intensity = "log", count = "ratio",
    flag = "none", category = "none"
  )
  scale <- unname(scales[kind])
  # Zeros must stay zeros where a row is compared by which cells it has.
  if (is_profile_table(x, kind)) scale[profile_columns(kind)] <- "ratio"
  scale
}

# An effect that is added leaves no zeros, and nor does a log.
dense_if_shifted <- function(x, scale) {
  if (any(scale %in% c("sum", "log"))) as_table(x, "x") else x
}

on_adjusting_scale <- function(x, scale) {
  x <- with_means_in_gaps(x)
  counts <- scale == "ratio"
  if (any(counts)) {
    depth <- row_depths(subtable(x, columns = which(counts)))
    x <- scale_cells(x, counts, function(rows, cols) reciprocal(depth)[rows])
  }
  logged <- scale == "log"
  if (any(logged)) {
    x[, logged] <- log_above(x[, logged], positive_quantile(x[, logged], 0.1))
  }
  x
}

# Multiplies the cells of some `columns` by `factor(rows, columns)`.
scale_cells <- function(x, columns, factor) {
  if (is_sparse(x)) {
    cols <- stored_columns(x)
    factors <- replace(factor(x@i + 1L, cols), !columns[cols], 1)
    return(with_values(x, x@x * factors))
  }
  for (j in which(columns)) x[, j] <- x[, j] * factor(seq_len(nrow(x)), j)
  x
}

remove_effects <- function(adjustment, x, design) {
  scale <- adjustment$scale
  x <- dense_if_shifted(x, scale)
  effect <- function(rows, cols) {
    Reduce(`+`, lapply(seq_len(ncol(design)), function(i) {
      design[rows, i] * adjustment$effects[i, cols]
    }))
  }
  for (j in which(scale == "sum")) {
    x[, j] <- x[, j] - effect(seq_len(nrow(x)), j)
  }
  x <- scale_cells(x, scale == "log", function(...) exp(-effect(...)))
  # A count that is hardly ever seen in a batch cannot be scaled up to the rest.
  scale_cells(x, scale == "ratio", function(...) 1 / pmax(1 + effect(...), 0.1))
}

# The same adjustment, for a table of only some `columns`.
adjustment_of <- function(adjustment, columns) {
  list(
    effects = adjustment$effects[, columns, drop = FALSE],
    scale = adjustment$scale[columns]
  )
}
