# A column view sends each of some `columns` through a broken line, `from` and
# `to`. A category has an entry for each `level`, which is `NA` for the rest.
# `blur` is the spread that would hide the steps between an entry's values.

# The `columns` and `level` of a view of some `columns` of the sample `x`.
list_entries <- function(x, kind, columns = seq_len(ncol(x))) {
  levels <- as.list(rep(NA_real_, length(columns)))
  for (i in which(kind[columns] == "category")) {
    counts <- tabulate(x[, columns[[i]]])
    levels[[i]] <- sort(utils::head(
      order(-counts)[seq_len(max(1, sum(counts > 0)))],
      method$most_levels
    ))
  }
  list(columns = rep(columns, lengths(levels)), level = unlist(levels))
}

entry_values <- function(entries, x) {
  values <- as.matrix(subtable(x, columns = entries$columns))
  for (i in which(!is.na(entries$level))) {
    values[, i] <- values[, i] == entries$level[[i]]
  }
  values
}

encode_columns <- function(view, x) {
  if (is_sparse(x) || !all(is.na(view$level))) {
    apply_scaler(view[c("from", "to")], entry_values(view, x))
  } else {
    apply_scaler(view[c("from", "to")], x, view$columns)
  }
}

# Up to three views of some `columns` of a complete sample. The `selection`
# gives each column's `weight`, and those whose gap sets a few rows `apart`.
column_views <- function(x, kind, columns, selection, scale = TRUE) {
  entries <- list_entries(x, kind, columns)
  sorted <- sort_columns(entry_values(entries, x))
  two_valued <- kind[entries$columns] %in% c("flag", "category")
  ranks <- fit_scaler(sorted)
  bulk <- bulk_of(sorted)
  width <- reciprocal(bulk$factor)
  width[width == 0] <- (sorted[nrow(sorted), ] - sorted[1, ])[width == 0]
  clipped <- apply_scaler(clip_only(ranks, width), sorted)
  # By its own spread, a rare flag would outweigh every other column.
  spread <- width * ifelse(two_valued, 0.5, describe_columns(clipped)$sd)
  in_units <- function(unit) linear_scaler(bulk$center, width, unit)
  largest <- max(spread[!two_valued | !scale], 0)
  common <- in_units(ifelse(two_valued & scale, spread, largest))
  scalers <- if (!scale) {
    list(common = common)
  } else if (mean(two_valued) < 0.1 && is_one_unit(spread[!two_valued])) {
    list(z = in_units(spread), ranks = ranks, common = common)
  } else {
    list(z = in_units(spread), ranks = ranks, range = in_units(width))
  }
  # A change of level moves two indicators, and should count as a flag's does.
  weight <- selection$weight[entries$columns] *
    ifelse(is.na(entries$level), 1, sqrt(0.5))
  lapply(scalers, function(scaler) {
    scaler$to <- scale_columns(scaler$to, weight)
    steps <- .Call(C_rounding_spreads, apply_scaler(scaler, sorted))
    steps[entries$columns %in% which(selection$apart)] <- 0
    # Two Gaussians make one peak if their spread is half their distance.
    c(entries, scaler, list(blur = sqrt(3) * steps))
  })
}

is_one_unit <- function(spread) {
  ends <- stats::quantile(spread, c(0.1, 0.9), type = 1, names = FALSE)
  ends[[2]] <= 10 * ends[[1]] && max(spread) <= 10 * ends[[2]]
}
