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
  two_valued <- kind[entries$columns] %in% c("flag", "category")
  blocks <- column_blocks(seq_along(entries$columns), nrow(x))
  about <- bind_blocks(lapply(blocks, function(block) {
    survey_entries(entry_values(lapply(entries, `[`, block), x))
  }))
  width <- about$width
  # By its own spread, a rare flag would outweigh every other column.
  spread <- width * ifelse(two_valued, 0.5, about$spread)
  in_units <- function(unit) {
    steps <- about$steps * width * reciprocal(unit)
    c(linear_scaler(about$center, width, unit), list(steps = steps))
  }
  ranks <- c(lapply(about[c("from", "to")], t), list(steps = about$rank_steps))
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
  hidden <- !entries$columns %in% which(selection$apart)
  lapply(scalers, function(scaler) {
    c(entries, list(
      from = scaler$from, to = scale_columns(scaler$to, weight),
      # Two Gaussians make one peak if their spread is half their distance.
      blur = sqrt(3) * scaler$steps * weight * hidden
    ))
  })
}

# For each column, with a row for each: the scaler by ranks, the `center` and
# `width` of its bulk, and its `spread` and the `steps` between its tied values
# in such widths.
survey_entries <- function(values) {
  sorted <- sort_columns(values)
  ranks <- fit_scaler(sorted)
  bulk <- bulk_of(sorted)
  width <- reciprocal(bulk$factor)
  width[width == 0] <- (sorted[nrow(sorted), ] - sorted[1, ])[width == 0]
  clipped <- apply_scaler(clip_only(ranks, width), sorted)
  steps_by <- function(scaler) {
    .Call(C_rounding_spreads, apply_scaler(scaler, sorted))
  }
  list(
    from = t(ranks$from), to = t(ranks$to), rank_steps = steps_by(ranks),
    center = bulk$center, width = width, spread = describe_columns(clipped)$sd,
    steps = steps_by(linear_scaler(bulk$center, width, width))
  )
}

is_one_unit <- function(spread) {
  ends <- stats::quantile(spread, c(0.1, 0.9), type = 1, names = FALSE)
  ends[[2]] <= 10 * ends[[1]] && max(spread) <= 10 * ends[[2]]
}
