# For each column of `values`: the `reason` to keep it or `NA`, its `support`
# from the others, and its `importance`. The columns of one `family` stand or
# fall together, and do not vouch for each other.
find_signal <- function(values, scaler, family) {
  table <- unit_table(values, scaler, family)
  clipped <- unit_table(values, scaler, family, straight = TRUE)
  varying <- scaler_ranges(scaler) > 0
  screen <- screen_columns(table, clipped, scaler$depth, family)
  reason <- screen$reason
  found <- !all(is.na(reason))
  related <- reason %in% "correlated with other columns"
  peaks <- scaler$depth / deep_valley(table$count)
  nuisance <- find_nuisance(table, related, peaks)
  reason[nuisance] <- NA
  if (!found) reason[varying] <- "no column stands out"
  tested <- list(kept = FALSE, total = 0)
  for (round in 1:2) {
    kept <- !is.na(reason)
    cells <- fine_cells(scale_entries(values, scaler, which(kept)))
    tested <- test_kept(table, kept, cells, tested)
    added <- varying & !kept & discoveries(tested$log_p, family)
    reason[added] <- "follows the kept columns"
    # A few more among many would hardly change the next round.
    if (sum(added) <= sum(kept) / 10) break
  }
  list(
    reason = reason, found = found, nuisance = nuisance,
    support = screen$support, importance = tested$share
  )
}

# The `reason` for each column that is kept at first.
screen_columns <- function(table, clipped, depth, family) {
  varying <- table$varying
  pool <- new_pool(clipped)
  measures <- measure_table(clipped, function(unit) {
    c(column_shapes(unit), list(total = pool_totals(pool, unit)))
  })
  partners <- test_all_partners(pool, measures$total, measures)
  best <- test_best_partner(table, partners$log_p)
  log_p <- ifelse(varying, pmin(best, partners$log_p) + log(2), 0)
  related <- discoveries(log_p, family)

  peaked <- has_lone_peaks(depth, related)
  if (!any(related | peaked)) {
    rates <- false_discovery_rates(log_p, family)
    related <- rates[family] <= method$looser_rates[[1]]
  }
  reason <- rep(NA_character_, table$count)
  reason[related] <- "correlated with other columns"
  reason[peaked] <- "has several peaks"
  support <- rowsum(partners$excess * varying, family) /
    pmax(rowsum(varying + 0, family), 1)
  list(reason = reason, support = support[family])
}

# Deeper than chance gives in any of `count` columns, at the strict rate.
deep_valley <- function(count) {
  sqrt(2 * log(count / method$strict_rate))
}

has_lone_peaks <- function(depth, related) {
  bar <- deep_valley(length(depth))
  # Among many columns, one that stands well above all the rest counts too.
  if (length(depth) >= 10) {
    bar <- min(bar, max(2.5, sort(depth, decreasing = TRUE)[[2]] + 1))
  }
  # Several such columns would each split the rows in their own way.
  peaked <- !related & depth > max(bar, depth[related])
  peaked & !(any(related) && sum(peaked) > 3)
}

fine_cells <- function(scaled) {
  scores <- principal_axes(scaled, 10)$scores
  quick_kmeans(scores, max(2, min(12, nrow(scores) %/% 15)), restarts = 3)
}

# Whether a column follows the `kept` ones, or differs between their `cells`.
# Totals add up, so only the columns that were not kept `before` are compared.
test_kept <- function(table, kept, cells, before) {
  if (all(kept | !table$varying)) {
    shapes <- measure_table(table, function(unit) column_shapes(unit, cells))
    return(list(log_p = ifelse(kept, -Inf, 0), share = shapes$share))
  }
  fresh <- kept & !before$kept & table$varying
  if (!any(fresh)) {
    return(before)
  }
  pool <- new_pool(table, kept)
  added <- if (any(before$kept)) new_pool(table, fresh) else pool
  measures <- measure_table(table, function(unit) {
    sizes <- column_shapes(unit, cells, of_sizes = TRUE)
    c(column_shapes(unit, cells), list(
      total = pool_totals(added, unit), by_size = test_groups(sizes, cells)
    ))
  })
  total <- before$total + measures$total
  log_p <- log(3) + pmin(
    test_all_partners(pool, total, measures)$log_p,
    test_groups(measures, cells), measures$by_size,
    na.rm = TRUE
  )
  list(
    log_p = ifelse(kept, -Inf, log_p), share = measures$share, kept = kept,
    total = total
  )
}
