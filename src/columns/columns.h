#ifndef DIMCLUST_COLUMNS_H
#define DIMCLUST_COLUMNS_H

#include "linalg/sparse.h"

/* The caller provides an array for each, with a value for each column. */
typedef struct {
  double *min, *max, *mean, *sd;
  /* What rounding left out of the mean, which matters when means are subtracted. */
  double *remainder;
} column_stats;

/* A constant column has exactly its value as mean, and an `sd` of 0. So does a column whose
 * spread is too small to divide by. */
void describe_columns(any_matrix x, const column_stats *out);

/* Writes (value - shift) / divisor, or 0 in a column whose divisor is 0. */
void rescale_columns(matrix x, const double *shift, const double *divisor, double *out);

/* Whether each of the columns in `cols` has exactly two values, besides missing ones. */
void find_two_valued(any_matrix x, const int *cols, size_t count, int *out);

#endif
