missing_codes <- local({
  nines <- c(outer(10^(2:9), 1:3, "-"), 999.9, 9999.9)
  c(nines, -nines, -99.9, -99.99, -999.99, -9999.99, -(1:9))
})

# For each column, the values that stand for a missing one. A single such cell
# in a whole table is left to be named as an outlier.
find_missing_codes <- function(x, schema) {
  codes <- vector("list", ncol(x))
  open <- schema$kind == "number" & !schema$forced
  if (!any(open) || is_sparse(x) && is_profile_table(x, schema$kind)) {
    return(codes)
  }
  ends <- describe_columns(set_gaps(x, 0))
  suspects <- which(
    open & (ends$min %in% missing_codes | ends$max %in% missing_codes)
  )
  cells <- 0
  for (j in suspects) {
    values <- column_values(x, j)
    codes[j] <- list(missing_codes_of(values))
    cells <- cells + sum(values %in% codes[[j]])
  }
  if (cells > 1) codes else vector("list", ncol(x))
}

# A code is a value that the column's others make absurd: far beyond their
# range, or negative with nothing between it and values that are not.
missing_codes_of <- function(values) {
  values <- sort(unique(values))
  usual <- values[!values %in% missing_codes]
  if (length(usual) < 2) {
    return(NULL)
  }
  ends <- range(usual)
  gap <- pmax(ends[[1]] - values, values - ends[[2]])
  negative <- values[values < 0]
  detached <- ends[[1]] >= 0 && length(negative) > 0 && length(usual) > 2 &&
    (ends[[1]] > 0 || max(negative) < -1 || any(usual != trunc(usual)))
  codes <- values[gap > 5 * diff(ends) | detached & values < 0]
  if (length(codes) > 0) codes
}

blank_codes <- function(x, codes) {
  values <- stored_values(x)
  for (j in which(lengths(codes) > 0)) {
    cells <- column_cells(x, j)
    values[cells[values[cells] %in% codes[[j]]]] <- NA
  }
  with_values(x, values)
}

# A row with no cells at all.
is_empty_row <- function(x) {
  if (anyNA(x)) margin_gaps(x) == ncol(x) else logical(nrow(x))
}
