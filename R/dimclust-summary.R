#' Describe each cluster
#'
#' Says who is in each cluster: its size, a description in the columns' own
#' units, its most typical rows, and its stability. A table called the profile
#' compares each cluster with the other rows in every column, including those
#' that were dropped or excluded. So an outcome that you kept out of the fit,
#' such as whether a customer left, can be read by cluster.
#'
#' @section The profile:
#' Each column is summarised inside and outside each cluster, by the `statistic`
#' that suits it:
#'
#' * `"share"` of the rows, for a column with two values and for each level of a
#'   category, up to the 100 commonest. Of two numbers, it is the share of the
#'   higher.
#' * `"median"`, for most numbers.
#' * `"mean"`, where a quarter of the rows or more have one value, such as zero,
#'   so that medians would hide the difference. Means leave out the outlying
#'   rows that the fit lists in `$wild`.
#' * `"scaled mean"`, in a table of counts: the mean once every row is scaled to
#'   the median total.
#' * `"median date"`, in days since 1970. Dates held as text are left out unless
#'   they have a four-digit year and the order of day and month is clear.
#'
#' `difference` puts all columns on one scale, from -1 to 1. It is Cliff's
#' delta: the chance that a row of the cluster has a higher value than a row
#' outside it, less the chance that it has a lower one. For a share, that is
#' `inside - outside`. For numbers it is measured on about 10,000 rows at most.
#' It is not a test, since the clusters were chosen to differ.
#'
#' Missing values are left out. Identifiers and free text have no profile, and
#' nor does a fit to a `dist`. Values are those of your table, before any
#' `adjust`.
#'
#' @section Stability:
#' The method, with its choice of columns, is fitted again with the same `k` to
#' a random 80% of the rows. In a long table these are drawn from the fit's own
#' sample of about 2,000. The effect of `adjust` stays as it was first
#' estimated.
#'
#' A cluster's stability is its mean Jaccard overlap with its best match in
#' those refits: the rows in both, as a share of the rows in either. Above about
#' 0.85 it is stable, and below about 0.6 it should not be trusted. A stable
#' cluster need not be a distinct group, since one elongated group is cut in the
#' same place every time.
#'
#' By default it refits four times at once, until every cluster's stability has
#' a standard error under 0.025 or there are 20 refits. They run on the
#' [future::plan()] that you have set, if any, with the same results under every
#' plan.
#'
#' @param object A result of [dimclust()].
#' @param resamples The number of refits, or 0 to leave stability out. By
#'   default there are from 4 to 20, as the clusters need.
#' @param columns The number of columns to show for each cluster.
#' @param ... Not used.
#' @return A list with:
#' * `clusters`: a data frame of `cluster`, `size`, `share` of the rows,
#'   `stability`, the mean `probability` of its rows, and a one-line
#'   `description`.
#' * `profile`: a data frame with a row for each cluster and each column or
#'   level. It has `cluster`, the column's name as `feature`, `level`, the
#'   values `inside` and `outside` the cluster, their `statistic`, and the
#'   `difference`. `role` is `"kept"` for a column that formed the clusters,
#'   `"dropped"` for one that the fit found no use for, and `"aside"` for one
#'   that it never tried, such as a date or an excluded column.
#' * `traits`: the rows of `profile` that are printed. For each cluster they are
#'   the kept columns that distinguish it best without repeating each other, and
#'   then those set aside.
#' * `columns`: the kept columns among the traits, with `cluster`, `feature`,
#'   and the medians `inside` and `outside`. Where `level` is not `NA`, these
#'   are the shares of that level.
#' * `typical`: for each `cluster`, the three sampled rows that are nearest on
#'   average to its others, by `row` number and by `name` if they have one.
#' * `refits`: the number of refits behind `stability`.
#' @seealso `plot(fit, "profile")` in [plot.dimclust()], and [write_report()].
#' @export
#' @examples
#' fit <- dimclust(paper_data("wine"), k = 3)
#' about <- summary(fit)
#' about
#' subset(about$profile, feature == "class")
summary.dimclust <- function(object, resamples = NULL, columns = 3, ...) {
  fit <- migrate_fit(object)
  resamples <- check_resamples(resamples)
  columns <- check_count(columns, "columns")
  profile <- profile_clusters(fit)
  about <- summarise_clusters(fit, profile, resamples, columns)
  public <- setdiff(names(profile), c("column", "entry", "strength"))
  about$columns <- trait_medians(fit, about$traits)
  about$traits <- about$traits[public]
  about$profile <- profile[public]
  structure(about, class = "dimclust_summary")
}

# What the summary and the report share.
summarise_clusters <- function(fit, profile, resamples, columns = 3) {
  overlaps <- refit_overlaps(fit, resamples)
  kept <- varied_entries(fit, profile, columns)
  aside <- strongest_entries(profile, "aside", columns)
  sureness <- observed_means(matrix(fit$probability), fit$cluster, fit$k)
  list(
    headline = headline(fit),
    clusters = new_frame(list(
      cluster = seq_len(fit$k), size = fit$size,
      share = fit$size / sum(fit$size),
      stability = replace_gaps(rowMeans(overlaps), NA),
      probability = c(sureness), description = describe_clusters(kept, fit$k)
    )),
    traits = new_frame(Map(c, kept, aside)), typical = typical_rows(fit),
    refits = ncol(overlaps)
  )
}

trait_medians <- function(fit, traits) {
  traits <- pick_rows(traits, traits$role == "kept")
  plain <- lengths(fit$schema$levels)[traits$column] == 0
  redone <- which(plain & traits$statistic != "median")
  for (rows in split(redone, traits$column[redone])) {
    x <- subtable(fit$data, columns = traits$column[[rows[[1]]]])
    medians <- contrast_medians(x, fit$cluster, fit$k)
    traits$inside[rows] <- medians$inside[traits$cluster[rows]]
    traits$outside[rows] <- medians$outside[traits$cluster[rows]]
  }
  traits$level[plain] <- NA
  traits[c("cluster", "feature", "inside", "outside", "level")]
}

# Medoids, since the centre of a curved cluster may lie outside it.
typical_rows <- function(fit, count = 3, most_compared = 400) {
  rows <- rows_of_each(unname(fit$cluster), searched_rows(fit))
  scores <- fitted_scores(fit, rows)
  typical <- lapply(split(seq_along(rows), fit$cluster[rows]), function(own) {
    own <- own[thin_rows(length(own), most_compared)]
    if (length(own) > 1) {
      distances <- as.matrix(pairwise_dist(scores[own, , drop = FALSE]))
      own <- own[order(colSums(distances))]
    }
    rows[utils::head(own, count)]
  })
  rows <- unlist(typical, use.names = FALSE)
  bind_columns(NULL, list(
    cluster = unname(fit$cluster[rows]), row = as.integer(rows),
    name = names(fit$cluster)[rows]
  ))
}

describe_size <- function(clusters) {
  rows <- vapply(clusters$size, count_of, "", "row")
  paste0(rows, " (", format_shares(clusters$share), ")")
}

#' @export
print.dimclust_summary <- function(x, ...) {
  say(x$headline)
  clusters <- x$clusters
  aside <- x$traits$role == "aside"
  labels <- paste0(label_entries(x$traits), ifelse(aside, " *", ""))
  lines <- sprintf("  %s  %s", format(labels), compare_entries(x$traits))
  stability <- describe_stability(clusters$stability)
  sizes <- describe_size(clusters)
  typical <- encodeString(as.character(x$typical[["name"]] %||% x$typical$row))
  for (i in clusters$cluster) {
    writeLines(c("", paste0(
      "Cluster ", i, ": ", sizes[[i]],
      if (nzchar(stability[[i]])) paste0(", ", stability[[i]])
    )))
    description <- clusters$description[[i]]
    if (!is.na(description)) say("In short: ", description, ".")
    writeLines(lines[x$traits$cluster == i])
    say("Typical rows: ", toString(typical[x$typical$cluster == i]), ".")
  }
  notes <- c(
    if (any(aside)) "* Not used to form the clusters.",
    explain_stability(x$refits)
  )
  if (length(notes) > 0) writeLines("")
  for (note in notes) say(note)
  invisible(x)
}
