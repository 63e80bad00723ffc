#include "calls.h"

#include "columns/mcr.h"
#include "linalg/eigen.h"
#include "linalg/product.h"

static SEXP product_matrix(vectors a, vectors b) {
  SEXP out = PROTECT(new_matrix(vector_count(a), vector_count(b)));
  multiply(a, b, REAL(out));
  UNPROTECT(1);
  return out;
}

SEXP call_gram(SEXP x, SEXP shift, SEXP factor, SEXP of_columns) {
  table data = as_mapped_table(x, shift, factor);
  vectors set = {&data, as_flag(of_columns, "of_columns")};
  return product_matrix(set, set);
}

SEXP call_project(SEXP x, SEXP shift, SEXP factor, SEXP directions, SEXP of_columns) {
  table data = as_mapped_table(x, shift, factor);
  table basis = unmapped_table(as_matrix(directions, "directions"));
  vectors set = {&data, as_flag(of_columns, "of_columns")};
  require(basis.raw.rows == vector_length(set), "directions", "as long as what they project");
  return product_matrix(set, (vectors){&basis, true});
}

SEXP call_quadratic_forms(SEXP x, SEXP symmetric) {
  matrix values = as_matrix(x, "x"), square = as_square_matrix(symmetric, "symmetric");
  require(square.rows == values.rows, "symmetric", "as long as a column");
  SEXP out = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)values.cols));
  quadratic_forms(values, square, REAL(out));
  UNPROTECT(1);
  return out;
}

/* All the values, and the vectors of the first `count`, or of those from `least_value` up. */
SEXP call_leading_eigen(SEXP symmetric, SEXP count, SEXP least_value) {
  matrix square = as_square_matrix(symmetric, "symmetric");
  size_t wanted = Rf_isNull(count) ? 1 : (size_t)as_integer(count, 1, square.rows, "count");
  double least = as_number(least_value, "least_value");

  tridiagonal reduced = reduce_symmetric(square);
  SEXP out = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"values", "vectors", ""}));
  double *values = add_doubles(out, 0, square.rows);
  all_eigenvalues(&reduced, values);
  while (Rf_isNull(count) && wanted < square.rows && values[wanted] >= least) wanted++;
  leading_eigenvectors(&reduced, (int)wanted, add_double_matrix(out, 1, square.rows, wanted));
  UNPROTECT(1);
  return out;
}

SEXP call_orient_columns(SEXP x) {
  matrix shape = as_matrix(x, "x");
  SEXP oriented = Rf_duplicate(x);
  orient_vectors(REAL(oriented), shape.rows, shape.cols);
  return oriented;
}

SEXP call_multiple_correlations(SEXP correlation) {
  matrix square = as_square_matrix(correlation, "correlation");
  SEXP rho = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)square.cols));
  multiple_correlations(square, REAL(rho));
  UNPROTECT(1);
  return rho;
}

SEXP call_shrunken_multiple_correlations(SEXP x, SEXP shift, SEXP factor) {
  table data = as_mapped_table(x, shift, factor);
  SEXP rho = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)data.raw.cols));
  shrunken_multiple_correlations(&data, REAL(rho));
  UNPROTECT(1);
  return rho;
}
