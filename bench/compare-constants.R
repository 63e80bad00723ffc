# Usage: PANEL=folder Rscript bench/compare-constants.R
# Tries other values for the constants that labels help to set, with `k` given,
# on the sets and their parts. Each fold is scored with the value that is best
# on the other folds.

source("bench/panel-sets.R")
source("bench/panel-pools.R")
dimclust::dimclust_threads(1)

sets <- list_panel(Sys.getenv("PANEL"))
weights <- fit_without_each_fold(list_ballots(sets))
sets <- rbind(sets, list_parts(sets))

# The ARI of the vote's winner in each set, with the constant at this `value`.
score_with <- function(value, name, among) {
  set_method <- function(to) utils::assignInNamespace("method", to, "dimclust")
  usual <- internal$method
  on.exit(set_method(usual))
  set_method(replace(usual, name, value))
  unlist(map_sets(seq_len(nrow(among)), function(i) {
    search <- search_set(among[i, ], "given")
    found <- internal$settle_partition(search$pool, weights[[among$fold[[i]]]])
    search$ari[[found$winner]]
  }))
}

compare <- function(name, values, among) {
  ari <- vapply(values, score_with, numeric(nrow(among)), name, among)
  best <- vapply(seq_along(weights), function(fold) {
    which.max(colMeans(ari[among$fold != fold, ]))
  }, 0L)
  held_out <- ari[cbind(seq_len(nrow(ari)), best[among$fold])]
  data.frame(
    Constant = name, Values = toString(values),
    ARI = toString(round(colMeans(ari), 3)),
    "Best without each fold" = toString(values[best]),
    "Held out" = round(mean(held_out), 3), check.names = FALSE
  )
}

print_table(rbind(
  compare("full_support", c(0.05, 0.15, 0.4), sets[sets$family == "mixed", ]),
  compare("whitening_neighbours", c(7, 15, 25), sets[sets$family != "shapes", ])
))
