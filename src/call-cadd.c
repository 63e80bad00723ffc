#include "calls.h"

#include "cluster/cadd.h"

#include <string.h>

static void copy_doubles(SEXP list, int position, const double *values, size_t length) {
  memcpy(add_doubles(list, position, length), values, length * sizeof *values);
}

static void copy_indices(SEXP list, int position, const int *indices, size_t length) {
  int *numbers = add_integers(list, position, length);
  number_from_one(memcpy(numbers, indices, length * sizeof *indices), length);
}

SEXP call_cadd_graph(SEXP x, SEXP weights, SEXP counts, SEXP bandwidth, SEXP neighbours) {
  table data = as_distance_table(x, weights);
  size_t rows = data.raw.rows, each = (size_t)as_integer(neighbours, 1, rows - 1, "neighbours");
  const double *repeats = as_doubles(counts, rows, "counts");
  require(kernel->extent_of(repeats, rows).min >= 1, "counts", "at least 1");
  cadd_graph graph = build_cadd_graph(&data, repeats, as_number(bandwidth, "bandwidth"), each);

  const char *names[] = {"row", "density",     "widening", "closest",         "spacing", "from",
                         "to",  "base_needed", "mean",     "densest_spacing", ""};
  SEXP out = PROTECT(Rf_mkNamed(VECSXP, names));
  copy_indices(out, 0, graph.row, rows);
  copy_doubles(out, 1, graph.density, rows);
  copy_doubles(out, 2, graph.widening, rows);
  copy_doubles(out, 3, graph.closest, rows);
  copy_doubles(out, 4, graph.spacing, rows);
  copy_indices(out, 5, graph.steps.from, graph.steps.count);
  copy_indices(out, 6, graph.steps.to, graph.steps.count);
  copy_doubles(out, 7, graph.steps.base_needed, graph.steps.count);
  copy_doubles(out, 8, &graph.mean_distance, 1);
  copy_doubles(out, 9, &graph.densest_spacing, 1);
  UNPROTECT(1);
  return out;
}

/* Each point's group, and at each group's densest point the rows that the group holds. */
SEXP call_cadd_grow(SEXP from, SEXP to, SEXP base_needed, SEXP density, SEXP counts, SEXP base) {
  size_t count = (size_t)Rf_xlength(density), step_count = (size_t)Rf_xlength(from);
  cadd_steps steps = {step_count, as_indices(from, step_count, count, "from"),
                      as_indices(to, step_count, count, "to"),
                      as_doubles(base_needed, step_count, "base_needed")};
  const double *repeats = as_doubles(counts, count, "counts");

  SEXP out = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"group", "size", ""}));
  int *group = add_integers(out, 0, count);
  grow_cadd_groups(&steps, as_doubles(density, count, "density"), count, as_number(base, "base"),
                   group);
  double *size = add_doubles(out, 1, count);
  /* A group's densest point comes before its other points. */
  for (size_t i = 0; i < count; i++) {
    size[i] = 0;
    size[group[i]] += repeats[i];
  }
  number_from_one(group, count);
  UNPROTECT(1);
  return out;
}
