#include "triangle.h"

#include "walk.h"

typedef struct {
  double *out;
  size_t count;
  measure how;
} store_job;

static void store_block(void *state, const block *pairs) {
  const store_job *job = state;
  for (size_t i = pairs->queries.first; i < pairs->queries.end; i++) {
    span later = later_targets(pairs, i);
    if (span_length(later) == 0) return;
    apply_measure(job->how, job->out + pair_index(job->count, i, later.first),
                  block_row(pairs, i, later.first), span_length(later));
  }
}

void store_distances(const points *set, measure how, double *out) {
  walk plan = walk_within(set, SHARE_QUERIES, store_block, &(store_job){out, set->count, how});
  plan.step = "Measuring distances";
  run_walk(&plan);
}

bool are_distances(const double *values, size_t count) {
  extent range = long_extent(values, count);
  return range.min >= 0 && range.max <= 1e306;
}
