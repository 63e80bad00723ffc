# Runs the stages after intake on a matrix that may have gaps. It returns the
# `model` that assigns rows, the `cluster` and `probability` of those of `x`,
# and what the stages found on the way.
fit_chain <- function(x, schema, settings) {
  show_progress("Clustering", 0.05)
  search <- search_table(x, schema, settings)
  show_progress("Clustering", 0.9)
  finish_chain(search)
}

# All the stages up to the pool of candidates.
search_table <- function(x, schema, settings) {
  # With a seed of its own, the search is the same whatever columns are dropped.
  seed <- draw_seeds(1)
  sample <- draw_sample(x, schema, settings$k)
  apart <- find_apart_columns(x, sample)
  sample$rows <- sort(union(sample$rows, rows_to_show(x, sample, apart)))
  select <- if (isFALSE(settings$select)) select_all else select_columns
  selection <- select(x, sample$rows, schema, apart)
  if (!tells_apart(x, sample$rows, selection$kept, min(settings$k %||% 1))) {
    selection <- select_all(x, sample$rows)
  }
  selection$rows <- sample$rows
  needed <- sort(union(which(selection$kept), selection$profile))
  check_fit_memory(x, ncol(x), length(needed))
  x <- subtable(x, columns = needed)
  schema <- schema_of(schema, needed)
  narrowed <- selection_of(selection, needed)

  sample$empty <- which(is_empty_row(x))
  sample$rows <- setdiff(sample$rows, sample$empty)
  gappy <- subtable(x, sample$rows)
  donors <- fit_donors(gappy, schema$kind, narrowed)
  near <- find_donors(donors, x)
  complete <- fill_gaps(donors, x, near)
  sample$x <- fill_gaps(donors, gappy, subtable(near, sample$rows))
  views <- fit_views(sample$x, schema, narrowed, settings$scale)
  list(
    x = x, needed = needed, donors = donors, near = near, wild = sample$wild,
    selection = settle_selection(selection, needed[viewed_columns(views)]),
    preparation = describe_views(views),
    pool = with_seed(
      seed, search_partitions(views, complete, sample, settings$k)
    )
  )
}

finish_chain <- function(search, weights = vote_weights) {
  pool <- search$pool
  found <- settle_partition(pool, weights)
  model <- c(search[c("needed", "donors")], found[c("levels", "k")])
  with_scores <- function(found) found["scores"]
  surveyed <- identical(model$levels[[1]]$space, pool$peaks$level$space)
  assigned <- assign_clusters(
    model, search$x, with_scores, search$near, if (surveyed) pool$peaks$scores
  )
  sizes <- tabulate(assigned$cluster, model$k)
  # A winner may rest on differences that its own space does not show.
  if (any(sizes == 0)) {
    search$pool$candidates$allowed[[found$winner]] <- FALSE
    if (!any(search$pool$candidates$allowed)) {
      refuse_too_many(model$k, sum(sizes > 0))
    }
    return(finish_chain(search, weights))
  }
  of_wild <- assigned$cluster[search$wild]
  mostly_wild <- which(tabulate(of_wild, model$k) > sizes / 2)
  c(
    number_by_size(model, assigned), found[c("scan", "verdict")],
    search[c("selection", "preparation", "x", "near")],
    list(rows = pool$rows, wild = search$wild[!of_wild %in% mostly_wild])
  )
}

number_by_size <- function(model, assigned) {
  number <- order(order(-tabulate(assigned$cluster, model$k)))
  model$levels <- lapply(model$levels, function(level) {
    level$outcome <- c(0L, number)[level$outcome + 1]
    level
  })
  assigned$cluster <- number[assigned$cluster]
  c(assigned, list(model = model))
}

# The chain on the numbers as they are given: all of the columns, in one unit.
fit_numbers <- function(x, k) {
  settings <- list(k = k, scale = FALSE, select = FALSE)
  fit_chain(x, number_schema(ncol(x)), settings)
}

limits_of <- function(chain, schema) {
  model <- chain$model
  rows <- which(!is.na(chain$cluster))
  fit_limits(
    subtable(fill_gaps(model$donors, chain$x, chain$near), rows),
    subtable(chain$scores, rows), chain$cluster[rows],
    schema$kind[model$needed], match(chain$rows, rows)
  )
}

# The level at which all but any rare clusters were found.
main_level <- function(model) {
  model$levels[[length(model$levels)]]
}

# The rows on which the partitions were compared.
searched_rows <- function(fit) {
  fit$model$rows
}

# Some rows and columns of a fit's own `data`, less what it was adjusted for.
adjusted_rows <- function(fit, rows, columns = seq_len(ncol(fit$data))) {
  x <- subtable(fit$data, rows, columns)
  adjustment <- fit$adjustment
  if (is.null(adjustment)) {
    return(x)
  }
  design <- adjustment$values[rows, , drop = FALSE]
  remove_effects(adjustment_of(adjustment, columns), x, design)
}

# The same as its views read them.
complete_rows <- function(fit, rows) {
  fill_gaps(fit$model$donors, adjusted_rows(fit, rows, fit$model$needed))
}

# Clusters or probabilities. A row beyond the `limits`, if any, gets `NA`, and
# `on_far(rows, cluster)` hears of it.
predict_rows <- function(model, x, type, limits = NULL, on_far = NULL) {
  assigned <- assign_clusters(model, x, function(found) {
    c(
      if (type == "prob") found["shares"],
      if (!is.null(limits)) list(far = is_far(limits, found))
    )
  })
  predicted <- if (type == "prob") {
    `dimnames<-`(assigned$shares, list(rownames(x), seq_len(model$k)))
  } else {
    stats::setNames(assigned$cluster, rownames(x))
  }
  if (any(assigned$far)) {
    on_far(which(assigned$far), assigned$cluster[assigned$far])
    predicted[assigned$far] <- NA
  }
  predicted
}

# The sampled `rows`, and some of any cluster that has few among them.
rows_of_each <- function(cluster, rows, least = 25) {
  scarce <- which(tabulate(cluster[rows], max(cluster, na.rm = TRUE)) < least)
  members <- which(cluster %in% scarce)
  first <- members[place_in_group(cluster[members]) <= least]
  sort(union(rows[!is.na(cluster[rows])], first))
}

# The scan that a fit with `k` given did not need.
scan_again <- function(fit) {
  x <- adjusted_rows(fit, which(!is.na(fit$cluster)))
  settings <- fit$settings[names(fit$settings) != "k"]
  with_seed(fit$seed, fit_chain(x, fit$schema, settings))$scan
}
