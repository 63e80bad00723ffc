# The one sample on which every stage is fitted. It returns the sampled `rows`
# of `x`, each row's `reach` in widths of the columns' `bulk`, and the `wild`
# rows, which are too far out to be sampled.
draw_sample <- function(x, schema, k = NULL) {
  most <- max(method$sample_rows, method$rows_per_cluster * k)
  rows <- sample_up_to(nrow(x), most)
  if (is_profile_table(x, schema$kind) || any(schema$kind == "intensity")) {
    return(list(rows = rows, wild = integer(), reach = numeric(nrow(x))))
  }
  bulk <- bulk_in(x, rows, schema$kind)
  reach <- row_reaches(x, bulk)
  # Among many columns, every row has some far cell.
  reach <- reach / max(1, stats::quantile(reach[rows], 0.9, type = 1))
  wild <- which(reach > 5)
  rows <- setdiff(rows[!is_repeat(x, rows)], wild)
  list(
    rows = with_distinct_rows(rows, x, min(k %||% 2)), wild = wild,
    reach = reach, bulk = bulk
  )
}

# Where nearly all rows share one value, those that do not are far but not wild.
bulk_in <- function(x, rows, kind) {
  of_block <- function(dense, columns) bulk_of(draw_into_gaps(dense))
  bulk <- bind_blocks(map_dense_columns(x, of_block, rows))
  leveled <- kind %in% leveled_kinds
  bulk$flat <- bulk$factor == 0
  for (j in which(bulk$flat & !leveled)) {
    ends <- range(column_values(x, j), na.rm = TRUE)
    bulk$factor[[j]] <- 4 * reciprocal(diff(ends))
  }
  bulk$factor[leveled | bulk$factor > largest_value] <- 0
  bulk
}

has_distinct_rows <- function(x, count) {
  count_distinct_rows(row_keys(x), count) >= count
}

# Adds to `rows` if they do not hold `count` different ones.
with_distinct_rows <- function(rows, x, count) {
  count <- max(count, 2)
  enough <- function(rows) has_distinct_rows(subtable(x, rows), count)
  if (enough(utils::head(rows, 2 * count)) || enough(rows)) {
    return(rows)
  }
  ranks <- .Call(C_rank_distinct_rows, row_keys(x))
  sort(union(rows, match(seq_len(min(count, max(ranks))), ranks)))
}

# Rows count as often as they occur. But where most measured rows occur several
# times, the table was repeated or resampled, and the repeats are no evidence.
is_repeat <- function(x, rows) {
  sampled <- function(columns) {
    row_keys(as.matrix(subtable(x, rows, seq_len(columns))))
  }
  # A few columns tell most rows apart, and reading along a wide row is slow.
  few <- sampled(min(ncol(x), 50))
  if (count_distinct_rows(few, length(rows)) == length(rows)) {
    return(FALSE)
  }
  x <- sampled(ncol(x))
  distinct <- count_distinct_rows(x, nrow(x))
  if (distinct == nrow(x) || distinct < 20) {
    return(FALSE)
  }
  if (max(1 + colSums(diff(sort_columns(x)) > 0)) < 0.9 * distinct) {
    return(FALSE)
  }
  row <- .Call(C_rank_distinct_rows, x)
  copies <- tabulate(row)
  usual <- mean(copies[copies <= stats::quantile(copies, 0.95, type = 1)])
  place_in_group(row) > pmax(1, round(copies / usual))[row]
}

# 1 for the first member of each group, 2 for the second, and so on.
place_in_group <- function(group) {
  place <- integer(length(group))
  place[order(group)] <- sequence(tabulate(group))
  place
}

# Draws from a column's own values tie it to no other column, so they suit the
# tests of which columns are related.
draw_into_gaps <- function(x) {
  drawn <- lapply(gappy_columns(x), function(j) {
    values <- column_values(x, j)
    gaps <- is.na(values)
    known <- if (all(gaps)) 0 else values[!gaps]
    known[sample.int(length(known), sum(gaps), replace = TRUE)]
  })
  set_gaps(x, unlist(drawn, use.names = FALSE))
}

complete_sample <- function(x, rows) {
  draw_into_gaps(subtable(x, rows))
}

# Some `rows` of `x`, from the sample's own copy if it has them all, since
# taking rows from a sparse table reads every entry.
rows_from <- function(x, sample, rows) {
  place <- match(rows, sample$rows)
  if (anyNA(place)) subtable(x, rows) else subtable(sample$x, place)
}
