#ifndef DIMCLUST_COLUMN_SHAPES_H
#define DIMCLUST_COLUMN_SHAPES_H

#include "pairs/table.h"

/* Brings values of about 1 in size to mean 0 and length 1, or to all 0 if they differ only by
 * rounding. */
void make_unit(double *values, size_t count);

/* For each column: the sums of its cubes and of its fourth powers, and the share of its squares
 * that lies between groups of rows. The caller provides the arrays. */
typedef struct {
  double *cubes, *fourths, *share;
} column_shapes;

/* The columns are as make_unit() leaves them. `of_sizes` describes their absolute values instead,
 * made unit in turn. */
void measure_columns(matrix unit, const int *group, size_t groups, bool of_sizes,
                     column_shapes out);

/* The value at `place`, from 0, in each column's increasing order, and in its decreasing order. It
 * is quicker than sorting if `place` is near the start. */
void inner_ends(matrix x, size_t place, double *low, double *high);

#endif
