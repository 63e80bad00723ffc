# Usage: Rscript bench/panel.R [real] [peers] [choice]
# Prints the Markdown tables of docs/accuracy.md; all three parts by default.

library(dimclust)
source("bench/panel-data.R")
source("bench/panel-peers.R")
source("bench/panel-simulations.R")

print_table <- function(scores, digits = 2) {
  cells <- formatC(rbind(scores, Mean = colMeans(scores)), digits, format = "f")
  cells["Mean", ] <- sprintf("**%.3f**", colMeans(scores))
  rows <- rbind(
    c("Set", colnames(cells)), c("---", rep("--:", ncol(cells))),
    cbind(rownames(cells), cells)
  )
  writeLines(c(paste("|", apply(rows, 1, paste, collapse = " | "), "|"), ""))
}

score_ours <- function(set) {
  noisy <- add_noise(set)
  rowMeans(sapply(1:3, function(seed) {
    fit <- function(...) suppressMessages(dimclust(..., seed = seed))
    among_noise <- fit(noisy$x, set$k)
    c(
      "k given" = score_ari(set$truth, fit(set$x, set$k)),
      "With noise" = score_ari(set$truth, among_noise),
      "Noise dropped" = mean(!among_noise$features$kept[noisy$noise]),
      "k chosen" = score_ari(set$truth, fit(set$x))
    )
  }))
}

score_peers <- function(set) {
  vapply(peers, function(peer) {
    score_ari(set$truth, withr::with_seed(1, peer(set$x, set$k)))
  }, 0)
}

parts <- commandArgs(trailingOnly = TRUE)
if (length(parts) == 0) parts <- c("real", "peers", "choice")
if ("real" %in% parts) print_table(t(sapply(load_panel(), score_ours)))
if ("peers" %in% parts) print_table(t(sapply(load_panel(), score_peers)))
if ("choice" %in% parts) {
  right <- withr::with_seed(2027, simulate_choices())
  writeLines(c(
    "| Table | Right k |", "|---|--:|",
    sprintf(
      "| %s | %d of %d |", names(right), sapply(right, sum), lengths(right)
    )
  ))
}
