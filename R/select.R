# Which columns carry structure. For each column of `x` it gives `kept`,
# `varying`, the `reason`, and the `weight` that it gets, from the sampled
# `rows`. `found` says whether any column stood out. `apart` marks columns in
# which a few rows lie apart.
select_columns <- function(x, rows, schema, apart = FALSE) {
  selection <- if (is_profile_table(x, schema$kind)) {
    select_profile(complete_sample(x, rows), schema$kind)
  } else {
    select_related(x, schema$kind, rows)
  }
  added <- list(
    "sets a few rows apart" = apart,
    # Rows may form a shape there that no test of one column sees, and a column
    # of noise does little harm.
    "one of only a few columns" = selection$varying &
      sum(selection$varying) <= method$few_components,
    "named in `keep`" = schema$forced & selection$varying
  )
  for (reason in names(added)) {
    selection$reason[added[[reason]] & !selection$kept] <- reason
    selection$kept <- selection$kept | added[[reason]]
  }
  selection$apart <- rep_len(apart, ncol(x))
  selection$weight[schema$forced] <- 1
  if (any(schema$forced)) selection$found <- TRUE
  selection
}

select_all <- function(x, rows, ...) {
  spread <- describe_columns(complete_sample(x, rows))$sd
  refuse_constant_table(list(sd = spread))
  list(
    kept = spread > 0, reason = ifelse(spread > 0, "all are used", "constant"),
    weight = rep(1, ncol(x)), importance = spread, found = TRUE,
    apart = logical(ncol(x))
  )
}

# Every count goes into a row's depth. The views then pick the variable ones.
select_profile <- function(x, kind) {
  spread <- column_moments(x)$sd
  varying <- spread > 0
  counts <- profile_columns(kind)
  list(
    kept = varying, varying = varying,
    reason = ifelse(
      !varying, "constant",
      ifelse(counts, "among the most variable", "stands beside the counts")
    ),
    weight = rep(1, ncol(x)), found = TRUE,
    profile = which(counts), importance = spread
  )
}

select_related <- function(x, kind, rows = seq_len(nrow(x))) {
  values <- sampled_entries(x, kind, rows)
  source <- values$source
  scaler <- fit_entry_scaler(values)
  # Draws into the gaps repeat a column's values, and would deepen its valleys.
  scaler$depth <- scaler$depth * sqrt(known_shares(x, rows))[source]
  ranges <- scaler_ranges(scaler)
  refuse_constant_table(list(sd = ranges))
  family <- dummy_families(values, source, kind[source] == "flag")
  signal <- find_signal(values, scaler, family)

  first <- !duplicated(source)
  varying <- tabulate(source[ranges > 0], ncol(x)) > 0
  kept <- varying & !is.na(signal$reason[first])
  dropped <- ifelse(varying, "no more structure than chance", "constant")
  nuisance <- signal$nuisance[first]
  dropped[nuisance] <- "related only to columns that show no clusters"
  # The gap between a flag's levels is no evidence of clusters, so it counts as
  # far as the other columns bear it out.
  support <- signal$support[first] / method$full_support
  borne_out <- sqrt(pmin(pmax(support, 0.01), 1))
  by_others <- kind %in% c("flag", "category") & signal$found
  list(
    kept = kept, varying = varying,
    reason = ifelse(kept, signal$reason[first], dropped),
    weight = ifelse(by_others, borne_out, 1), found = signal$found,
    importance = signal$importance[first],
    scaler = c(scaler, list(source = source))
  )
}

# Numbers the entries so that those of one factor share a number: a category's
# levels, or neighbouring flags that are never 1 together.
dummy_families <- function(values, source, is_flag) {
  joined <- c(FALSE, diff(source) == 0)
  pairs <- which(is_flag & c(FALSE, utils::head(is_flag, -1)))
  raised <- function(columns) {
    flags <- read_entries(values, columns)
    flags > rep(describe_columns(flags)$min, each = nrow(flags))
  }
  for (block in column_blocks(pairs, length(values$rows))) {
    one <- raised(block - 1)
    other <- raised(block)
    # Rare flags miss each other by chance.
    by_chance <- colSums(one) * colSums(other) / nrow(one)
    joined[block] <- colSums(one & other) == 0 & by_chance >= 3
  }
  cumsum(!joined)
}

# The same for a table of only the columns `needed`.
selection_of <- function(selection, needed) {
  narrowed <- lapply(
    selection[c("kept", "weight", "importance", "apart")], `[`, needed
  )
  if (!is.null(selection$profile)) {
    narrowed$profile <- match(selection$profile, needed)
  }
  narrowed
}

# A column that no view reads was not kept after all.
settle_selection <- function(selection, viewed) {
  unread <- selection$kept & !seq_along(selection$kept) %in% viewed
  selection$kept[unread] <- FALSE
  selection$reason[unread] <- "not among the most variable"
  selection
}

# A few flags may be all that stands out, and make fewer than `k` kinds of row.
tells_apart <- function(x, rows, kept, k) {
  if (k <= 2 || sum(kept) > method$wide_columns) {
    return(TRUE)
  }
  has_distinct_rows(subtable(x, rows, which(kept)), k)
}
