#include "calls.h"

#include "cluster/peaks/peaks.h"
#include "cluster/spanning/spanning.h"
#include "runtime/memory.h"
#include "scores/partitions.h"

#include <limits.h>

/* Tables of cells by cells must stay small. */
enum { MOST_CELLS = 5000 };

SEXP call_merge_to_peaks(SEXP x, SEXP weights, SEXP cell, SEXP runner_up, SEXP count, SEXP least) {
  matrix rows = as_narrow_matrix(x, "x");
  size_t cells = (size_t)as_integer(count, 1, min_size(rows.rows, MOST_CELLS), "count");
  cell_cover cover = {rows, as_doubles(weights, rows.rows, "weights"),
                      as_indices(cell, rows.rows, cells, "cell"),
                      as_indices(runner_up, rows.rows, cells, "runner_up"), cells};
  const double *limits = as_doubles(least, 3, "least");
  require(limits[2] >= 1 && limits[2] <= INT_MAX, "least", "an evidence, a depth and a size");
  SEXP group = PROTECT(Rf_allocVector(INTSXP, (R_xlen_t)cells));
  merge_to_peaks(&cover, (peak_options){{limits[0], limits[1]}, (size_t)limits[2]}, INTEGER(group));
  number_from_one(INTEGER(group), cells);
  UNPROTECT(1);
  return group;
}

SEXP call_spanning_tree(SEXP distances, SEXP reach, SEXP most_unequal) {
  size_t rows = (size_t)Rf_xlength(reach);
  require(rows > 1, "reach", "two rows or more");
  triangle lengths = {as_doubles(distances, pair_count(rows), "distances"), rows};
  const double *reaches = as_doubles(reach, rows, "reach");
  require(are_distances(lengths.values, pair_count(rows)) && are_distances(reaches, rows),
          "distances", "finite and not negative");
  merge *edges = spanning_tree(lengths, reaches);
  order_by_balance(edges, rows, as_number(most_unequal, "most_unequal"));
  SEXP merges = PROTECT(Rf_allocMatrix(INTSXP, (int)rows - 1, 2));
  build_tree(
      edges, rows,
      &(hclust_parts){INTEGER(merges), scratch(rows, sizeof(int)), scratch(rows, sizeof(double))});
  UNPROTECT(1);
  return merges;
}

static partitions as_partitions(SEXP labels) {
  require(TYPEOF(labels) == INTSXP && Rf_isMatrix(labels) && XLENGTH(labels) > 0, "labels",
          "an integer matrix");
  size_t rows = (size_t)Rf_nrows(labels), count = (size_t)Rf_ncols(labels);
  return (partitions){as_indices(labels, rows * count, MOST_CELLS, "labels"), rows, count,
                      (size_t)kernel->range_of(INTEGER_RO(labels), rows * count).largest};
}

SEXP call_compare_partitions(SEXP labels) {
  partitions set = as_partitions(labels);
  SEXP out = PROTECT(new_matrix(set.count, set.count));
  compare_partitions(set, REAL(out));
  UNPROTECT(1);
  return out;
}

/* `neighbours` and `lengths` have a column for each row. */
SEXP call_measure_links(SEXP labels, SEXP neighbours, SEXP lengths, SEXP close) {
  partitions set = as_partitions(labels);
  matrix distances = as_finite_matrix(lengths, "lengths");
  require(distances.cols == set.rows, "lengths", "a column for each label");
  link_graph graph = {as_indices(neighbours, distances.rows * set.rows, set.rows, "neighbours"),
                      distances.values, distances.rows,
                      (size_t)as_integer(close, 1, distances.rows, "close")};
  SEXP out = PROTECT(new_matrix(set.count, LINK_MEASURES));
  measure_links(set, graph, REAL(out));
  UNPROTECT(1);
  return out;
}

SEXP call_measure_shapes(SEXP labels, SEXP x, SEXP with_valleys) {
  partitions set = as_partitions(labels);
  matrix rows = as_narrow_matrix(x, "x");
  require(rows.rows == set.rows, "x", "a row for each label");
  SEXP out = PROTECT(new_matrix(set.count, SHAPE_MEASURES));
  measure_shapes(set, rows, as_flag(with_valleys, "with_valleys"), REAL(out));
  UNPROTECT(1);
  return out;
}
