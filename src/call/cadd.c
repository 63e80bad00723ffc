#include "calls.h"

#include "cluster/cadd/cadd.h"
#include "runtime/memory.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static void copy_doubles(SEXP list, int position, const double *values, size_t length) {
  memcpy(add_doubles(list, position, length), values, length * sizeof *values);
}

static void copy_indices(SEXP list, int position, const int *indices, size_t length) {
  int *numbers = add_integers(list, position, length);
  number_from_one(memcpy(numbers, indices, length * sizeof *indices), length);
}

static const double *as_counts(SEXP x, size_t length) {
  const double *counts = as_doubles(x, length, "counts");
  bool whole = true;
  for (size_t i = 0; i < length; i++) whole &= counts[i] >= 1 && counts[i] == floor(counts[i]);
  require(whole && sum_of(counts, length) <= INT_MAX, "counts", "counts of rows");
  return counts;
}

/* R only hands the steps back, so their ends stay numbered from 0 and are never copied. */
static cadd_steps add_steps(void *list, size_t count) {
  cadd_steps steps = {count, add_integers(list, 5, count), add_integers(list, 6, count),
                      add_doubles(list, 7, count)};
  prefer_huge_pages(steps.from, count * sizeof *steps.from);
  prefer_huge_pages(steps.to, count * sizeof *steps.to);
  prefer_huge_pages(steps.base_needed, count * sizeof *steps.base_needed);
  return steps;
}

static int *as_step_ends(SEXP x, size_t length, size_t point_count) {
  require(TYPEOF(x) == INTSXP && (size_t)XLENGTH(x) == length, "network", "of whole steps");
  int *ends = INTEGER(x);
  bool known = true;
  for (size_t i = 0; i < length; i++) known &= (size_t)ends[i] < point_count;
  require(known, "network", "of steps between its points");
  return ends;
}

SEXP call_cadd_graph(SEXP x, SEXP weights, SEXP counts, SEXP bandwidth, SEXP neighbours) {
  table data = as_distance_table(x, weights);
  size_t rows = data.raw.rows, each = (size_t)as_integer(neighbours, 1, rows - 1, "neighbours");
  const double *repeats = as_counts(counts, rows);

  const char *names[] = {"row", "density",     "widening", "closest",         "spacing", "from",
                         "to",  "base_needed", "mean",     "densest_spacing", ""};
  SEXP out = PROTECT(Rf_mkNamed(VECSXP, names));
  cadd_graph graph = build_cadd_graph(&data, repeats, as_number(bandwidth, "bandwidth"), each,
                                      (step_store){add_steps, out});
  copy_indices(out, 0, graph.row, rows);
  copy_doubles(out, 1, graph.density, rows);
  copy_doubles(out, 2, graph.widening, rows);
  copy_doubles(out, 3, graph.closest, rows);
  copy_doubles(out, 4, graph.spacing, rows);
  copy_doubles(out, 8, &graph.mean_distance, 1);
  copy_doubles(out, 9, &graph.densest_spacing, 1);
  UNPROTECT(1);
  return out;
}

/* From a list of `from`, `to`, `base_needed`, `density` and `counts`. */
static cadd_network as_network(SEXP parts) {
  require(TYPEOF(parts) == VECSXP && XLENGTH(parts) == 5, "network", "a list of five vectors");
  SEXP from = VECTOR_ELT(parts, 0), density = VECTOR_ELT(parts, 3);
  size_t count = (size_t)Rf_xlength(density), steps = (size_t)Rf_xlength(from);
  return (cadd_network){count,
                        as_doubles(density, count, "density"),
                        as_counts(VECTOR_ELT(parts, 4), count),
                        {steps, as_step_ends(from, steps, count),
                         as_step_ends(VECTOR_ELT(parts, 1), steps, count),
                         (double *)as_doubles(VECTOR_ELT(parts, 2), steps, "base_needed")}};
}

SEXP call_cadd_grow(SEXP parts, SEXP base) {
  cadd_network network = as_network(parts);
  SEXP out = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"group", "size", ""}));
  int *group = add_integers(out, 0, network.count);
  grow_cadd_groups(&network, as_number(base, "base"), group, add_doubles(out, 1, network.count));
  number_from_one(group, network.count);
  UNPROTECT(1);
  return out;
}

SEXP call_cadd_ladder(SEXP parts, SEXP bases, SEXP min_size, SEXP k, SEXP most_crossings) {
  cadd_network network = as_network(parts);
  size_t rungs = (size_t)Rf_xlength(bases);
  const char *names[] = {"clusters", "clustered", "largest", "min_size", "gap", "crossings", ""};
  SEXP out = PROTECT(Rf_mkNamed(VECSXP, names));
  climb_cadd_ladder(&network,
                    &(cadd_ladder){.count = rungs,
                                   .k = (size_t)as_integer(k, 0, INT_MAX, "k"),
                                   .bases = as_doubles(bases, rungs, "bases"),
                                   .min_size = as_number(min_size, "min_size"),
                                   .clusters = add_doubles(out, 0, rungs),
                                   .clustered = add_doubles(out, 1, rungs),
                                   .largest = add_doubles(out, 2, rungs),
                                   .size_used = add_doubles(out, 3, rungs),
                                   .gap = add_doubles(out, 4, rungs),
                                   .most_crossings = as_number(most_crossings, "most_crossings"),
                                   .crossings = add_doubles(out, 5, rungs)});
  UNPROTECT(1);
  return out;
}
