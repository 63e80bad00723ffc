#include "bounds.h"

#include "../engine/memory.h"
#include "../engine/threads.h"

#include <math.h>
#include <string.h>

/* Covers the rounding in the bounds, so that no row is wrongly passed over. */
static const double MARGIN = 1 + 1e-10;

bounds new_bounds(const partition *state) {
  size_t rows = state->rows->count, k = state->centers.count;
  return (bounds){.upper = scratch(rows, sizeof(double)),
                  .lower = scratch(rows, sizeof(double)),
                  .centers = new_points(k, state->centers.cols, BY_POINT),
                  .panels = new_points(k, state->centers.cols, BY_PANEL),
                  .join_weight = scratch(k, sizeof(double)),
                  .drift = scratch(k, sizeof(double)),
                  .leave_weight = scratch(k, sizeof(double)),
                  .inverse_size = scratch(k, sizeof(double)),
                  .rows = scratch(rows, sizeof(int)),
                  .labels = scratch(rows, sizeof(int)),
                  .own = scratch(rows, sizeof(double)),
                  .rivals = scratch(rows, sizeof(neighbour))};
}

static void remember_center(bounds *known, const partition *state, size_t cluster) {
  copy_point(&known->centers, cluster, &state->centers, cluster);
  copy_point(&known->panels, cluster, &state->centers, cluster);
}

void forget_bounds(bounds *known, const partition *state) {
  memset(known->upper, 0, state->rows->count * sizeof(double));
  memset(known->lower, 0, state->rows->count * sizeof(double));
  for (size_t cluster = 0; cluster < state->centers.count; cluster++) {
    remember_center(known, state, cluster);
    known->join_weight[cluster] = 1;
  }
}

/* How a lower bound loosens: it shrinks by a factor, then by the farthest move of a rival. */
typedef struct {
  double shrink, drift, second_drift;
  int fastest;
} loosening;

static loosening follow_centers(bounds *known, const partition *state, move_rule rule) {
  loosening change = {1, 0, 0, -1};
  for (size_t c = 0; c < state->centers.count; c++) {
    double drift = sqrt(kernel->squared_gap(point_at(&state->centers, c),
                                            point_at(&known->centers, c), state->centers.cols));
    if (drift > 0) remember_center(known, state, c);
    known->drift[c] = drift;
    change.second_drift = fmax(change.second_drift, fmin(drift, change.drift));
    if (drift > change.drift) change.fastest = (int)c;
    change.drift = fmax(change.drift, drift);

    known->leave_weight[c] = MARGIN;
    if (rule == BY_DISTANCE) continue;
    double size = (double)state->size[c], join_weight = sqrt(size / (size + 1));
    change.shrink = fmin(change.shrink, join_weight / known->join_weight[c]);
    known->join_weight[c] = join_weight;
    known->leave_weight[c] = size > 1 ? MARGIN * sqrt(size / (size - 1)) : 0;
    known->inverse_size[c] = 1 / size;
  }
  return change;
}

void review_bounds(bounds *known, const partition *state, move_rule rule) {
  loosening change = follow_centers(known, state, rule);
  double rival_drift[2] = {change.drift, change.second_drift};
  size_t doubtful = 0;
  for (size_t row = 0; row < state->rows->count; row++) {
    int label = state->label[row];
    double upper = known->upper[row] + known->drift[label];
    double lower = known->lower[row] * change.shrink - rival_drift[label == change.fastest];
    known->upper[row] = upper;
    known->lower[row] = lower;
    /* Written always and kept sometimes: a branch here could not be predicted. */
    known->rows[doubtful] = (int)row;
    known->labels[doubtful] = label;
    doubtful += upper * known->leave_weight[label] >= lower;
  }
  known->doubtful = doubtful;

  find_nearest(&(nearest_search){.queries = state->rows,
                                 .targets = &known->panels,
                                 .count = doubtful,
                                 .query_list = known->rows,
                                 .target_terms = rule == BY_DISTANCE ? NULL : known->inverse_size,
                                 .skipped = known->labels,
                                 .skipped_squared = known->own},
               known->rivals);
  for (size_t i = 0; i < doubtful; i++) {
    known->upper[known->rows[i]] = sqrt(known->own[i]);
    known->lower[known->rows[i]] = sqrt(known->rivals[i].cost);
  }
}
