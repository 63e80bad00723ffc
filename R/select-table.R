# The sample as some `rows` of a complete matrix `x`, which has a column for
# each entry of a `source` column. A table of plain numbers serves as it stands.
sampled_entries <- function(x, kind, rows) {
  if (!is_sparse(x) && !anyNA(x) && !"category" %in% kind) {
    return(list(x = x, rows = rows, source = seq_len(ncol(x))))
  }
  x <- as.matrix(complete_sample(x, rows))
  entries <- list_entries(x, kind)
  list(
    x = entry_values(entries, x), rows = seq_along(rows),
    source = entries$columns
  )
}

read_entries <- function(values, columns) {
  subtable(values$x, values$rows, columns)
}

fit_entry_scaler <- function(values) {
  of_block <- function(dense, columns) fit_scaler(dense, with_depths = TRUE)
  fits <- map_dense_columns(values$x, of_block, values$rows)
  part <- function(name) lapply(fits, `[[`, name)
  list(
    from = do.call(cbind, part("from")), to = do.call(cbind, part("to")),
    depth = unlist(part("depth"))
  )
}

# Some `columns` through their lines of the scaler.
scale_entries <- function(values, scaler, columns, ...) {
  lines <- scaler_of(scaler, columns)
  if (length(values$rows) == nrow(values$x)) {
    apply_scaler(lines, values$x, columns, ...)
  } else {
    apply_scaler(lines, read_entries(values, columns), ...)
  }
}

# The scaled columns of `values`, each of mean 0 and length 1, or all zero. They
# are made a block at a time and never held, so a wide table is not copied.
# `read(columns)` gives some of them, and `varying` marks those that are not 0.
unit_table <- function(values, scaler, family, straight = FALSE) {
  scaled <- function(columns) {
    scale_entries(values, scaler, columns, straight = straight, to_unit = TRUE)
  }
  rows <- length(values$rows)
  shared <- tabulate(family)[family] > 1
  read <- function(columns) {
    if (!any(shared[columns])) {
      return(scaled(columns))
    }
    whole <- which(family %in% family[columns])
    unit <- uncorrelated_within(scaled(whole), family[whole])
    subtable(unit, columns = match(columns, whole))
  }
  varying <- scaler_ranges(scaler) > 0
  for (block in column_blocks(which(shared), rows)) {
    varying[block] <- column_shapes(read(block))$fourths > 0
  }
  list(rows = rows, count = length(family), read = read, varying = varying)
}

# Each column of a family becomes what it adds to those before it.
uncorrelated_within <- function(unit, family) {
  families <- split(seq_along(family), family)
  for (members in families[lengths(families) > 1]) {
    factors <- qr(unit[, members])
    unit[, members] <- 0
    rank <- seq_len(factors$rank)
    unit[, members[rank]] <- qr.Q(factors)[, rank]
  }
  unit
}

# A block is at least square, to repay the square matrix that it meets.
unit_blocks <- function(table, columns = seq_len(table$count)) {
  column_blocks(columns, table$rows, least = table$rows)
}

# Binds `measure(unit)` over all the blocks.
measure_table <- function(table, measure) {
  bind_blocks(lapply(unit_blocks(table), function(block) {
    measure(table$read(block))
  }))
}

# Each unit column's sums of `cubes` and `fourths`, and the `share` of its
# variance that lies between the groups; or those of its absolute values.
column_shapes <- function(unit, group = rep(1L, nrow(unit)), of_sizes = FALSE) {
  .Call(C_measure_columns, unit, group, of_sizes)
}

# The `chosen` columns that vary are the pool's `members`. It has the cross
# `products` of their rows, or of the `columns` themselves if those are fewer.
new_pool <- function(table, chosen = TRUE) {
  members <- chosen & table$varying
  if (sum(members) <= table$rows) {
    unit <- table$read(which(members))
    return(list(
      members = members, columns = unit, products = cross_products(unit),
      row_squares = rowSums(unit^2)
    ))
  }
  products <- 0
  for (block in unit_blocks(table, which(members))) {
    products <- products + cross_products(table$read(block), FALSE)
  }
  list(members = members, products = products, row_squares = diag(products))
}

# Each unit column's sum of squared correlations with the pool's members.
pool_totals <- function(pool, unit) {
  if (is.null(pool$columns)) {
    .Call(C_quadratic_forms, unit, pool$products)
  } else {
    rowSums(project(unit, pool$columns, of_columns = TRUE)^2)
  }
}

# The share of each column's cells in these `rows` that are not missing.
known_shares <- function(x, rows) {
  shares <- rep(1, ncol(x))
  for (j in gappy_columns(x)) {
    shares[[j]] <- mean(!is.na(column_values(x, j)[rows]))
  }
  shares
}
