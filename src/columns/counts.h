#ifndef DIMCLUST_COUNTS_H
#define DIMCLUST_COUNTS_H

#include "linalg/sparse.h"

/* The sum of each row's absolute values. */
void row_depths(sparse_matrix x, double *out);

/* Each value of the columns in `cols` becomes sign * log(1 + size * row_factor) * col_factor, up to
 * `cap` in size. If `to_unit`, each row is then brought to length 1. */
typedef struct {
  sparse_matrix x;
  const int *cols;
  size_t count;
  const double *row_factor, *col_factor;
  double cap;
  bool to_unit;
} count_logs;

/* `starts` places the columns' entries, as count_entries() gives them. */
void log_counts(count_logs of, const int *starts, int *row, double *values);

/* The logs, which are never held, times some directions. `directions` has a column for each listed
 * column, of at most MOST_TERM_COLS values, and `out` has one as long for each row. */
void project_log_counts(count_logs of, matrix directions, double *out);

#endif
