#ifndef DIMCLUST_ARGUMENTS_H
#define DIMCLUST_ARGUMENTS_H

/* From R's objects to C's types and back. R has already checked what users give, with better
 * messages; these checks are what keeps an altered fit or a direct .Call() from crashing. */

#include "pairs/measure.h"
#include "runtime/groups.h"

#define R_NO_REMAP
#include <Rinternals.h>

void require(bool condition, const char *name, const char *expected);

/* At least one row and one column. */
matrix as_matrix(SEXP x, const char *name);
matrix as_finite_matrix(SEXP x, const char *name);
/* Finite, and with few enough columns to expand into terms. */
matrix as_narrow_matrix(SEXP x, const char *name);
matrix as_square_matrix(SEXP x, const char *name);
matrix as_matrix_like(SEXP x, matrix model, const char *name);
const double *as_doubles(SEXP x, size_t length, const char *name);
/* Numbers from 1 to `most`, as indices from 0. */
const int *as_indices(SEXP x, size_t length, size_t most, const char *name);
double as_number(SEXP x, const char *name);
int as_integer(SEXP x, int least, size_t most, const char *name);
bool as_flag(SEXP x, const char *name);
labelling as_labelling(SEXP x, const char *name);

/* NULL for R's NULL. */
const double *as_weights(SEXP weights, size_t cols);
metric as_metric(SEXP cosine);
table as_distance_table(SEXP x, SEXP weights);
/* Each column as (value - shift) * factor. */
table as_mapped_table(SEXP x, SEXP shift, SEXP factor);

/* Add a new vector or matrix to a protected list, and return its values. */
double *add_doubles(SEXP list, int position, size_t length);
double *add_double_matrix(SEXP list, int position, size_t rows, size_t cols);
int *add_integers(SEXP list, int position, size_t length);

SEXP new_matrix(size_t rows, size_t cols);
void number_from_one(int *indices, size_t count);

#endif
