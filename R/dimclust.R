#' Cluster a table
#'
#' Clusters the rows of a table that may mix numbers, categories and missing
#' values. It drops the columns that are noise, scales the rest, and chooses the
#' number of clusters if you do not. `print()` says which of three things it
#' found: distinct groups; segments of a continuum, where at least two clusters
#' meet with no gap; or no clusters.
#'
#' @section Method:
#' 1. **Sample** up to 2,000 rows, or 20 for each cluster if that is more.
#' 2. **Select** the columns that are related to others beyond chance or have
#'    several peaks, as [reduce_signal()] does, and those in which a few rows
#'    lie far from the rest. A table of up to three columns keeps them all. A
#'    flag or category is weighted by how well the other columns bear it out.
#' 3. **Scale** them in three ways: as z-scores, by an average of ranks and
#'    values, and in one common unit or by their ranges. Counts and intensities
#'    are scaled as described below. Each version is reduced to its principal
#'    components. Two more versions are stretched until the steps between
#'    neighbouring rows are equally long in every direction, which brings out
#'    differences that larger variation within the clusters would hide. One more
#'    keeps only each row's direction from the centre, which tames long tails.
#' 4. **Look for valleys.** All the rows are divided into some hundreds of small
#'    groups, which are merged until the density falls significantly between
#'    every two. This finds many well-separated groups, and very rare ones. The
#'    steps between the values of a discrete column do not count as valleys.
#' 5. **Test each group** against simulated rows that have its correlations and
#'    each column's distribution, but no clusters. If no group divides more
#'    tightly than those do, the groups are the result. One such group means
#'    that there are no clusters.
#' 6. Otherwise, **vote.** In each version, partitions are proposed by k-means,
#'    Gaussian mixtures, spectral clustering, trees of nearest neighbours, and
#'    splitting the groups of step 4, for `k` from 2 to 10 and some larger
#'    values up to 50. A partition's say depends on how few near neighbours it
#'    parts, on its likelihood in each scaling, and on the valleys between its
#'    clusters. The result is the one that agrees best with all of them, by the
#'    adjusted Rand index. Groups with clear gaps are merged only if you give a
#'    smaller `k`.
#' 7. **Assign** every row to its most probable cluster: by Gaussians if they
#'    reproduce the partition, and otherwise by its nearest sampled rows.
#'
#' @section Kinds of column:
#' Each column is given a kind, which decides how it is scaled. `$features$kind`
#' shows the guesses, and the argument `kinds` overrules them.
#'
#' * `"flag"`: a logical, or any column with two values.
#' * `"category"`: a factor whose levels repeat, text with up to 100 values that
#'   repeat, or a column from haven with a label for every value. Each of its 30
#'   commonest levels becomes a column of 0 and 1. Levels that differ only in
#'   case or spaces are one level.
#' * `"ordinal"`: an ordered factor. Its levels are taken as 1, 2, 3 and so on.
#' * `"count"`: as from sequencing or word counts. It takes 30 or more columns
#'   with no negative values, a long upper tail, and typically whole numbers
#'   with many zeros. Each row is scaled to the same total, and the logs of the
#'   2,000 most variable columns are used in three versions: as they are,
#'   standardised, and with more weight on the columns that are seldom above 0.
#' * `"intensity"`: as from microarrays. It takes 200 or more long-tailed
#'   columns that are not counts. Low values, which are mostly noise, are raised
#'   to a threshold. The logs of the most variable columns are then used, less
#'   each row's mean.
#' * `"number"`: any other numbers. If 200 or more columns of similar spread are
#'   kept, rows are also compared by their correlation over the most variable.
#'
#' A table is also treated as counts if it has 200 or more columns and is 90%
#' zeros, or over 2,000 columns and is half zeros. A sparse matrix stays sparse,
#' unless `adjust` shifts its zeros or `kinds` gives a column levels.
#'
#' @section Tables as they come:
#' The following need no cleaning first. Each is named in a message, and again
#' by `print()`.
#'
#' * **Columns that are not measurements** are set aside: dates, free text,
#'   empty columns, row numbers, identifiers and known classes. A column is
#'   taken for known classes if it groups the rows as `truth` does, or has a
#'   name such as `class`, `species` or `seurat_clusters`. `kinds` overrules a
#'   wrong guess.
#' * **A missing value** is filled from one of the row's nearest neighbours. A
#'   row with no value in any kept column gets the cluster `NA`.
#' * **A code for a missing value**, such as -999 or 998 far outside a column's
#'   other values, or -1 among positive ones, counts as missing. It does not in
#'   a column named in `keep`, or if the whole table has only one such value.
#' * **An outlying row**, also called *wild*, gets a cluster but has no part in
#'   forming the clusters. It has a value more than five ranges from the middle
#'   of its column, where the range leaves out about 1% of the values at each
#'   end, or more in a short table. Five or more such rows close together can be
#'   a cluster of their own. Counts and intensities are not checked for these.
#'
#' Numbers that were read as text, such as `"1,5"`, and infinite values are
#' errors.
#'
#' @param x A data frame, a dense or sparse matrix, or a vector, with a row for
#'   each item. Of a `SummarizedExperiment` (its `counts`, or else its first
#'   assay) or an `ExpressionSet`, the samples are clustered. A `dist`, such as
#'   `cluster::daisy()` gives, is first turned into coordinates by classical
#'   multidimensional scaling, and the fit cannot predict new rows.
#' @param k The number of clusters, or several numbers to choose from. By
#'   default the fit chooses it, and may choose 1.
#' @param truth The known class of each row, to score the result against. It
#'   does not guide the clustering, but a column that repeats it is set aside.
#' @param scale Whether to scale the columns. Use `FALSE` if they share one unit
#'   and their spreads should count. Counts are scaled by row in any case.
#' @param keep Columns, by name or number, to use even if they look like noise.
#'   The other columns are still tested, and used if they pass.
#' @param exclude Columns, by name or number, to leave out of the fit.
#'   [summary()][summary.dimclust] still compares the clusters on them.
#' @param seed The seed for the random steps. The same call always gives the
#'   same result, and R's own random numbers are left as they were.
#' @param kinds Kinds to use in place of the guesses: named by column, as in
#'   `c(Region = "category")`, or one for all, such as `"count"`.
#' @param adjust A batch, site or covariate whose effect is removed first: names
#'   of columns of `x` or of its sample annotations, or a vector or data frame.
#'   Give a batch as a factor or as text, since numbers are fitted as a straight
#'   line. The effect is estimated by least squares, so any difference between
#'   the batches in their mix of clusters is removed too. Flags and categories
#'   stay as they are.
#' @return A list with:
#' * `cluster`: the cluster of each row of `x`, named as the rows are. Cluster 1
#'   is the largest.
#' * `probability`: for each row, the probability of its own cluster.
#' * `k`, the number of clusters, and `size`, the number of rows in each.
#' * `features`: a data frame with a row for each column of `x`. It gives the
#'   name as `feature`; the `kind`, or why the column was set aside; whether it
#'   was `kept`, and the `reason`; and its `importance`, the share of the scaled
#'   column's variance that lies between the clusters.
#' * `wild`: the row numbers of the outlying rows.
#' * `scan`: a table like that of [scan_k()], unless `k` was a single number.
#' * `scores`: if `truth` was given, the accuracy, adjusted Rand index and
#'   normalised mutual information. See [score_accuracy()].
#' * `data`: the columns that were not set aside, as a matrix in which each
#'   level is replaced by its number.
#' @seealso [summary.dimclust()], [plot.dimclust()], [write_report()] and
#'   [predict()][predict.dimclust_fit].
#' @export
#' @examples
#' wine <- paper_data("wine")
#' fit <- dimclust(wine, truth = wine$class)
#' fit
#' head(fit$features)
#' predict(fit, wine[c(1, 100, 170), ], type = "prob")
#'
#' dimclust(mtcars, k = 2:4, kinds = c(gear = "category", carb = "ordinal"))
dimclust <- function(x, k = NULL, truth = NULL, scale = TRUE, keep = NULL,
                     exclude = NULL, seed = 1, kinds = NULL, adjust = NULL) {
  check_flag(scale, "scale")
  seed <- check_count(seed, "seed", least = 0)
  classes <- if (is.data.frame(truth)) truth[[1]] else truth
  if (!is.null(truth)) truth <- as_labels(truth, "truth")
  wishes <- list(keep = keep, exclude = exclude, kinds = kinds, adjust = adjust)
  from_dist <- inherits(x, "dist")
  intake <- (if (from_dist) take_in_distances else take_in)(x, wishes, truth)
  if (!is.null(truth)) truth <- as_known_classes(truth, intake)
  if (!is.null(k)) k <- check_wanted(k, intake$x)

  settings <- list(
    k = k, scale = scale && !from_dist, select = !from_dist,
    from_dist = from_dist
  )
  intake <- adjust_intake(intake)
  chain <- with_seed(seed, fit_chain(intake$adjusted, intake$schema, settings))
  chain$model$limits <- limits_of(chain, intake$schema)
  fit <- new_dimclust(chain, intake, settings, seed)
  if (!is.null(truth)) {
    fit$scores <- score_all(truth[intake$rows], fit$cluster[intake$rows])
    fit$truth <- classes
  }
  guessed <- any(intake$kind %in% label_kinds)
  notes <- c(fit$notes, if (guessed) "`kinds` overrules a guess.")
  if (length(notes) > 0) inform(as_bullets(notes), "intake")
  fit
}

# Adds the `adjusted` table, and the `adjustment` that made it, if any.
adjust_intake <- function(intake) {
  intake$adjusted <- intake$x
  if (!is.null(intake$adjusting)) {
    design <- new_design(intake$adjusting)
    values <- design_matrix(design, intake$adjusting)
    own <- subtable(values, intake$rows)
    adjustment <- fit_adjustment(intake$x, intake$schema$kind, own)
    intake$adjusted <- remove_effects(adjustment, intake$x, own)
    intake$adjustment <- c(
      adjustment,
      list(design = design, values = values, by_name = intake$by_name)
    )
  }
  intake
}

as_known_classes <- function(truth, intake) {
  # An empty row has no class to know.
  truth[-intake$rows] <- truth[[intake$rows[[1]]]]
  as_truth(truth)
}

new_dimclust <- function(chain, intake, settings, seed) {
  place <- match(seq_len(intake$row_count), intake$rows)
  for_each_row <- function(values) {
    stats::setNames(values[place], intake$row_names)
  }
  model <- chain$model
  cluster <- for_each_row(chain$cluster)
  wild <- intake$rows[chain$wild]
  fields <- list(
    cluster = cluster,
    probability = for_each_row(chain$probability),
    k = model$k,
    size = tabulate(cluster, model$k),
    features = describe_features(chain, intake),
    wild = wild,
    scan = if (length(settings$k) != 1) chain$scan,
    verdict = c(chain$verdict, list(selected = chain$selection$found)),
    notes = c(
      intake$notes,
      describe_adjustment(intake$adjustment),
      chain$preparation,
      row_notes(cluster, wild),
      describe_restated(chain, intake)
    ),
    adjustment = intake$adjustment,
    data = with_empty_rows(intake$x, place),
    aside = intake$aside,
    used = intake$used,
    schema = intake$schema,
    settings = settings,
    seed = seed,
    versions = c(R = format(getRversion()), dimclust = package_version_text()),
    model = c(model, list(rows = intake$rows[chain$rows]))
  )
  new_fit(
    fields, "dimclust", intake$inputs, c("dimclust", "dimclust_clustering")
  )
}

# The rows of `x` at each `place`, and missing cells where that is `NA`.
with_empty_rows <- function(x, place) {
  if (!anyNA(place)) {
    return(x)
  }
  if (is_sparse(x)) {
    x <- rbind(x, NA_real_)
    place <- replace_gaps(place, nrow(x))
  }
  x[place, , drop = FALSE]
}

row_notes <- function(cluster, wild) {
  empty <- which(is.na(cluster))
  c(
    if (length(empty) > 0) {
      paste0("No cluster for ", list_rows(empty, "empty row"), ".")
    },
    if (length(wild) > 0) {
      paste0("Left out of the fit: ", list_rows(wild, "outlying row"), ".")
    }
  )
}

package_version_text <- function() {
  unname(getNamespaceVersion(topenv()))
}

describe_features <- function(chain, intake) {
  selection <- chain$selection
  rows <- rows_of_each(chain$cluster, chain$rows)
  importance <- column_importance(
    intake$adjusted, rows, intake$schema$kind, selection, chain$cluster[rows]
  )
  everywhere <- function(values, others) replace(others, intake$used, values)
  new_frame(list(
    feature = intake$names, kind = intake$kind,
    kept = everywhere(selection$kept, logical(intake$inputs$count)),
    reason = everywhere(selection$reason, intake$kind),
    importance = everywhere(importance, numeric(intake$inputs$count))
  ))
}
