sort_columns <- function(x) {
  .Call(C_sort_columns, x)
}

# A broken line for each column; see src/columns/scaler.h. `with_depths` adds
# the `depth` of the deepest valley in each clipped column.
fit_scaler <- function(x, with_depths = FALSE) {
  .Call(C_fit_scaler, x, with_depths)
}

# Line number `i` is for column `columns[i]`. With `straight` lines it only
# clips, and `to_unit` then gives each column mean 0 and length 1.
apply_scaler <- function(scaler, x, columns = seq_len(ncol(x)),
                         straight = FALSE, to_unit = FALSE) {
  .Call(C_apply_scaler, x, columns, scaler$from, scaler$to, straight, to_unit)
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

# The `center` of the bulk of each column, and the `factor` that makes its width
# 1. It leaves out up to five rows at each end, so that outliers cannot hide
# each other.
bulk_of <- function(x) {
  count <- nrow(x)
  ends <- inner_ends(x, 1 + max(count %/% 100, min(5, count %/% 10)))
  width <- ends$high - ends$low
  width[width < 1 / largest_value] <- 0
  list(center = ends$low + width / 2, factor = reciprocal(width))
}

# Each column's `low` and `high` values at this `place` from its two ends.
inner_ends <- function(x, place) {
  .Call(C_inner_ends, x, place)
}

# How many widths each row's farthest cell lies from the centre. Gaps count 0.
row_reaches <- function(x, bulk) {
  reach <- 0
  map_dense_columns(x, function(dense, columns) {
    own <- .Call(
      C_row_reaches, dense, bulk$center[columns], bulk$factor[columns]
    )
    reach <<- pmax(own, reach)
    NULL
  })
  reach
}

# Lines that count in `unit` for three widths each way, and by the log beyond
# that, so that a far group stays far and one huge cell cannot flatten the rest.
linear_scaler <- function(center, width, unit) {
  steps <- 0:15
  both_ways <- function(half) c(-rev(half), 0, half)
  from <- outer(both_ways(3 * 4^steps), width) + rep(center, each = 33)
  list(
    from = pmin(pmax(from, -2 * largest_value), 2 * largest_value),
    to = outer(both_ways(3 + 3 * steps), width * reciprocal(unit))
  )
}

scaler_of <- function(scaler, columns) {
  lapply(scaler[c("from", "to")], subtable, columns = columns)
}
