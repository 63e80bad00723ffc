#include "sorted.h"

#include "ordering.h"

#include <math.h>
#include <string.h>

enum { BINS = 32, FEWEST_VALUES = 8 };

typedef struct {
  matrix x;
  double *out;
  /* For sorting, if the job needs it. */
  thread_room room;
} sorted_job;

static void for_columns(sorted_job job, void (*run)(void *, span, int)) {
  run_parallel(&(parallel_loop){.count = job.x.cols,
                                .piece_size = 4,
                                .work_per_item = (double)job.x.rows * SORT_WORK,
                                .run = run,
                                .state = &job});
}

static void sort_piece(void *state, span cols, int thread) {
  const sorted_job *job = state;
  size_t rows = job->x.rows, bytes = rows * sizeof(double);
  for (size_t col = cols.first; col < cols.end; col++)
    memcpy(job->out + col * rows,
           sort_copy(room_of(job->room, thread), matrix_column(job->x, col), rows), bytes);
}

void sort_columns(matrix x, double *out) {
  for_columns((sorted_job){x, out, sorting_room(x.rows)}, sort_piece);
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
    if (span_length(run) > 1) sum += (double)span_length(run) * gap * gap;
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
  for_columns((sorted_job){.x = sorted, .out = out}, spread_piece);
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
    peak = peak_after[i] = greater(peak, roots[i]);
  }
  peak = 0;
  for (size_t i = 0; i < count; i++) {
    peak = greater(peak, roots[i]);
    depth = greater(depth, lesser(peak, peak_after[i]) - roots[i]);
  }
  return sqrt(2) * depth;
}

double valley_depth(const double *values, size_t count, double *gaps) {
  size_t gap_count = 0;
  for (size_t i = 1; i < count; i++)
    if (values[i] > values[i - 1]) gaps[gap_count++] = values[i] - values[i - 1];
  if (gap_count + 1 < FEWEST_VALUES) return 0;

  double step = 0, bins[BINS] = {0};
  if (10 * gap_count < 9 * count) {
    const double *sorted = sort_in(gaps, gap_count);
    step = (sorted[(gap_count - 1) / 2] + sorted[gap_count / 2]) / 2;
  }
  fill_histogram(values, count, step, bins);
  return fmax(deepest_valley(bins, 2), fmax(deepest_valley(bins, 4), deepest_valley(bins, 8)));
}

typedef struct {
  const table *data;
  double *out;
} tail_job;

static void tail_piece(void *state, span cols, int thread) {
  (void)thread;
  const tail_job *job = state;
  const table *data = job->data;
  const double *values = matrix_column(data->raw, cols.first);
  double bins[2][BINS] = {{0}}, shift = data->shift[cols.first], factor = data->factor[cols.first];
  for (size_t row = 0; row < data->raw.rows; row++) {
    double place = (values[row] - shift) * factor;
    if (!(fabs(place) > 0.35)) continue;
    /* Bins widen outwards, as the gaps in a long tail do. */
    double bin = 7 * log(fabs(place) / 0.35);
    if (bin < BINS) bins[place > 0][(size_t)bin]++;
  }
  double depth = 0;
  for (size_t side = 0; side < 2; side++) {
    /* The bulk is the other peak, even where its own tail is short. */
    bins[side][0] = (double)data->raw.rows;
    depth = fmax(depth, fmax(deepest_valley(bins[side], 1), deepest_valley(bins[side], 2)));
  }
  job->out[cols.first] = depth;
}

void tail_depths(const table *data, double *out) {
  run_parallel(&(parallel_loop){.count = data->raw.cols,
                                .piece_size = 1,
                                .work_per_item = (double)data->raw.rows * 4 * STREAM_WORK,
                                .run = tail_piece,
                                .state = &(tail_job){data, out}});
}
