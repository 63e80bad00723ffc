#ifndef DIMCLUST_SKETCH_H
#define DIMCLUST_SKETCH_H

#include "points.h"

/* Points in single precision, which the kernel measures twice as fast. They can only screen:
 * `sketch_error()` says how far to trust them, and doubles must settle whatever that leaves open.
 *
 * Two columns share the place of one double, so sketched points are packed and walked like any
 * others. Each value is stored as (value - origin) * factor. */
typedef struct {
  const double *origin;
  double factor;
  size_t cols;
} sketcher;

/* For the mapped rows of a distance table. */
sketcher new_sketcher(const double *origin, size_t cols);

points new_sketch(const sketcher *how, size_t count, layout step);

/* Returns the distance from the point to the origin. */
double sketch_point(const sketcher *how, const double *values, points *into, size_t index);

/* The true distance is within this of a sketched one, for a query `reach` from the origin. */
static inline double sketch_error(const sketcher *how, double distance, double reach) {
  /* Rounding each point costs 2^-24 of its reach, and the target's reach is at most the query's
   * plus the distance. Each term of a sum costs as much again; tiny squares vanish. */
  return 0x1p-22 * (reach + distance * (1 + (double)min_size(how->cols, 512) / 8)) +
         0x1p-50 / how->factor;
}

#endif
