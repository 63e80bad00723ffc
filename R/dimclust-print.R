#' @export
print.dimclust <- function(x, ...) {
  say(headline(x))
  for (paragraph in c(explain_fit(x), x$notes)) say(paragraph)
  say("Next: summary(), plot(), predict() or write_report().")
  invisible(x)
}

headline <- function(fit) {
  rows <- count_of(sum(fit$size), "row")
  if (fit$k == 1 && is.null(fit$settings$k)) {
    paste0("No cluster structure in ", rows, ".")
  } else {
    sizes <- list_some(format_count(fit$size), 15)
    paste0(count_of(fit$k, "cluster"), " in ", rows, ", of sizes ", sizes, ".")
  }
}

# Plain sentences, shared with the report.
explain_fit <- function(fit) {
  c(
    explain_k(fit), explain_columns(fit), explain_gaps(fit), explain_scores(fit)
  )
}

explain_k <- function(fit) {
  if (!is.null(fit$settings$k)) {
    return(NULL)
  }
  tried <- max(fit$scan$k)
  if (fit$k == 1 && sum(fit$size) < 20) {
    "That is too few rows to show any. Give k to split them."
  } else if (fit$k == 1) {
    "The rows group no more tightly than one cloud would. Give k to split them."
  } else if (fit$k >= most_clusters_tried - 2) {
    paste0(
      "That is near the most tried (", tried, "), so there may be more, or no ",
      "natural number. Give k if you know it."
    )
  } else {
    paste0("That number fits best of 1 to ", tried, ".")
  }
}

explain_columns <- function(fit) {
  features <- fit$features[fit$used, ]
  if (!fit$model$signal$found) {
    return("No column has more structure than chance, so all were used.")
  }
  kept <- features[features$kept, ]
  constant <- sum(features$reason == "constant")
  noise <- nrow(features) - nrow(kept) - constant
  dropped <- c(
    if (noise > 0) paste(format_count(noise), "as noise"),
    if (constant > 0) paste(format_count(constant), "as constant")
  )
  best <- utils::head(kept$feature[order(-kept$importance)], 4)
  paste0(
    "Kept ", format_count(nrow(kept)), " of ",
    count_of(nrow(features), "numeric column"),
    if (length(dropped) > 0) {
      paste0(", and dropped ", paste(dropped, collapse = " and "))
    },
    ".",
    if (fit$model$mixture$k > 1) {
      paste0(" The clusters differ most in ", toString(quote_names(best)), ".")
    }
  )
}

explain_gaps <- function(fit) {
  mixture <- fit$model$mixture
  if (mixture$k == 1) {
    NULL
  } else if (mixture$curved) {
    "The clusters are curved, with clear gaps between them."
  } else if (mixture$leak < clean_leak) {
    "There are clear gaps between the clusters."
  } else if (mixture$leak < 0.15) {
    "The clusters touch, but few rows have near neighbours in another."
  } else {
    "The clusters overlap: many rows have near neighbours in another."
  }
}

explain_scores <- function(fit) {
  scores <- fit[["scores"]]
  if (!is.null(scores)) {
    sprintf(
      "Against the known classes: accuracy %.2f, ARI %.2f, NMI %.2f.",
      scores[["accuracy"]], scores[["ari"]], scores[["nmi"]]
    )
  }
}

#' @export
glance_fit.dimclust <- function(fit) {
  c(
    list(columns = nrow(fit$features), kept = sum(fit$features$kept)),
    as.list(fit[["scores"]])
  )
}
