# Ways through a large table, dense or sparse, that copy a part at a time.

# Cuts `items` into a list of blocks of at most `size`.
blocks_of <- function(items, size) {
  size <- max(1, floor(size))
  lapply(seq_len(ceiling(length(items) / size)), function(block) {
    items[seq((block - 1) * size + 1, min(block * size, length(items)))]
  })
}

# Blocks of `columns`, each of which holds `cells` values.
column_blocks <- function(columns, cells, least = 1) {
  blocks_of(columns, max(2^20 / max(cells, 1), least))
}

# Joins the blocks' results, which are lists of vectors and matrices.
bind_blocks <- function(results) {
  if (length(results) == 1) {
    return(results[[1]])
  }
  bind <- function(...) if (is.matrix(..1)) rbind(...) else c(...)
  do.call(Map, c(list(bind), results))
}

# Binds `f(rows)` over chunks of row numbers. Each row needs `width` values.
over_rows <- function(count, width, f) {
  bind_blocks(lapply(blocks_of(seq_len(count), 2^22 / max(width, 1)), f))
}

# A list of `f(dense, columns)` for blocks of columns that make up these `rows`
# of `x`. A whole dense table is one block, since it needs no copy.
map_dense_columns <- function(x, f, rows = seq_len(nrow(x))) {
  columns <- seq_len(ncol(x))
  if (!is_sparse(x) && length(rows) == nrow(x)) {
    return(list(f(x, columns)))
  }
  lapply(column_blocks(columns, length(rows)), function(block) {
    f(as.matrix(subtable(x, rows, block)), block)
  })
}

# Some `rows` and `columns`, with no copy if they are the whole table. Matrix's
# own subsetting reads every entry, so it is left the rows that are out of
# order.
subtable <- function(x, rows = seq_len(nrow(x)), columns = seq_len(ncol(x))) {
  in_order <- length(rows) > 0 && !is.unsorted(rows, strictly = TRUE)
  all_rows <- in_order && length(rows) == nrow(x)
  if (all_rows && identical(columns, seq_len(ncol(x)))) {
    return(x)
  }
  if (is_sparse(x) && in_order && length(columns) > 0) {
    sparse_subtable(x, rows, columns)
  } else if (all_rows) {
    x[, columns, drop = FALSE]
  } else {
    x[rows, columns, drop = FALSE]
  }
}

sparse_subtable <- function(x, rows, columns) {
  slots <- .Call(
    C_sparse_subtable, table_parts(x), as.integer(rows), as.integer(columns)
  )
  x@Dimnames <- list(rownames(x)[rows], colnames(x)[columns])
  with_slots(x, slots, length(rows))
}

column_values <- function(x, column) {
  if (!is_sparse(x)) {
    return(x[, column])
  }
  stored <- column_cells(x, column)
  replace(numeric(nrow(x)), x@i[stored] + 1L, x@x[stored])
}
