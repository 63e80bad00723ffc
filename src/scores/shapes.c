#include "partitions.h"

#include "pairs/points.h"
#include "runtime/memory.h"
#include "runtime/threads.h"
#include "valley.h"

#include <math.h>

typedef struct {
  partitions set;
  /* For each thread. */
  const row_groups *groups;
  const double *terms;
  bool with_valleys;
  double *out;
} shape_job;

/* Each covariance borrows from the pooled one, as if from two rows for each column. */
static void measure_spreads(const row_groups *groups, size_t count, double rows, double *measures) {
  enum { MOST_PRODUCTS = MOST_TERM_COLS * (MOST_TERM_COLS + 1) / 2 };
  size_t cols = groups->cols;
  double pooled[MOST_PRODUCTS] = {0}, own[MOST_PRODUCTS], borrowed = 2 * (double)cols;
  for (size_t c = 0; c < count; c++)
    for (size_t i = 0, entry = 0; i < cols && groups->listed[c] > 0; i++)
      for (size_t j = 0; j <= i; j++)
        pooled[entry++] += scatter(group_sums_of(groups, c), cols, i, j) / rows;
  for (size_t i = 0; i < cols; i++) measures[WITHIN] += pooled[i * (i + 3) / 2];
  double ridge = 1e-3 * measures[WITHIN] / (double)cols + 1e-10;
  for (size_t c = 0; c < count; c++) {
    if (groups->listed[c] == 0) continue;
    const double *sums = group_sums_of(groups, c);
    for (size_t i = 0, entry = 0; i < cols; i++)
      for (size_t j = 0; j <= i; j++, entry++)
        own[entry] = (scatter(sums, cols, i, j) + borrowed * pooled[entry]) / (sums[0] + borrowed) +
                     (i == j) * ridge;
    measures[LIKELIHOOD] += sums[0] / rows * (log(sums[0] / rows) - factorise_triangle(own, cols));
  }
}

/* `count` if there is no other. */
static size_t nearest_group(const row_groups *groups, size_t count, size_t own) {
  size_t nearest = count;
  double least = INFINITY;
  for (size_t other = 0; other < count; other++) {
    if (other == own || groups->listed[other] == 0) continue;
    double squared = squared_between_means(groups, own, other);
    if (squared < least) nearest = other;
    least = lesser(least, squared);
  }
  return nearest;
}

static void measure_valleys(const row_groups *groups, size_t count, double *measures) {
  valley least = {INFINITY, INFINITY};
  for (size_t c = 0; c < count; c++) {
    if (groups->listed[c] == 0) continue;
    size_t other = nearest_group(groups, count, c);
    valley found = other < count ? valley_between(groups, c, other) : (valley){0, 0};
    least = (valley){lesser(least.evidence, found.evidence), lesser(least.depth, found.depth)};
  }
  measures[LEAST_DEPTH] = least.depth;
  measures[LEAST_EVIDENCE] = least.evidence;
}

static void measure_shape(void *state, span items, int thread) {
  const shape_job *job = state;
  partitions set = job->set;
  const row_groups *groups = job->groups + thread;
  const int *label = labels_of(set, items.first);
  empty_groups(groups, set.most);
  for (size_t row = 0; row < set.rows; row++)
    add_to_group(groups, (size_t)label[row], row, job->terms + row * term_count(groups->cols));
  double measures[SHAPE_MEASURES] = {0};
  measure_spreads(groups, set.most, (double)set.rows, measures);
  if (job->with_valleys) measure_valleys(groups, set.most, measures);
  for (size_t i = 0; i < SHAPE_MEASURES; i++) job->out[items.first + i * set.count] = measures[i];
}

void measure_shapes(partitions set, matrix x, bool with_valleys, double *out) {
  size_t count = term_count(x.cols);
  double *terms = scratch(x.rows * count, sizeof *terms), *ones = scratch(x.rows, sizeof *ones);
  for (size_t row = 0; row < x.rows; row++) {
    expand_terms(x, row, terms + row * count);
    ones[row] = 1;
  }
  table data = unmapped_table(x);
  const double *values = pack_table(&data, BY_POINT).values;
  row_groups *groups = scratch((size_t)thread_count(), sizeof *groups);
  for (int thread = 0; thread < thread_count(); thread++)
    groups[thread] = new_row_groups(values, ones, x.rows, x.cols, set.most);
  shape_job job = {set, groups, terms, with_valleys, out};
  run_parallel(
      &(parallel_loop){.count = set.count,
                       .piece_size = 1,
                       .work_per_item = (double)(x.rows * (count + 4 * x.cols)) * STREAM_WORK,
                       .run = measure_shape,
                       .state = &job});
}
