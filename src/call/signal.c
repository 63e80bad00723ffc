#include "calls.h"

#include "columns/donors.h"
#include "columns/partners.h"
#include "columns/scaler.h"
#include "columns/shapes.h"
#include "columns/sorted.h"

SEXP call_sort_columns(SEXP x) {
  matrix values = as_finite_matrix(x, "x");
  SEXP sorted = PROTECT(new_matrix(values.rows, values.cols));
  sort_columns(values, REAL(sorted));
  UNPROTECT(1);
  return sorted;
}

SEXP call_rounding_spreads(SEXP sorted) {
  matrix values = as_matrix(sorted, "sorted");
  SEXP out = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)values.cols));
  rounding_spreads(values, REAL(out));
  UNPROTECT(1);
  return out;
}

SEXP call_inner_ends(SEXP x, SEXP place) {
  matrix values = as_finite_matrix(x, "x");
  size_t from_end = (size_t)as_integer(place, 1, values.rows, "place") - 1;
  SEXP out = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"low", "high", ""}));
  inner_ends(values, from_end, add_doubles(out, 0, values.cols), add_doubles(out, 1, values.cols));
  UNPROTECT(1);
  return out;
}

SEXP call_fit_scaler(SEXP x, SEXP with_depths) {
  matrix values = as_finite_matrix(x, "x");
  bool deep = as_flag(with_depths, "with_depths");
  SEXP out = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"from", "to", deep ? "depth" : "", ""}));
  fit_scaler(values, add_double_matrix(out, 0, KNOTS, values.cols),
             add_double_matrix(out, 1, KNOTS, values.cols),
             deep ? add_doubles(out, 2, values.cols) : NULL);
  UNPROTECT(1);
  return out;
}

SEXP call_apply_scaler(SEXP x, SEXP cols, SEXP from, SEXP to, SEXP clip_only, SEXP to_unit) {
  scaling job = {.x = as_matrix(x, "x"),
                 .from = as_matrix(from, "from"),
                 .clip_only = as_flag(clip_only, "clip_only"),
                 .to_unit = as_flag(to_unit, "to_unit")};
  job.to = as_matrix_like(to, job.from, "to");
  require(job.from.rows == KNOTS && job.to.rows == KNOTS, "from", "the knots of a scaler");
  job.cols = as_indices(cols, job.from.cols, job.x.cols, "cols");
  SEXP out = PROTECT(new_matrix(job.x.rows, job.from.cols));
  job.out = REAL(out);
  apply_scaler(job);
  UNPROTECT(1);
  return out;
}

SEXP call_measure_columns(SEXP unit, SEXP group, SEXP of_sizes) {
  matrix values = as_matrix(unit, "unit");
  const int *groups = as_indices(group, values.rows, values.rows, "group");
  size_t count = (size_t)kernel->range_of(groups, values.rows).largest + 1;
  SEXP out = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"cubes", "fourths", "share", ""}));
  column_shapes shapes = {add_doubles(out, 0, values.cols), add_doubles(out, 1, values.cols),
                          add_doubles(out, 2, values.cols)};
  measure_columns(values, groups, count, as_flag(of_sizes, "of_sizes"), shapes);
  UNPROTECT(1);
  return out;
}

SEXP call_row_reaches(SEXP x, SEXP shift, SEXP factor) {
  table data = as_mapped_table(x, shift, factor);
  SEXP out = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)data.raw.rows));
  row_reaches(&data, REAL(out));
  UNPROTECT(1);
  return out;
}

SEXP call_strongest_partners(SEXP x) {
  matrix values = as_matrix(x, "x");
  SEXP partner = PROTECT(Rf_allocVector(INTSXP, (R_xlen_t)values.cols));
  strongest_partners(values, INTEGER(partner));
  number_from_one(INTEGER(partner), values.cols);
  UNPROTECT(1);
  return partner;
}

SEXP call_nearest_donors(SEXP x, SEXP donors, SEXP count) {
  matrix rows = as_matrix(x, "x"), known = as_matrix_like(donors, rows, "donors");
  size_t each = (size_t)as_integer(count, 1, known.rows, "count");
  SEXP out = PROTECT(Rf_allocMatrix(INTSXP, (int)rows.rows, (int)each));
  nearest_donors(rows, known, each, INTEGER(out));
  number_from_one(INTEGER(out), rows.rows * each);
  UNPROTECT(1);
  return out;
}

SEXP call_tail_depths(SEXP x, SEXP shift, SEXP factor) {
  table data = as_mapped_table(x, shift, factor);
  SEXP out = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)data.raw.cols));
  tail_depths(&data, REAL(out));
  UNPROTECT(1);
  return out;
}
