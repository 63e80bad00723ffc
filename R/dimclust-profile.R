# Where one value holds this share of a column, medians inside and outside a
# cluster are often both that value, so the profile gives means.
tied_share <- 0.25

# Ranks only order the columns and shade a plot, so a sample serves.
most_ranked_rows <- 10000

# A row for each cluster and each column or level. `column` and `entry` number
# those, since names may repeat, and `strength` says how well one marks the
# cluster.
profile_clusters <- function(fit) {
  used <- used_table(fit)
  parts <- c(
    list(no_entries), profile_table(used, fit),
    profile_table(aside_table(fit), fit, length(used$name))
  )
  profile <- lapply(stats::setNames(nm = names(no_entries)), function(name) {
    unlist(lapply(parts, `[[`, name), use.names = FALSE)
  })
  profile <- lapply(profile, `[`, order(profile$cluster, profile$column))
  for (name in c("inside", "outside", "difference")) {
    profile[[name]][is.nan(profile[[name]])] <- NA
  }
  profile$strength <- replace_gaps(profile$strength, 0)
  profile$entry <- sequence(tabulate(profile$cluster, fit$k))
  new_frame(profile)
}

no_entries <- list(
  cluster = integer(), feature = character(), level = character(),
  inside = double(), outside = double(), statistic = character(),
  difference = double(), role = character(), column = integer(),
  strength = double()
)

profile_table <- function(table, fit, columns_before = 0L) {
  if (is.null(table)) {
    return(NULL)
  }
  leveled <- lengths(table$levels) > 0
  numbers <- which(!leveled)
  # Blocks of columns keep the copies of a large table small.
  cells <- length(stored_values(table$x)) / ncol(table$x)
  blocks <- column_blocks(numbers, cells)
  depth <- depth_factor(table)
  ranked <- spread_rows(fit, most_ranked_rows)
  parts <- c(
    lapply(which(leveled), profile_levels, table, fit),
    lapply(blocks, profile_numbers, table, fit, depth, ranked)
  )
  lapply(parts, function(part) {
    for (name in c("column", "level", "statistic")) {
      part[[name]] <- rep(part[[name]], each = fit$k)
    }
    part$cluster <- rep_len(seq_len(fit$k), length(part$column))
    part$feature <- table$name[part$column]
    part$role <- table$role[part$column]
    part$column <- part$column + columns_before
    part
  })
}

profile_levels <- function(column, table, fit) {
  levels <- table$levels[[column]]
  counts <- count_levels(table$x[, column], length(levels), fit$cluster, fit$k)
  listed <- sort(utils::head(order(-colSums(counts)), method$most_text_levels))
  shares <- contrast_means(list(
    sums = counts[, listed, drop = FALSE],
    counts = matrix(rowSums(counts), fit$k, length(listed))
  ))
  difference <- shares$inside - shares$outside
  # What a cluster has says more than what it lacks. A flag's first level says
  # nothing that its second does not.
  strength <- pmax(difference, -difference / 2)
  if (length(levels) == 2) strength <- cbind(-1, abs(difference[, 2]))
  c(shares, list(
    column = rep(column, length(listed)), level = levels[listed],
    statistic = rep("share", length(listed)), difference = difference,
    strength = strength
  ))
}

profile_numbers <- function(columns, table, fit, depth, ranked) {
  kind <- table$kind[columns]
  scaled <- kind == "count" & !is.null(depth)
  flags <- as_indicators(subtable(table$x, columns = columns), kind == "flag")
  x <- flags$x
  if (any(scaled)) x <- scale_cells(x, scaled, function(rows, ...) depth[rows])
  ranks <- contrast_ranks(subtable(x, ranked), fit$cluster[ranked], fit$k)
  statistic <- ifelse(ranks$tied < tied_share, "median", "mean")
  statistic[scaled] <- "scaled mean"
  statistic[kind == "flag"] <- "share"
  statistic[kind == "date"] <- "median date"

  means_of <- function(x, cluster) {
    contrast_means(cluster_totals(x, cluster, fit$k))
  }
  values <- means_of(x, replace(fit$cluster, fit$wild, NA))
  replace_with <- function(summarise, chosen) {
    if (!any(chosen)) {
      return(values)
    }
    found <- summarise(subtable(x, columns = which(chosen)), fit$cluster)
    Map(function(all, some) `[<-`(all, , chosen, some), values, found)
  }
  medians <- startsWith(statistic, "median")
  values <- replace_with(means_of, statistic == "share")
  values <- replace_with(function(...) contrast_medians(..., fit$k), medians)

  # Among counts, a marker is what a cluster has more of.
  strength <- pmax(
    ranks$difference, scale_columns(-ranks$difference, ifelse(scaled, 0.5, 1))
  )
  # To be in the middle says a little less than to be at an end.
  strength[, medians] <- pmax(strength, 0.85 * ranks$central)[, medians]
  c(values, list(
    column = columns, level = flags$level, statistic = statistic,
    difference = ranks$difference, strength = strength
  ))
}

# Each flag becomes 1 at its higher value, which is its `level`. Zeros that are
# not stored stay 0.
as_indicators <- function(x, is_flag) {
  higher <- ifelse(is_flag, 1, NA)
  values <- stored_values(x)
  for (j in which(is_flag)) {
    cells <- column_cells(x, j)
    if (!all(is.na(values[cells]))) {
      higher[[j]] <- max(values[cells], na.rm = TRUE)
      values[cells] <- values[cells] == higher[[j]]
    }
  }
  list(x = with_values(x, values), level = as.character(higher))
}

# What brings each row of a table of counts to the median total, without which a
# cluster of deep rows would be high in everything.
depth_factor <- function(table) {
  counts <- which(table$kind == "count")
  if (length(counts) >= method$fewest_counts) {
    depth <- margin_sums(set_gaps(subtable(table$x, columns = counts), 0))
    stats::median(depth[depth > 0]) * reciprocal(depth)
  }
}

# About `most` rows that have a cluster, with some of every cluster.
spread_rows <- function(fit, most) {
  rows <- which(!is.na(unname(fit$cluster)))
  rows_of_each(unname(fit$cluster), rows[thin_rows(length(rows), most)])
}

# Rows of a fit's own data, in the space in which its clusters were found.
fitted_scores <- function(fit, rows) {
  embed_rows(main_level(fit$model)$space, complete_rows(fit, rows))
}

pick_rows <- function(frame, rows) {
  new_frame(lapply(frame, `[`, rows))
}

# The first two principal components, however the fit stretched its space.
principal_scores <- function(fit, rows) {
  rotation <- main_level(fit$model)$space$axes$rotation
  unstretch <- symmetric_power(cross_products(rotation), -0.5)
  principal_axes(project(fitted_scores(fit, rows), unstretch), 2)$scores
}
