/* The kernel, on GCC and Clang vector types. Each instruction set's file includes this once,
 * after naming the table, the target, the shape of a tile and the few operations that vector
 * types lack. Of those, `vec_swap` exchanges the lanes that lie `gap` apart, and `lanes_at_most`
 * gives a bit for each lane. */

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

#define KERNEL_FUNCTION static KERNEL_TARGET
#define KERNEL_INLINE static inline __attribute__((always_inline)) KERNEL_TARGET

typedef double vec __attribute__((vector_size(LANES * sizeof(double))));
typedef float vec_floats __attribute__((vector_size(LANES * sizeof(double))));
typedef int vec_ints __attribute__((vector_size(LANES * sizeof(double))));
typedef uint64_t vec_bits __attribute__((vector_size(LANES * sizeof(double))));

KERNEL_INLINE vec splat(double value) {
  return value - (vec){0};
}

KERNEL_INLINE vec load(const double *values) {
  vec loaded;
  memcpy(&loaded, values, sizeof loaded);
  return loaded;
}

KERNEL_INLINE void store(double *values, vec stored) {
  memcpy(values, &stored, sizeof stored);
}

/* A root that may be one unit out in the last place, where that is faster. */
#ifndef vec_near_sqrt
#define vec_near_sqrt vec_sqrt
#endif

#include "body/rows.h"
#include "body/tile.h"

#include "body/nearest.h"
#include "body/search.h"
#include "body/sketch.h"
#include "body/thin.h"
#include "body/weighted.h"
#include "body/window.h"

const kernel_set KERNEL_SET = {
    .name = KERNEL_NAME,
    .vectors =
        {
            .extent_of = extent_of,
            .range_of = range_of,
            .deviations = deviations,
            .summarise = summarise,
            .minimum = minimum,
            .find_at_most = find_at_most,
            .find_within = find_within,
            .squared_gap = squared_gap,
            .roots = roots,
            .decay = decay,
            .spread_density = spread_density,
            .divide = divide,
            .add = add,
            .exchange = exchange,
            .add_gap = add_gap,
            .add_offset = add_offset,
            .weighted_gap = weighted_gap,
            .add_powers = add_powers,
            .band_dots = band_dots,
            .add_to_band = add_to_band,
        },
    .tiles = {.sum_tiles = sum_tiles, .rank_rows = rank_rows},
    .sketch = {.narrow = narrow, .rank_sketched = rank_sketched},
    .search = {.find_nearest = find_nearest,
               .sum_within = sum_within,
               .add_to_window = add_to_window,
               .sum_window = sum_window},
};
