check_k <- function(k, x, arg = "k") {
  k <- check_count(k, arg, most = nrow(x))
  check_distinct(k, count_distinct_rows(x, k), arg)
}

check_distinct <- function(k, distinct, arg = "k") {
  if (k > distinct) {
    abort(
      "{.arg {arg}} asks for {k} clusters, but {.arg x} has only {distinct}
       distinct row{?s}.",
      "distinct"
    )
  }
  k
}

count_distinct_rows <- function(x, limit) {
  .Call(C_count_distinct_rows, x, limit)
}

# The numbers of clusters to choose from, less those that `x` cannot give. It
# may be sparse or have gaps.
check_wanted <- function(k, x) {
  if (length(k) == 1) check_count(k, "k", most = nrow(x))
  k <- check_counts(k, "k")
  distinct <- count_distinct_rows(row_keys(x), min(max(k), nrow(x)))
  check_distinct(k[[1]], distinct)
  k[k <= distinct]
}

# A dense, complete matrix whose rows are equal where those of `x` are.
row_keys <- function(x) {
  x <- set_gaps(x, 0)
  # Rows that differ almost surely have different sums under uneven weights.
  if (is_sparse(x)) times(x, matrix(sin(seq_len(ncol(x))))) else x
}
