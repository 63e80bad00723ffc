# The kinds of the columns of numbers, where `kind` is `NA`.
type_numbers <- function(x, kind, names) {
  if (anyNA(x)) {
    kind[margin_gaps(x, of_columns = TRUE) == nrow(x)] <- "empty"
  }
  open <- which(is.na(kind))
  if (length(open) > 0) {
    rows <- thin_rows(nrow(x), min(200, max(30, 2^21 %/% ncol(x))))
    kind[open] <- shared_kind(as.matrix(subtable(x, rows, open)))
  }
  plain <- open[kind[open] == "number"]
  kind[plain[has_two_values(x, plain)]] <- "flag"
  refuse_negative_counts(x, kind, names, "x")
  kind
}

# Counts and intensities come in many columns of one unit. A few cells are many
# times the usual one, and each row has a depth or level of its own.
shared_kind <- function(x) {
  values <- if (anyNA(x)) x[!is.na(x)] else x
  values <- values[thin_rows(length(values), 1e5)]
  long_tail <- ncol(x) >= method$fewest_counts && any(values > 0) &&
    max(x, na.rm = TRUE) >= 8 * stats::median(values[values > 0])
  if (!long_tail) {
    return("number")
  }
  kind <- kind_of_cells(values, ncol(x), min(x, na.rm = TRUE))
  if (kind != "number" && rows_have_levels(x)) kind else "number"
}

kind_of_cells <- function(values, columns, least) {
  signs <- c(all(values == trunc(values)), mean(values == 0) >= 0.2)
  wide <- columns >= method$wide_columns
  if (least >= 0 && sum(signs, wide) >= 2) {
    "count"
  } else if (wide && mean(values < 0) < 0.4) {
    "intensity"
  } else {
    "number"
  }
}

# Whether the totals of the odd and the even columns go together, or go against
# each other as shares do. In a table of mixed units, one or two columns make up
# the totals.
rows_have_levels <- function(x) {
  x <- replace_gaps(x, 0)
  sizes <- sort(colSums(abs(x)), decreasing = TRUE)
  odd <- seq_len(ncol(x)) %% 2
  halves <- unit_columns(apply(times(x, cbind(odd, 1 - odd)), 2, rank))
  sum(sizes[1:2]) < sum(sizes) / 2 && abs(sum(halves[, 1] * halves[, 2])) > 0.5
}

# Whether rows are compared by their pattern over many columns, so that zeros
# can stay zeros.
is_profile_table <- function(x, kind) {
  if (sum(kind == "count") >= method$fewest_counts) {
    return(TRUE)
  }
  if (ncol(x) < method$wide_columns) {
    return(FALSE)
  }
  sample <- as.matrix(subtable(x, thin_rows(nrow(x), 50)))
  zeros <- sum(sample == 0, na.rm = TRUE) / length(sample)
  zeros >= if (ncol(x) > method$variable_columns) 0.5 else 0.9
}

has_two_values <- function(x, columns) {
  .Call(C_has_two_values, table_parts(x), as.integer(columns))
}

refuse_negative_counts <- function(x, kind, names, arg) {
  if (!"count" %in% kind || min(stored_values(x), 0, na.rm = TRUE) == 0) {
    return(invisible())
  }
  cells <- find_cells(x, function(values) values < 0)
  first <- match("count", kind[cells$col])
  if (!is.na(first)) {
    abort(
      "{.var {names[[cells$col[[first]]]]}} holds counts, but is negative in row
       {cells$row[[first]]} of {.arg {arg}}.",
      "column"
    )
  }
}

profile_columns <- function(kind) {
  if (any(kind == "count")) kind == "count" else kind != "category"
}
