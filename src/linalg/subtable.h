#ifndef DIMCLUST_SUBTABLE_H
#define DIMCLUST_SUBTABLE_H

#include "sparse.h"

/* Some columns of a sparse matrix, in any order, and some of its rows, in increasing order. */
typedef struct {
  sparse_matrix x;
  const int *cols;
  size_t col_count;
  /* The rows lie in this stretch. `place` gives each of those its new number or -1, and is NULL if
   * all are taken. */
  span stretch;
  const int *place;
} subtable;

subtable new_subtable(sparse_matrix x, const int *rows, size_t row_count, const int *cols,
                      size_t col_count);

/* Writes where each column starts, and where the last ends. False if an int cannot count them. */
bool count_entries(const subtable *part, int *starts);

void copy_entries(const subtable *part, const int *starts, int *row, double *values);

#endif
