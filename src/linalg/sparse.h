#ifndef DIMCLUST_SPARSE_H
#define DIMCLUST_SPARSE_H

#include "pairs/table.h"

/* Column j holds the entries from starts[j] up to starts[j + 1]. */
typedef struct {
  const int *starts, *row;
  const double *values;
  size_t rows, cols;
} sparse_matrix;

static inline span column_entries(sparse_matrix x, size_t col) {
  return (span){(size_t)x.starts[col], (size_t)x.starts[col + 1]};
}

/* Searching for the `rows` keeps a pass over all chunks of them linear in the entries. */
span entries_in_rows(sparse_matrix x, size_t col, span rows);

/* One of the two is filled. */
typedef struct {
  matrix dense;
  sparse_matrix sparse;
  size_t rows, cols;
} any_matrix;

/* A column's values, less any zeros that are not stored. `row` is NULL if it has them all. */
typedef struct {
  const double *values;
  const int *row;
  size_t count;
} stored_column;

static inline stored_column column_of(any_matrix x, size_t col) {
  if (x.dense.values) return (stored_column){matrix_column(x.dense, col), NULL, x.rows};
  span entries = column_entries(x.sparse, col);
  return (stored_column){x.sparse.values + entries.first, x.sparse.row + entries.first,
                         span_length(entries)};
}

static inline double stored_per_column(any_matrix x) {
  return x.dense.values ? (double)x.rows : 1 + (double)x.sparse.starts[x.cols] / (double)x.cols;
}

/* `x`, or its transpose, times `y`. The Matrix package has this too, but takes several times as
 * long when `y` has few columns. */
void multiply_sparse(sparse_matrix x, bool transposed, matrix y, double *out);

#endif
