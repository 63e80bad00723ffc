# The labelled sets on which dimclust() is measured: a folder for each family,
# holding .rds files, each a list of a table `x` and its classes `y`.

source("bench/simulations.R")

list_panel <- function(folder) {
  files <- dir(folder, "[.]rds$", recursive = TRUE)
  if (length(files) == 0) stop("Set PANEL to the folder of the labelled sets.")
  sets <- data.frame(
    name = sub("[.]rds$", "", files), family = dirname(files),
    path = file.path(folder, files), part = 0
  )
  # Sets that hold the same rows under two names must be left out together.
  source <- sub("^other-|_customer$|5$", "", basename(sets$name))
  source <- sub("^letters$", "letter_recognition", source)
  source <- sub("^heart.*", "heart", source)
  sets$fold <- match(source, unique(source)) %% 5 + 1
  sets
}

# Simulated sets, which add to those that the weights are fitted on.
list_simulated <- function(count = 56) {
  data.frame(
    name = paste0("simulated/", seq_len(count)), family = "simulated",
    path = NA, part = 0, fold = 0
  )
}

# Parts of the real sets, with some of their classes, rows and columns. They
# show the weights more numbers, sizes and layouts of clusters. Part of a drawn
# shape has holes that its author did not mean, so those are left whole.
list_parts <- function(sets, each = 3) {
  parts <- sets[rep(seq_len(nrow(sets)), each), ]
  parts$part <- seq_len(nrow(parts))
  parts$name <- paste0(parts$name, "-part", parts$part)
  parts[parts$family != "shapes", ]
}

draw_part <- function(set) {
  classes <- split(seq_along(set$y), set$y)
  classes <- classes[order(-lengths(classes))]
  classes <- head(classes, max(2, sum(lengths(classes) >= 8)))
  count <- 1 + sample.int(min(length(classes), 12) - 1, 1)
  rows <- unlist(lapply(sample(classes, count), function(rows) {
    sample(rows, ceiling(length(rows) * runif(1, 0.55, 1)))
  }))
  most <- max(sample(c(90, 250, 500, 900), 1), 15 * count)
  rows <- head(sample(rows), most)
  cols <- seq_len(ncol(set$x))
  if (length(cols) > 8) {
    cols <- sort(head(sample(cols), min(6000, length(cols) * runif(1, 0.65))))
  }
  list(x = set$x[rows, cols, drop = FALSE], y = set$y[rows])
}

read_set <- function(set) {
  suppressMessages(loadNamespace("Matrix"))
  data <- if (is.na(set$path)) {
    number <- as.integer(basename(set$name))
    withr::with_seed(number, switch(number %% 7 + 1,
      touching_clusters(), touching_clusters(sample(5:20, 1)), latent_classes(),
      plane_shapes(), plane_shapes(), plane_shapes(), plane_shapes()
    ))
  } else {
    readRDS(set$path)
  }
  if (set$part > 0) data <- withr::with_seed(set$part, draw_part(data))
  c(data, k = length(unique(stats::na.omit(data$y))))
}

# Rows with no class do not count.
agreement_with <- function(classes, cluster) {
  known <- !is.na(classes)
  dimclust::score_ari(classes[known], cluster[known])
}

# One process for each core, on one thread each.
map_sets <- function(items, f) {
  results <- parallel::mclapply(items, f, mc.cores = parallel::detectCores())
  failed <- Filter(function(result) inherits(result, "try-error"), results)
  if (length(failed) > 0) stop(failed[[1]])
  results
}

print_table <- function(cells) {
  rows <- rbind(
    names(cells),
    c("---", rep("--:", ncol(cells) - 1)),
    as.matrix(format(cells))
  )
  writeLines(c(
    paste("|", apply(trimws(rows), 1, paste, collapse = " | "), "|"),
    ""
  ))
}
