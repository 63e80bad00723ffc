# A few numeric views of the columns. The first is the one in which distances
# are least distorted.

# `x` is the complete sample, and `selection` the verdict on its columns.
fit_views <- function(x, schema, selection, scale = TRUE) {
  kind <- schema$kind
  kept <- which(selection$kept)
  views <- function(columns) column_views(x, kind, columns, selection, scale)
  if (!is.null(selection$profile)) {
    profiles <- count_views(x, selection$profile, schema$forced)
    return(with_others(profiles, views, setdiff(kept, selection$profile), x))
  }
  shared <- kept[kind[kept] %in% c("intensity", "number") & scale]
  patterns <- function(floors, counts) {
    profiles <- Map(function(floor, count) {
      level_view(x, shared, schema$forced, floor, count)
    }, floors, counts)
    with_others(profiles, views, setdiff(kept, shared), x)
  }
  most <- method$variable_columns
  # A pattern needs more than two columns.
  if (sum(kind[shared] == "intensity") > 2) {
    return(patterns(c(0.75, 0.5, 0.25), most / c(1, 5, 2)))
  }
  plain <- views(kept)
  if (length(shared) < method$wide_columns || is.null(plain$common)) {
    return(plain)
  }
  c(plain[c("common", "ranks")], patterns(c(NA, NA), most / c(1, 5)))
}

# Other columns beside a profile each count as much as one of its own.
with_others <- function(profiles, views, others, x) {
  if (length(others) == 0) {
    return(profiles)
  }
  lapply(profiles, beside = views(others)[[1]], function(profile, beside) {
    unit <- stats::median(column_moments(encode_rows(profile, x))$sd)
    beside[c("to", "blur")] <- lapply(beside[c("to", "blur")], `*`, unit)
    c(profile, list(beside = beside))
  })
}

encode_rows <- function(view, x) {
  rows <- switch(view$type %||% "columns",
    columns = encode_columns(view, x),
    counts = log_counts(counts_in(view, x), view),
    levels = encode_levels(view, x)
  )
  if (is.null(view$beside)) {
    rows
  } else {
    cbind(rows, encode_columns(view$beside, x))
  }
}

# The columns whose values the views compare.
viewed_columns <- function(views) {
  unique(unlist(lapply(views, entry_columns)))
}

# The column of the table behind each column of the view.
entry_columns <- function(view) {
  c(view$columns[view$variable %||% TRUE], view$beside$columns)
}

# A sentence on what was done to a table of many columns in one unit.
describe_views <- function(views) {
  view <- views[[1]]
  if (is_count_view(view)) {
    paste0(
      "Each row was scaled to the same total, and the log was taken of the ",
      count_of(length(view$variable), "most variable column"), "."
    )
  } else if (!is.null(view$floor)) {
    paste0(
      "The log was taken of intensities above ", format(view$floor, digits = 3),
      ", each row's level was removed, and the most variable columns were ",
      "given the most weight."
    )
  }
}
