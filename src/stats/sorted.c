#include "sorted.h"

#include "../engine/memory.h"
#include "../engine/threads.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BINS = 32, FEWEST_VALUES = 8, SORT_WORK = 64 * STREAM_WORK };

typedef struct {
  matrix x;
  double *out;
  /* A column's worth for each thread. */
  double *room;
} sorted_job;

static void for_columns(sorted_job job, void (*run)(void *, span, int)) {
  run_parallel(&(parallel_loop){.count = job.x.cols,
                                .piece_size = 4,
                                .work_per_item = (double)job.x.rows * SORT_WORK,
                                .run = run,
                                .state = &job});
}

static int compare_doubles(const void *left, const void *right) {
  double a = *(const double *)left, b = *(const double *)right;
  return (a > b) - (a < b);
}

static void sort_piece(void *state, span cols, int thread) {
  (void)thread;
  const sorted_job *job = state;
  size_t rows = job->x.rows;
  for (size_t col = cols.first; col < cols.end; col++)
    qsort(memcpy(job->out + col * rows, matrix_column(job->x, col), rows * sizeof(double)), rows,
          sizeof(double), compare_doubles);
}

void sort_columns(matrix x, double *out) {
  for_columns((sorted_job){x, out, NULL}, sort_piece);
}

/* The values equal to the one at `first`. */
static span run_at(const double *values, size_t count, size_t first) {
  size_t end = first + 1;
  while (end < count && values[end] == values[first]) end++;
  return (span){first, end};
}

static double rounding_spread(const double *values, size_t count) {
  double range = values[count - 1] - values[0], sum = 0;
  if (!(range > 0)) return 0;
  for (span run = {0, 0}; run.end < count;) {
    run = run_at(values, count, run.end);
    double below = run.first > 0 ? values[run.first] - values[run.first - 1] : range;
    double above = run.end < count ? values[run.end] - values[run.first] : range;
    double gap = (below < above ? below : above) / range;
    sum += (double)span_length(run) * gap * gap;
  }
  return range * sqrt(sum / (12 * (double)count));
}

static void spread_piece(void *state, span cols, int thread) {
  (void)thread;
  const sorted_job *job = state;
  for (size_t col = cols.first; col < cols.end; col++)
    job->out[col] = rounding_spread(matrix_column(job->x, col), job->x.rows);
}

void rounding_spreads(matrix sorted, double *out) {
  for_columns((sorted_job){sorted, out, NULL}, spread_piece);
}

/* Ties are spread over `step`, so that a rounded column shows no valleys between its values. */
static void fill_histogram(const double *values, size_t count, double step, double *bins) {
  double width = (values[count - 1] - values[0] + step) / BINS;
  for (span run = {0, 0}; run.end < count;) {
    run = run_at(values, count, run.end);
    for (size_t i = run.first; i < run.end; i++) {
      double spread = step * ((double)(i - run.first) + 0.5) / (double)span_length(run);
      double bin = (values[i] - values[0] + spread) / width;
      bins[bin > 0 ? (bin < BINS ? (size_t)bin : BINS - 1) : 0]++;
    }
  }
}

/* Counts in sliding windows. Their roots have a standard error of a half, whatever the count. */
static double deepest_valley(const double *bins, size_t window) {
  size_t count = BINS - window + 1;
  double roots[BINS] = {0}, peak_after[BINS] = {0}, peak = 0, depth = 0;
  for (size_t i = count; i-- > 0;) {
    double sum = 0.375;
    for (size_t j = 0; j < window; j++) sum += bins[i + j];
    roots[i] = sqrt(sum);
    peak = peak_after[i] = fmax(peak, roots[i]);
  }
  peak = 0;
  for (size_t i = 0; i < count; i++) {
    peak = fmax(peak, roots[i]);
    depth = fmax(depth, fmin(peak, peak_after[i]) - roots[i]);
  }
  return sqrt(2) * depth;
}

static double valley_depth(const double *values, size_t count, double *gaps) {
  size_t gap_count = 0;
  for (size_t i = 1; i < count; i++)
    if (values[i] > values[i - 1]) gaps[gap_count++] = values[i] - values[i - 1];
  if (gap_count + 1 < FEWEST_VALUES) return 0;

  double step = 0, bins[BINS] = {0};
  if (10 * gap_count < 9 * count) {
    qsort(gaps, gap_count, sizeof *gaps, compare_doubles);
    step = (gaps[(gap_count - 1) / 2] + gaps[gap_count / 2]) / 2;
  }
  fill_histogram(values, count, step, bins);
  return fmax(deepest_valley(bins, 2), fmax(deepest_valley(bins, 4), deepest_valley(bins, 8)));
}

static void valley_piece(void *state, span cols, int thread) {
  const sorted_job *job = state;
  double *room = job->room + (size_t)thread * job->x.rows;
  for (size_t col = cols.first; col < cols.end; col++)
    job->out[col] = valley_depth(matrix_column(job->x, col), job->x.rows, room);
}

void valley_depths(matrix sorted, double *out) {
  double *room = scratch((size_t)thread_count() * sorted.rows, sizeof *room);
  for_columns((sorted_job){sorted, out, room}, valley_piece);
}
