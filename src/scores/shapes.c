#include "partitions.h"

#include "columns/ordering.h"
#include "pairs/points.h"
#include "runtime/memory.h"
#include "runtime/threads.h"
#include "valley.h"

#include <math.h>

typedef struct {
  partitions set;
  /* For each thread. */
  const row_groups *groups;
  thread_room means;
  const double *terms;
  bool with_valleys;
  double *out;
} shape_job;

enum { MOST_PRODUCTS = MOST_TERM_COLS * (MOST_TERM_COLS + 1) / 2 };

/* Each covariance borrows from the `pooled` one, as if from two rows for each column. That starts
 * at zero, and is left with the ridge that they all get. */
static void measure_spreads(const row_groups *groups, size_t count, double rows, double *pooled,
                            double *measures) {
  size_t cols = groups->cols;
  double own[MOST_PRODUCTS], borrowed = 2 * (double)cols;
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
  for (size_t i = 0; i < cols; i++) pooled[i * (i + 3) / 2] += ridge;
}

/* For each group, its mean and then that divided by the `pooled` covariance, which is used up. */
static void list_means(const row_groups *groups, size_t count, double *pooled, double *means) {
  size_t cols = groups->cols;
  factorise_triangle(pooled, cols);
  for (size_t c = 0; c < count; c++) {
    if (groups->listed[c] == 0) continue;
    double *mean = means + 2 * c * cols;
    write_mean(groups, c, mean);
    write_mean(groups, c, mean + cols);
    solve_factorised(pooled, cols, mean + cols);
  }
}

/* By Mahalanobis distance, since the halves of a flat cluster may each lie closer to another
 * cluster than to each other. It is `count` if there is no other. */
static size_t nearest_group(const row_groups *groups, size_t count, const double *means,
                            size_t own) {
  size_t nearest = count, cols = groups->cols;
  double least = INFINITY;
  for (size_t other = 0; other < count; other++) {
    if (other == own || groups->listed[other] == 0) continue;
    const double *a = means + 2 * own * cols, *b = means + 2 * other * cols;
    double squared = 0;
    for (size_t i = 0; i < cols; i++) squared += (a[i] - b[i]) * (a[cols + i] - b[cols + i]);
    if (squared < least) nearest = other;
    least = lesser(least, squared);
  }
  return nearest;
}

static void measure_valleys(const row_groups *groups, size_t count, const double *means,
                            double *measures) {
  valley least = {INFINITY, INFINITY};
  for (size_t c = 0; c < count; c++) {
    if (groups->listed[c] == 0) continue;
    size_t other = nearest_group(groups, count, means, c);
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
  double measures[SHAPE_MEASURES] = {0}, pooled[MOST_PRODUCTS] = {0};
  measure_spreads(groups, set.most, (double)set.rows, pooled, measures);
  if (job->with_valleys) {
    double *means = room_of(job->means, thread);
    list_means(groups, set.most, pooled, means);
    measure_valleys(groups, set.most, means, measures);
  }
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
  shape_job job = {set, groups, new_thread_room(2 * set.most * x.cols), terms, with_valleys, out};
  run_parallel(
      &(parallel_loop){.count = set.count,
                       .piece_size = 1,
                       .work_per_item = (double)(x.rows * (count + 4 * x.cols)) * STREAM_WORK,
                       .run = measure_shape,
                       .state = &job});
}
