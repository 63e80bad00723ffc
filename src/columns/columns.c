#include "columns.h"

#include "runtime/progress.h"
#include "runtime/threads.h"

#include <math.h>

typedef struct {
  any_matrix x;
  const column_stats *stats;
  const double *shift, *divisor;
  double *out;
} column_job;

static void for_columns(column_job *job, void (*run)(void *, span, int)) {
  run_parallel(&(parallel_loop){.count = job->x.cols,
                                .piece_size = 4,
                                .work_per_item = stored_per_column(job->x) * 2 * STREAM_WORK,
                                .run = run,
                                .state = job});
}

static extent extent_with_zeros(stored_column column, size_t rows) {
  if (column.count == 0) return (extent){0, 0};
  extent range = kernel->extent_of(column.values, column.count);
  return column.count < rows ? (extent){lesser(0, range.min), greater(0, range.max)} : range;
}

static power_sums deviations_with_zeros(stored_column column, size_t rows, double center,
                                        double factor) {
  power_sums sums = kernel->deviations(column.values, column.count, center, factor);
  if (column.count == rows) return sums;
  double zeros = (double)(rows - column.count), deviation = -center * factor;
  return (power_sums){sums.sum + zeros * deviation, sums.squares + zeros * deviation * deviation};
}

static void describe_piece(void *state, span cols, int thread) {
  (void)thread;
  const column_job *job = state;
  double rows = (double)job->x.rows;
  for (size_t col = cols.first; col < cols.end; col++) {
    stored_column column = column_of(job->x, col);
    extent range = extent_with_zeros(column, job->x.rows);
    double factor = headroom_factor(range.max - range.min);
    double start = range.min > 0 ? range.min : fmin(range.max, 0);
    double mean =
        start + deviations_with_zeros(column, job->x.rows, start, factor).sum / rows / factor;
    power_sums sums = deviations_with_zeros(column, job->x.rows, mean, factor);
    double squares = fmax(sums.squares - sums.sum * (sums.sum / rows), 0);
    job->stats->min[col] = range.min;
    job->stats->max[col] = range.max;
    double correction = sums.sum / rows / factor;
    job->stats->mean[col] = mean + correction;
    job->stats->remainder[col] = correction - (job->stats->mean[col] - mean);
    double sd = sqrt(squares / fmax(rows - 1, 1)) / factor;
    job->stats->sd[col] = sd < 1e-300 ? 0 : sd;
  }
}

void describe_columns(any_matrix x, const column_stats *out) {
  for_columns(&(column_job){.x = x, .stats = out}, describe_piece);
}

static void rescale_piece(void *state, span cols, int thread) {
  (void)thread;
  const column_job *job = state;
  for (size_t col = cols.first; col < cols.end; col++) {
    const double *values = matrix_column(job->x.dense, col);
    double *out = job->out + col * job->x.rows, shift = job->shift[col], by = job->divisor[col];
    for (size_t row = 0; row < job->x.rows; row++)
      out[row] = by != 0 ? (values[row] - shift) / by : 0;
  }
}

void rescale_columns(matrix x, const double *shift, const double *divisor, double *out) {
  any_matrix dense = {.dense = x, .rows = x.rows, .cols = x.cols};
  for_columns(&(column_job){.x = dense, .shift = shift, .divisor = divisor, .out = out},
              rescale_piece);
}

static bool has_two_values(stored_column column, size_t rows) {
  double seen[2] = {0, 0};
  size_t count = column.count < rows;
  for (size_t i = 0; i < column.count; i++) {
    double value = column.values[i];
    if (isnan(value) || (count > 0 && value == seen[0]) || (count > 1 && value == seen[1]))
      continue;
    if (count == 2) return false;
    seen[count++] = value;
  }
  return count == 2;
}

void find_two_valued(any_matrix x, const int *cols, size_t count, int *out) {
  for (size_t i = 0; i < count; i++) {
    stored_column column = column_of(x, (size_t)cols[i]);
    out[i] = has_two_values(column, x.rows);
    count_work((double)column.count * STREAM_WORK);
  }
}
