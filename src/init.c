#include "call/calls.h"

#include "kernel/choice.h"
#include "runtime/failure.h"
#include "runtime/progress.h"
#include "runtime/threads.h"

#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>

/* The cast goes by way of the one function type that may stand for any other. */
#define ENTRY(name, arguments)                                                                     \
  { #name, (DL_FUNC)(void (*)(void))call_##name, arguments }

static const R_CallMethodDef entries[] = {
    ENTRY(threads, 1),
    ENTRY(always_share, 1),
    ENTRY(kernels, 1),
    ENTRY(machine_memory, 0),
    ENTRY(bind_columns, 2),
    ENTRY(largest_magnitude, 1),
    ENTRY(describe_columns, 1),
    ENTRY(has_two_values, 2),
    ENTRY(contrast_medians, 3),
    ENTRY(sum_ranks, 3),
    ENTRY(rescale_columns, 3),
    ENTRY(count_distinct_rows, 2),
    ENTRY(rank_distinct_rows, 1),
    ENTRY(unit_rows, 3),
    ENTRY(pairwise_dist, 3),
    ENTRY(scan_distances, 3),
    ENTRY(neighbour_matrices, 4),
    ENTRY(nearest_rows, 3),
    ENTRY(neighbours, 3),
    ENTRY(are_distances, 1),
    ENTRY(gram, 4),
    ENTRY(project, 5),
    ENTRY(quadratic_forms, 2),
    ENTRY(leading_eigen, 3),
    ENTRY(orient_columns, 1),
    ENTRY(multiple_correlations, 1),
    ENTRY(shrunken_multiple_correlations, 3),
    ENTRY(kmeans, 6),
    ENTRY(link_rows, 4),
    ENTRY(link_distances, 3),
    ENTRY(cut_tree, 2),
    ENTRY(cadd_graph, 5),
    ENTRY(cadd_grow, 2),
    ENTRY(cadd_ladder, 5),
    ENTRY(sort_columns, 1),
    ENTRY(rounding_spreads, 1),
    ENTRY(inner_ends, 2),
    ENTRY(fit_scaler, 2),
    ENTRY(apply_scaler, 6),
    ENTRY(measure_columns, 3),
    ENTRY(row_reaches, 3),
    ENTRY(strongest_partners, 1),
    ENTRY(nearest_donors, 3),
    ENTRY(tail_depths, 3),
    ENTRY(fit_mixture, 6),
    ENTRY(mixture_memberships, 2),
    ENTRY(merge_to_peaks, 6),
    ENTRY(spanning_tree, 3),
    ENTRY(compare_partitions, 1),
    ENTRY(measure_links, 4),
    ENTRY(measure_shapes, 3),
    ENTRY(subspace, 7),
    ENTRY(nearest_subspace, 2),
    ENTRY(thin_product, 3),
    ENTRY(block_sums, 5),
    ENTRY(sparse_subtable, 3),
    ENTRY(row_depths, 1),
    ENTRY(log_counts, 1),
    ENTRY(project_log_counts, 2),
    ENTRY(stress, 2),
    ENTRY(place_rows, 3),
    ENTRY(compact_labels, 1),
    ENTRY(accuracy, 2),
    ENTRY(ari, 2),
    ENTRY(nmi, 2),
    ENTRY(silhouette, 4),
    {NULL, NULL, 0},
};

/* Calls one of the package's R functions. `value` is not yet protected. */
static void call_back(const char *function, const char *text, SEXP value) {
  PROTECT(value);
  SEXP package = PROTECT(R_FindNamespace(PROTECT(Rf_mkString("dimclust"))));
  SEXP first = PROTECT(Rf_mkString(text));
  Rf_eval(PROTECT(Rf_lang3(Rf_install(function), first, value)), package);
  UNPROTECT(5);
}

static void show_progress(const char *step, double fraction) {
  call_back("show_progress", step, Rf_ScalarReal(fraction));
}

static void raise_error(const char *kind, const char *message) {
  call_back("abort", message, Rf_mkString(kind));
}

attribute_visible void R_init_dimclust(DllInfo *dll);

void R_init_dimclust(DllInfo *dll) {
  R_registerRoutines(dll, NULL, entries, NULL, NULL);
  R_useDynamicSymbols(dll, FALSE);
  R_forceSymbols(dll, TRUE);
  use_kernel(supported_kernel(0));
  init_threads();
  set_progress_listener(show_progress);
  set_failure_listener(raise_error);
}
