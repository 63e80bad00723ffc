# Fits that cost more than linear time use at most this many rows.
most_fitted_rows <- 3000

sort_columns <- function(x) {
  .Call(C_sort_columns, x)
}

# A broken line for each column; see src/stats/scaler.h.
fit_scaler <- function(sorted) {
  .Call(C_fit_scaler, sorted)
}

apply_scaler <- function(scaler, x, columns = seq_len(ncol(x))) {
  .Call(C_apply_scaler, x, columns, scaler$from, scaler$to)
}

# The same knots on straight lines: tails are clipped, and nothing else changes
# but an offset and the `unit` of each column.
clip_only <- function(scaler, unit) {
  knots <- nrow(scaler$from)
  above <- scaler$from - rep(scaler$from[1, ], each = knots)
  list(from = scaler$from, to = above * rep(reciprocal(unit), each = knots))
}

scaler_ranges <- function(scaler) {
  scaler$from[nrow(scaler$from), ] - scaler$from[1, ]
}

# What the column tests and the clustering are fitted to: a sample of the rows
# with the `wild` ones left out, as `x` and `sorted`, and its `scaler`.
training_sample <- function(x, most = most_fitted_rows) {
  rows <- sample_up_to(nrow(x), most)
  sample <- take_rows(x, rows)
  sorted <- sort_columns(sample)
  wild <- find_wild_rows(x, sorted)
  if (any(rows %in% wild)) {
    rows <- setdiff(rows, wild)
    sample <- x[rows, , drop = FALSE]
    sorted <- sort_columns(sample)
  }
  list(
    x = sample, rows = rows, sorted = sorted, scaler = fit_scaler(sorted),
    wild = wild
  )
}

# Rows with a cell more than five ranges from the bulk of its column, and five
# times as far out as most rows reach. The bulk leaves out up to five rows at
# each end, so that wild rows cannot hide each other.
find_wild_rows <- function(x, sorted) {
  count <- nrow(sorted)
  cut <- max(count %/% 100, min(5, count %/% 10))
  low <- sorted[1 + cut, ]
  width <- sorted[count - cut, ] - low
  width[width < 1 / largest_value] <- 0
  reach <- .Call(C_row_reaches, x, low + width / 2, reciprocal(width))
  usual <- stats::quantile(reach, 0.9, type = 1, names = FALSE)
  which(reach > 5 * max(1, usual))
}
