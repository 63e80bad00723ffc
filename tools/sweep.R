# Usage: Rscript tools/sweep.R <number of calls> [first seed]
# Random and malformed calls to the exports, to the methods of altered fits, and
# straight to the entry points. None may crash or hang, and an export may fail
# only with our own errors. Each call has its own seed, for running it again.

source("tools/entry-calls.R")
pdf(NULL)

one_of <- function(choices) choices[[sample.int(length(choices), 1)]]

oddities <- list(
  NULL, NA, NaN, Inf, -Inf, -1, 0, 1, 2, 3L, 2.5, 1e10, 1e-320, 1e300, TRUE,
  "a", "", character(), numeric(), 1:3, c(1, NA), c(a = 1, b = 2), list(),
  list(1), factor("a"), matrix(0, 0, 0), matrix(1, 1, 1), diag(3),
  data.frame(), sum, Sys.Date(), 1i, as.raw(1), NA_integer_, NA_character_,
  .Machine$integer.max,
  structure(1:2, class = "dist"), structure(1, Size = 5L, class = "dist")
)

random_matrix <- function() {
  rows <- one_of(c(1:9, 24, 25, 49, 70, 200))
  cols <- one_of(c(1:4, 8, 9, 30))
  values <- one_of(list(
    rnorm, runif, function(n) rpois(n, 0.4), function(n) rep(0.1, n), rcauchy,
    function(n) 1 + sample(0:3, n, TRUE) * 2^-52
  ))(rows * cols)
  matrix(values * one_of(c(1, 1, 1, 1e9, 2^560, 2^-560, 1e-310)), rows)
}

random_table <- function() {
  x <- random_matrix()
  if (runif(1) < 0.15) {
    x[[sample.int(length(x), 1)]] <- one_of(c(NA, Inf, 1e200))
  }
  if (runif(1) < 0.6) {
    return(x)
  }
  x <- as.data.frame(x)
  if (runif(1) < 0.3) {
    x$odd <- rep(one_of(Filter(is.atomic, oddities[-1])), len = nrow(x))
  }
  if (runif(1) < 0.3) names(x) <- sample(c("a", "", NA, "{b}"), ncol(x), TRUE)
  x
}

plausible <- function(name, x) {
  switch(name,
    k = , dims = , k_cols = , min_size = , restarts = , max_iter = sample(4, 1),
    truth = , cluster = sample(c(1:3, if (runif(1) < 0.2) NA), NROW(x), TRUE),
    weights = sample(c(0, 1, 1e-9, 50), NCOL(x), TRUE),
    centers = if (is.matrix(x)) x[sample(nrow(x), 2, TRUE), , drop = FALSE],
    metric = one_of(c("cosine", "correlation")),
    linkage = one_of(c("single", "complete", "average", "mcquitty")),
    method = one_of(c("block", "spectral", "pingpong")),
    order = , keep = , exclude = sample(max(NCOL(x), 1), 1),
    refine = , scale = runif(1) < 0.5,
    runif(1)
  )
}

exports <- grep(
  "^(cluster|reduce|scan|score|scale|pairwise|cocluster)|weights|^dimclust$",
  getNamespaceExports("dimclust"),
  value = TRUE
)

call_export <- function() {
  name <- one_of(sort(exports))
  x <- random_table()
  formals <- formals(name)
  wanted <- names(formals)[runif(length(formals)) < 0.25]
  wanted <- union(wanted, intersect(names(formals), c("x", "k", "dims")))
  wanted <- union(wanted, names(formals)[!nzchar(as.character(formals))])
  arguments <- lapply(stats::setNames(nm = wanted), function(argument) {
    if (runif(1) < 0.06) {
      # A valid count this large is only a long wait.
      slow <- argument %in% c("restarts", "max_iter")
      one_of(if (slow) oddities[1:11] else oddities)
    } else if (argument == "x") {
      x
    } else {
      plausible(argument, x)
    }
  })
  fit <- do.call(name, arguments, quote = TRUE)
  if (inherits(fit, "dimclust_fit")) {
    capture.output(print(fit), tidy(fit), glance(fit))
    predict(fit, if (runif(1) < 0.7) x else random_table())
  }
}

damage <- function(value) {
  if (is.list(value) && length(value) > 0 && runif(1) < 0.9) {
    place <- sample.int(length(value), 1)
    class <- oldClass(value)
    value <- unclass(value)
    value[place] <- list(damage(value[[place]]))
    return(structure(value, class = class))
  }
  numbers <- is.numeric(value) && length(value) > 0
  if (numbers && runif(1) < 0.7) damage_numbers(value) else one_of(oddities)
}

damage_numbers <- function(value) {
  cell <- sample.int(length(value), 1)
  odd <- if (is.integer(value)) c(NA, -5L, 0L, 1e9L) else c(NA, Inf, -1, 1e308)
  one_of(list(
    value[-cell], t(value), replace(value, cell, one_of(odd)), c(value, value)
  ))
}

sample_rows <- iris[seq(1, 150, by = 3), 1:4]
fitters <- grep("clust|reduce", exports, value = TRUE)
fits <- lapply(fitters, function(name) {
  size <- if (startsWith(name, "reduce_")) list(dims = 2) else list(k = 3)
  withr::with_seed(1, do.call(name, c(list(sample_rows), size)))
})

predict_from_altered_fit <- function() {
  try(predict(damage(one_of(fits)), sample_rows), silent = TRUE)
}

call_entry_badly <- function() {
  name <- one_of(setdiff(names(entry_calls), c("threads", "kernels")))
  arguments <- entry_calls[[name]]
  if (length(arguments) > 0) {
    place <- sample.int(length(arguments), 1)
    arguments[place] <- list(damage(arguments[[place]]))
  }
  on.exit(setTimeLimit())
  setTimeLimit(elapsed = 1)
  tryCatch(call_entry(name, arguments), error = identity)
}

arguments <- as.integer(c(commandArgs(trailingOnly = TRUE), 1))
kinds <- list(call_export, predict_from_altered_fit, call_entry_badly)
failures <- 0
for (seed in arguments[[2]] - 1 + seq_len(arguments[[1]])) {
  set.seed(seed)
  setTimeLimit(elapsed = 60)
  tryCatch(
    suppressMessages(suppressWarnings(one_of(kinds)())),
    dimclust_error = function(error) NULL,
    error = function(error) {
      failures <<- failures + 1
      cat("Seed ", seed, ": ", sep = "")
      print(simpleError(conditionMessage(error), conditionCall(error)[1]))
    }
  )
}
cat(arguments[[1]], "random calls;", failures, "gave an error not our own.\n")
quit(status = as.integer(failures > 0))
