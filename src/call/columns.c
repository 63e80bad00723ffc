#include "calls.h"

#include "columns/columns.h"
#include "columns/contrasts.h"
#include "columns/distinct.h"
#include "linalg/directions.h"
#include "sparse.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static bool is_plain_column(SEXP column, R_xlen_t rows) {
  int type = TYPEOF(column);
  return (type == REALSXP || type == INTSXP || type == LGLSXP) && !Rf_isObject(column) &&
         XLENGTH(column) == rows && !Rf_isArray(column);
}

/* A list of plain numeric columns as a double matrix, or NULL if any column is something else. */
SEXP call_bind_columns(SEXP columns, SEXP row_count) {
  require(TYPEOF(columns) == VECSXP && XLENGTH(columns) <= INT_MAX, "columns", "a list");
  R_xlen_t rows = as_integer(row_count, 0, INT_MAX, "row_count"), cols = XLENGTH(columns);
  for (R_xlen_t col = 0; col < cols; col++)
    if (!is_plain_column(VECTOR_ELT(columns, col), rows)) return R_NilValue;

  SEXP bound = PROTECT(new_matrix((size_t)rows, (size_t)cols));
  for (R_xlen_t col = 0; rows > 0 && col < cols; col++) {
    SEXP doubles = PROTECT(Rf_coerceVector(VECTOR_ELT(columns, col), REALSXP));
    memcpy(REAL(bound) + col * rows, REAL_RO(doubles), (size_t)rows * sizeof(double));
    UNPROTECT(1);
  }
  UNPROTECT(1);
  return bound;
}

/* Infinite if any value is missing. */
SEXP call_largest_magnitude(SEXP x) {
  size_t count = (size_t)Rf_xlength(x);
  const double *values = as_doubles(x, count, "x");
  extent range = count > 0 ? long_extent(values, count) : (extent){0, 0};
  return Rf_ScalarReal(isnan(range.min) ? INFINITY : fmax(-range.min, range.max));
}

SEXP call_describe_columns(SEXP x) {
  any_matrix values = as_any_matrix(x);
  const char *names[] = {"min", "max", "mean", "sd", "remainder", ""};
  SEXP out = PROTECT(Rf_mkNamed(VECSXP, names));
  column_stats stats = {add_doubles(out, 0, values.cols), add_doubles(out, 1, values.cols),
                        add_doubles(out, 2, values.cols), add_doubles(out, 3, values.cols),
                        add_doubles(out, 4, values.cols)};
  describe_columns(values, &stats);
  UNPROTECT(1);
  return out;
}

SEXP call_has_two_values(SEXP x, SEXP cols) {
  any_matrix values = as_any_matrix(x);
  size_t count = (size_t)Rf_xlength(cols);
  const int *listed = as_indices(cols, count, values.cols, "cols");
  SEXP out = PROTECT(Rf_allocVector(LGLSXP, (R_xlen_t)count));
  find_two_valued(values, listed, count, LOGICAL(out));
  UNPROTECT(1);
  return out;
}

/* A row that is in none of the `count` groups has the number after theirs. */
static grouped_table as_grouped_table(SEXP x, SEXP group, SEXP count) {
  grouped_table data = {.x = as_any_matrix(x),
                        .groups = (size_t)as_integer(count, 1, INT_MAX - 1, "count")};
  data.group = as_indices(group, data.x.rows, data.groups + 1, "group");
  return data;
}

SEXP call_contrast_medians(SEXP x, SEXP group, SEXP count) {
  grouped_table data = as_grouped_table(x, group, count);
  SEXP out = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"inside", "outside", ""}));
  contrast_medians(data, add_double_matrix(out, 0, data.groups, data.x.cols),
                   add_double_matrix(out, 1, data.groups, data.x.cols));
  UNPROTECT(1);
  return out;
}

SEXP call_sum_ranks(SEXP x, SEXP group, SEXP count) {
  grouped_table data = as_grouped_table(x, group, count);
  const char *names[] = {"counts", "sums", "squares", "commonest", ""};
  SEXP out = PROTECT(Rf_mkNamed(VECSXP, names));
  sum_ranks(data, (rank_sums){add_double_matrix(out, 0, data.groups, data.x.cols),
                              add_double_matrix(out, 1, data.groups, data.x.cols),
                              add_double_matrix(out, 2, data.groups, data.x.cols),
                              add_doubles(out, 3, data.x.cols)});
  UNPROTECT(1);
  return out;
}

SEXP call_rescale_columns(SEXP x, SEXP shift, SEXP divisor) {
  matrix values = as_matrix(x, "x");
  SEXP out = PROTECT(new_matrix(values.rows, values.cols));
  rescale_columns(values, as_doubles(shift, values.cols, "shift"),
                  as_doubles(divisor, values.cols, "divisor"), REAL(out));
  Rf_setAttrib(out, R_DimNamesSymbol, Rf_getAttrib(x, R_DimNamesSymbol));
  UNPROTECT(1);
  return out;
}

SEXP call_count_distinct_rows(SEXP x, SEXP limit) {
  size_t most = (size_t)as_integer(limit, 1, INT_MAX, "limit");
  return Rf_ScalarInteger((int)count_distinct_rows(as_matrix(x, "x"), most));
}

SEXP call_rank_distinct_rows(SEXP x) {
  matrix values = as_finite_matrix(x, "x");
  SEXP rank = PROTECT(Rf_allocVector(INTSXP, (R_xlen_t)values.rows));
  rank_distinct_rows(values, INTEGER(rank));
  UNPROTECT(1);
  return rank;
}

SEXP call_unit_rows(SEXP x, SEXP weights, SEXP centered) {
  matrix values = as_matrix(x, "x");
  SEXP out = PROTECT(new_matrix(values.rows, values.cols));
  unit_rows(values, as_doubles(weights, values.cols, "weights"), as_flag(centered, "centered"),
            REAL(out));
  Rf_setAttrib(out, R_DimNamesSymbol, Rf_getAttrib(x, R_DimNamesSymbol));
  UNPROTECT(1);
  return out;
}
