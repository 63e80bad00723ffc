#ifndef DIMCLUST_SKETCH_H
#define DIMCLUST_SKETCH_H

#include "points.h"

/* Points in single precision, which the kernel measures twice as fast. They can only screen:
 * `sketch_error()` says how far to trust them, and doubles must settle whatever that leaves open.
 *
 * Two columns share the place of one double, so sketched points are packed and walked like any
 * others. Each value is stored as (value - origin) * SKETCH_FACTOR. */
typedef struct {
  const double *origin;
  points rows;
  /* For each row, the part of the error in its distances that does not grow with them. */
  double *blur;
} sketch;

/* Brings the mapped rows of a distance table down to 2^50, which leaves room to square a difference
 * and add up a pass of columns in single precision. */
static const double SKETCH_FACTOR = 0x1p-350;
_Static_assert(TOP_EXPONENT == 400, "SKETCH_FACTOR depends on this");

/* Packs the table into `rows`, by point, and sketches each while it is in cache. */
sketch pack_and_sketch(const table *source, points *rows);

/* Sketches other values in the same way, as a point that is laid out by point. Returns its blur.
 */
double sketch_point(const sketch *like, const double *values, size_t cols, double *out);

/* A distance between sketches is out by at most this share of itself, plus the query's blur. Each
 * term of a sum costs 2^-24, and so does rounding the target by as much as it lies beyond the
 * query. */
static inline double sketch_relative_error(size_t cols) {
  return 0x1p-22 * (1 + (double)min_size(cols, 512) / 8);
}

#endif
