#ifndef DIMCLUST_SCALER_H
#define DIMCLUST_SCALER_H

#include "pairs/table.h"

/* A scaler maps each column through a rising broken line, which is flat beyond its ends. It is two
 * matrices with a column of KNOTS values for each column; a shorter line repeats its last knot. */
enum { KNOTS = 33 };

/* Clips 1% at each end, and goes half by rank and half by value, or by its log if the column is
 * very skewed. It then divides by the root of the standard deviation: halfway to z-scores, so that
 * binary columns do not drown the rest. `depths`, unless it is NULL, gets the valley_depth() of
 * each clipped column. */
void fit_scaler(matrix x, double *from, double *to, double *depths);

/* The columns of `x` listed in `cols` go to `out`, through the lines in turn. */
typedef struct {
  matrix x, from, to;
  const int *cols;
  /* Whether a line is taken as straight between its ends, and whether make_unit() follows. */
  bool clip_only, to_unit;
  double *out;
} scaling;

/* A missing cell stays missing. */
void apply_scaler(scaling job);

/* For each row, the largest of (value - shift) * factor in size. */
void row_reaches(const table *data, double *out);

#endif
