# Valid arguments for each .Call entry point, recorded from real use, so that a
# new entry point cannot be forgotten.

library(dimclust)

package <- asNamespace("dimclust")
entries <- names(getDLLRegisteredRoutines("dimclust")$.Call)

call_entry <- function(name, arguments) {
  do.call(
    .Call, c(list(package[[paste0("C_", name)]]), arguments), quote = TRUE
  )
}

exercise <- quote({
  x <- scale_minmax(iris[seq(1, 150, by = 3), 1:4])
  blocks <- outer(rep(1:2, 20), rep(1:2, 8), "==") + 0
  sparse <- Matrix::Matrix(blocks, sparse = TRUE)
  truth <- rep_len(0:2, nrow(x))
  list(
    dimclust_threads(), supported_kernels(), memory_limits(),
    .Call(C_always_share, FALSE),
    scan_distances(x), cluster_hierarchical(pairwise_dist(x), 3),
    nearest_neighbours(x, 2, x),
    cluster_hierarchical(x, metric = "cosine"), mcr_weights(t(x)),
    predict(cluster_kmeans(x, 3), x), cluster_cadd(x), reduce_mcr(x),
    score_all(truth, truth), score_silhouette(x, truth), dimclust(x),
    dimclust(replace(x[, 1:2], 3, NA), 2), nearest_neighbours(x, 2, x),
    predict(cluster_subspace(x, 3), x), predict(reduce_mds(x), x),
    summary(dimclust(x, 2), 0), reduce_signal(t(x)),
    dimclust(cbind(sparse, sparse), 2, kinds = "count"),
    cocluster(x, 2), cocluster(sparse, 2, method = "spectral"),
    cocluster(sparse, 2, method = "pingpong")
  )
})

record_entry_calls <- function() {
  calls <- list()
  spy <- new.env(parent = package)
  spy$.Call <- function(entry, ...) {
    calls[[entry$name]] <<- calls[[entry$name]] %||% list(...)
    .Call(entry, ...)
  }
  # Copies of the package's functions that find the spy first.
  for (name in ls(package)) {
    copy <- package[[name]]
    if (is.function(copy) && identical(environment(copy), package)) {
      environment(copy) <- spy
      spy[[name]] <- copy
    }
  }
  eval(exercise, spy)
  calls
}

`%||%` <- package$`%||%`
entry_calls <- withr::with_seed(1, record_entry_calls())
missed <- setdiff(entries, names(entry_calls))
if (length(missed) > 0) stop("`exercise` never reaches ", toString(missed), ".")
