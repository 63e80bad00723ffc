#include "sketch.h"

#include <math.h>
#include <string.h>

/* Leaves room to square a difference and add up a pass of columns in single precision. */
enum { SKETCH_TOP_EXPONENT = 50 };

sketcher new_sketcher(const double *origin, size_t cols) {
  return (sketcher){origin, ldexp(1, SKETCH_TOP_EXPONENT - TOP_EXPONENT), cols};
}

points new_sketch(const sketcher *how, size_t count, layout step) {
  return new_points(count, piece_count(how->cols, 2), step);
}

double sketch_point(const sketcher *how, const double *values, points *into, size_t index) {
  const double *origin = how->origin;
  double *out = point_at(into, index), factor = how->factor;
  size_t whole_pairs = how->cols / 2, step = into->step;
  for (size_t i = 0; i < whole_pairs; i++) {
    float pair[2] = {(float)((values[2 * i] - origin[2 * i]) * factor),
                     (float)((values[2 * i + 1] - origin[2 * i + 1]) * factor)};
    memcpy(out + i * step, pair, sizeof pair);
  }
  if (how->cols % 2) {
    float pair[2] = {(float)((values[2 * whole_pairs] - origin[2 * whole_pairs]) * factor), 0};
    memcpy(out + whole_pairs * step, pair, sizeof pair);
  }
  return sqrt(kernel->squared_gap(values, origin, how->cols));
}
