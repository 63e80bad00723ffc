# A missing cell is copied from one of the row's nearest complete rows. An
# average would put the row between clusters, and a draw from the whole column
# would put it in another.

# `x` is the sample. Rows are compared on its most important columns.
fit_donors <- function(x, kind, selection) {
  most <- min(method$donor_rows, max(20, 2^21 %/% ncol(x)))
  gappy <- subtable(x, thin_rows(nrow(x), most))
  if (!is.null(rownames(gappy))) rownames(gappy) <- NULL
  drawn <- draw_into_gaps(gappy)
  telling <- utils::head(order(-selection$importance), method$wide_columns)
  view <- column_views(drawn, kind, sort(telling), selection)[[1]]
  donors <- list(rows = drawn, view = view)
  # Each round fills the donors' own gaps from better donors.
  for (round in seq_len(if (anyNA(gappy) && nrow(gappy) > 1) 3 else 0)) {
    near <- find_donors(donors, gappy, skip = 1)
    donors$rows <- fill_gaps(donors, gappy, near)
  }
  donors
}

# For each row of `x` that has gaps, its nearest donors after the first `skip`.
# A donor's own nearest is itself. It is `NULL` if no row has gaps.
find_donors <- function(donors, x, skip = 0) {
  if (!anyNA(x)) {
    return(NULL)
  }
  rows <- which(margin_gaps(x) > 0)
  count <- min(method$near_donors + skip, nrow(donors$rows))
  known <- encode_columns(donors$view, donors$rows)
  width <- max(ncol(known), cells_per_row(x))
  found <- over_rows(length(rows), width, function(i) {
    gappy <- encode_columns(donors$view, subtable(x, rows[i]))
    list(nearest = .Call(C_nearest_donors, gappy, known, count))
  })
  near <- matrix(NA_integer_, nrow(x), count - skip)
  near[rows, ] <- found$nearest[, seq(skip + 1, count)]
  near
}

# Neighbouring columns come from different donors, so that no row becomes a
# copy of one. Another `turn` gives another of the possible fills.
fill_gaps <- function(donors, x, near = find_donors(donors, x), turn = 0) {
  if (!anyNA(x)) {
    return(x)
  }
  gaps <- find_cells(x, is.na)
  donor <- near[cbind(gaps$row, (gaps$col + turn) %% ncol(near) + 1)]
  set_gaps(x, as.matrix(donors$rows)[cbind(donor, gaps$col)])
}

# For a column's variance and its regression, its mean adds nothing.
with_means_in_gaps <- function(x) {
  means <- lapply(gappy_columns(x), function(j) {
    values <- column_values(x, j)
    rep(replace_gaps(mean(values, na.rm = TRUE), 0), sum(is.na(values)))
  })
  set_gaps(x, unlist(means, use.names = FALSE))
}
