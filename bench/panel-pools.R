# The search is slow and does not depend on the vote's weights, so its pools of
# candidates are kept in out/pools. Delete that folder when the method changes.

internal <- asNamespace("dimclust")
modes <- c("given", "chosen")

pool_file <- function(set, mode, seed = 1) {
  name <- gsub("/", "_", set$name, fixed = TRUE)
  file.path("out", "pools", sprintf("%s-%s-%d.rds", name, mode, seed))
}

# The search on one set, with its classes `y` and each candidate's `ari`.
search_set <- function(set, mode, seed = 1) {
  data <- read_set(set)
  intake <- internal$take_in(data$x)
  settings <- list(k = if (mode == "given") data$k, scale = TRUE)
  search <- internal$with_seed(
    seed, internal$search_table(intake$x, intake$schema, settings)
  )
  search$y <- data$y[intake$rows]
  search$ari <- apply(
    search$pool$labels, 2, agreement_with, classes = search$y[search$pool$rows]
  )
  search
}

# The same, from its file if it has one.
searched <- function(set, mode, seed = 1) {
  file <- pool_file(set, mode, seed)
  if (!file.exists(file)) {
    dir.create(dirname(file), showWarnings = FALSE, recursive = TRUE)
    saveRDS(search_set(set, mode, seed), file, compress = FALSE)
  }
  readRDS(file)
}

# What the vote reads from each search, with the voters' `ari`.
list_ballots <- function(sets) {
  sets <- rbind(sets, list_parts(sets), list_simulated())
  cases <- expand.grid(set = seq_len(nrow(sets)), mode = modes)
  ballots <- map_sets(seq_len(nrow(cases)), function(i) {
    set <- sets[cases$set[[i]], ]
    search <- searched(set, cases$mode[[i]])
    ballot <- internal$new_ballot(search$pool)
    voters <- ballot$voters
    c(ballot, list(
      ari = search$ari[voters], family = set$family, fold = set$fold,
      generator = search$pool$candidates$generator[voters],
      agreement = search$pool$agreement[voters, voters, drop = FALSE]
    ))
  })
  Filter(function(ballot) length(ballot$voters) > 1, ballots)
}

# Weights under which the voters' say follows `exp(ari / temperature)`, by
# conditional logistic regression with a ridge. Each family counts by the root
# of its size, and each set by how much there is to gain from a good choice.
fit_kind <- function(ballots, measures, ridge = 0.05, temperature = 0.045) {
  family <- vapply(ballots, `[[`, "", "family")
  gain <- vapply(ballots, function(one) max(one$ari) - mean(one$ari) + 0.02, 0)
  share <- proportions(gain / sqrt(c(table(family))[family]))
  x <- do.call(rbind, lapply(ballots, function(one) {
    scale(one$measures[, measures, drop = FALSE], scale = FALSE)
  }))
  unit <- pmax(sqrt(colMeans(x^2)), 1e-6)
  x <- sweep(x, 2, unit, "/")
  set <- rep(seq_along(ballots), lengths(lapply(ballots, `[[`, "ari")))
  softmax <- function(merit) exp(merit) / c(rowsum(exp(merit), set))[set]
  wanted <- softmax(unlist(lapply(ballots, `[[`, "ari")) / temperature)
  weights <- numeric(ncol(x))
  for (step in 1:12) {
    say <- softmax(drop(x %*% weights))
    slope <- crossprod(x, share[set] * (say - wanted)) + ridge * weights
    curve <- crossprod(x * sqrt(share[set] * say)) -
      crossprod(rowsum(x * say, set) * sqrt(share)) + diag(ridge, ncol(x))
    move <- drop(solve(curve, slope))
    weights <- weights - move / max(1, sqrt(sum(move^2)))
  }
  round(weights / unit, 2)
}

fit_weights <- function(ballots, measures = colnames(ballots[[1]]$measures),
                        ...) {
  kind <- vapply(ballots, `[[`, "", "kind")
  sapply(split(ballots, kind), fit_kind, measures, ...)
}

# For each fold, the weights that are fitted without it.
fit_without_each_fold <- function(ballots, ...) {
  fold <- vapply(ballots, `[[`, 0, "fold")
  lapply(seq_len(max(fold)), function(i) fit_weights(ballots[fold != i], ...))
}
