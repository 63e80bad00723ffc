# Usage: PANEL=folder Rscript bench/panel.R [part]...
# Prints the Markdown tables of docs/accuracy.md; every part by default.

library(dimclust)
source("bench/panel-sets.R")
source("bench/panel-pools.R")
source("bench/panel-peers.R")
source("bench/panel-data.R")
`%||%` <- internal$`%||%`
dimclust_threads(1)

sets <- list_panel(Sys.getenv("PANEL"))
quiet_fit <- function(...) suppressMessages(dimclust(...))

# `f` gives some named figures for each set.
for_each_set <- function(f, among = sets) {
  figures <- map_sets(seq_len(nrow(among)), function(i) f(among[i, ]))
  do.call(rbind, figures)
}

print_by_family <- function(figures, among = sets) {
  means <- aggregate(figures, list(Family = among$family), mean)
  means[-1] <- round(means[-1], 3)
  print_table(means)
}

# The clusters of a set under weights that were fitted without it.
held_out <- function(set, mode, weights, seed = 1) {
  search <- searched(set, mode, seed)
  chain <- withr::with_seed(
    seed, internal$finish_chain(search, weights[[set$fold]])
  )
  list(cluster = chain$cluster, ari = agreement_with(search$y, chain$cluster))
}

# The mean over the families of what the vote alone would score, on the sets and
# their parts.
score_vote <- function(ballots, ...) {
  weights <- fit_without_each_fold(ballots, ...)
  real <- Filter(function(ballot) ballot$fold > 0, ballots)
  ari <- vapply(real, function(ballot) {
    own <- weights[[ballot$fold]]
    merit <- ballot$measures[, rownames(own)] %*% own[, ballot$kind]
    ballot$ari[[which.max(ballot$agreement %*% exp(merit - max(merit)))]]
  }, 0)
  mode <- sub(".*_", "", vapply(real, `[[`, "", "kind"))
  colMeans(tapply(ari, list(vapply(real, `[[`, "", "family"), mode), mean))
}

without_generator <- function(ballot, generator) {
  left <- ballot$generator != generator | all(ballot$generator == generator)
  ballot$measures <- ballot$measures[left, , drop = FALSE]
  ballot$agreement <- ballot$agreement[left, left, drop = FALSE]
  ballot$ari <- ballot$ari[left]
  ballot
}

parts <- list(
  ours = function() {
    weights <- fit_without_each_fold(list_ballots(sets))
    print_by_family(for_each_set(function(set) {
      sapply(rev(modes), function(mode) {
        mean(sapply(1:2, function(seed) held_out(set, mode, weights, seed)$ari))
      })
    }))
  },
  peers = function() {
    print_by_family(for_each_set(function(set) {
      data <- read_set(set)
      found <- withr::with_seed(1, run_peers(data, set$family))
      vapply(found, function(cluster) {
        if (is.null(cluster)) NA else agreement_with(data$y, cluster)
      }, 0)
    }))
  },
  seeds = function() {
    weights <- fit_without_each_fold(list_ballots(sets))
    agreement <- for_each_set(function(set) {
      first <- held_out(set, "chosen", weights)
      if (first$ari > 0.5) {
        score_ari(first$cluster, held_out(set, "chosen", weights, 2)$cluster)
      }
    })
    print_table(data.frame(
      Sets = length(agreement), "ARI between seeds" = round(mean(agreement), 3),
      check.names = FALSE
    ))
  },
  ablation = function() {
    ballots <- list_ballots(sets)
    measures <- colnames(ballots[[1]]$measures)
    generators <- unique(unlist(lapply(ballots, `[[`, "generator")))
    generators <- setdiff(generators, c("peaks", "none"))
    scores <- map_sets(c("nothing", measures, generators), function(left_out) {
      score_vote(
        lapply(ballots, without_generator, left_out),
        setdiff(measures, left_out)
      )
    })
    print_table(data.frame(
      Without = c("nothing", measures, generators),
      round(do.call(rbind, scores), 3)
    ))
  },
  noise = function() {
    numbers <- map_sets(load_panel(), function(set) {
      noisy <- add_noise(set)
      fit <- quiet_fit(noisy$x, set$k)
      c(
        clean = score_ari(set$truth, quiet_fit(set$x, set$k)),
        noisy = score_ari(set$truth, fit),
        dropped = mean(!fit$features$kept[noisy$noise])
      )
    })
    factors <- for_each_set(
      among = sets[sets$family == "mixed", ],
      function(set) {
        data <- read_set(set)
        noise <- withr::with_seed(1, lapply(rep(data$x, 30), sample))
        fit <- quiet_fit(data.frame(data$x, noise = noise), data$k)
        c(
          agreement_with(data$y, quiet_fit(data$x, data$k)$cluster),
          agreement_with(data$y, fit$cluster),
          mean(!fit$features$kept[-seq_along(data$x)])
        )
      }
    )
    means <- rbind(colMeans(do.call(rbind, numbers)), colMeans(factors))
    print_table(data.frame(Sets = c("numbers", "mixed"), round(means, 3)))
  },
  plain = function() {
    makers <- list(separated = separated_clusters, "one cloud" = one_cloud)
    right <- vapply(makers, function(make) {
      sum(unlist(map_sets(1001:1100, function(seed) {
        data <- withr::with_seed(seed, make())
        fit <- quiet_fit(data$x)
        fit$k == max(data$y) && score_ari(data$y, fit) > 0.9
      })))
    }, 0)
    print_table(data.frame(
      Tables = names(makers), "Right of 100" = right, check.names = FALSE
    ))
  }
)

wanted <- commandArgs(trailingOnly = TRUE)
for (part in parts[if (length(wanted) > 0) wanted else TRUE]) part()
