# Columns in which a group of rows, however small a share of `x`, lies beyond a
# gap. The steps of a column with few values do not count.
find_apart_columns <- function(x, sample) {
  if (is.null(sample$bulk)) {
    return(FALSE)
  }
  bulk <- sample$bulk
  depth <- unlist(map_dense_columns(x, function(dense, columns) {
    .Call(C_tail_depths, dense, bulk$center[columns], bulk$factor[columns])
  }))
  apart <- depth > deep_valley(ncol(x))
  apart[apart] <- vapply(which(apart), function(j) {
    least <- if (bulk$flat[[j]]) method$fewest_rows else min(50, nrow(x) / 2)
    # A larger group is part of the bulk, and is left to the test for peaks.
    beyond <- widths_from_bulk(x, bulk, j) > 0.75
    length(unique(column_values(x, j))) > least &&
      sum(beyond, na.rm = TRUE) >= method$fewest_rows
  }, TRUE)
  # Many such columns would each set other rows apart, unless they share them.
  if (sum(apart) > 3) apart[apart] <- share_far_rows(x, bulk, which(apart))
  apart
}

# How far each cell of a column lies from the centre of its bulk.
widths_from_bulk <- function(x, bulk, column) {
  abs(column_values(x, column) - bulk$center[[column]]) * bulk$factor[[column]]
}

# Whether most of each column's far rows are far in one other of the `columns`.
share_far_rows <- function(x, bulk, columns) {
  far <- lapply(columns, function(j) which(widths_from_bulk(x, bulk, j) > 1))
  rows <- unlist(far)
  owner <- rep(seq_along(far), lengths(far))
  vapply(seq_along(far), function(i) {
    shared <- tabulate(owner[rows %in% far[[i]]], length(far))
    max(shared[-i]) > length(far[[i]]) / 2
  }, TRUE)
}

# For each column that is `apart`, the row that lies farthest out, so that the
# column is not constant in the sample.
rows_to_show <- function(x, sample, apart) {
  is_constant <- function(j) {
    length(unique(column_values(x, j)[sample$rows])) == 1
  }
  farthest <- function(j) which.max(widths_from_bulk(x, sample$bulk, j))
  vapply(Filter(is_constant, which(apart)), farthest, 0L)
}
