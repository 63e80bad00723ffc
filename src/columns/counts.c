#include "counts.h"

#include "runtime/memory.h"
#include "runtime/progress.h"
#include "runtime/threads.h"

#include <math.h>
#include <string.h>

/* Most counts are small, so each row has a table of their logs. */
enum { SMALL_COUNTS = 8, LOG_WORK = 8 * STREAM_WORK };

void row_depths(sparse_matrix x, double *out) {
  memset(out, 0, x.rows * sizeof *out);
  for (size_t col = 0; col < x.cols; col++) {
    span entries = column_entries(x, col);
    for (size_t i = entries.first; i < entries.end; i++) out[x.row[i]] += fabs(x.values[i]);
    count_work((double)span_length(entries) * STREAM_WORK);
  }
}

typedef struct {
  count_logs of;
  const int *starts;
  int *row;
  double *values, *small_logs;
} log_job;

static void tabulate_logs(void *state, span rows, int thread) {
  (void)thread;
  const log_job *job = state;
  for (size_t row = rows.first; row < rows.end; row++)
    for (size_t count = 1; count <= SMALL_COUNTS; count++)
      job->small_logs[(count - 1) * job->of.x.rows + row] =
          log1p((double)count * job->of.row_factor[row]);
}

static inline double log_of(const log_job *job, double value, size_t row) {
  if (value >= 1 && value <= SMALL_COUNTS && value == (int)value)
    return job->small_logs[(size_t)((int)value - 1) * job->of.x.rows + row];
  return copysign(log1p(fabs(value) * job->of.row_factor[row]), value);
}

static void log_piece(void *state, span listed, int thread) {
  (void)thread;
  const log_job *job = state;
  sparse_matrix x = job->of.x;
  for (size_t i = listed.first; i < listed.end; i++) {
    span entries = column_entries(x, (size_t)job->of.cols[i]);
    double factor = job->of.col_factor[i], cap = job->of.cap;
    for (size_t from = entries.first, to = (size_t)job->starts[i]; from < entries.end;
         from++, to++) {
      double value = log_of(job, x.values[from], (size_t)x.row[from]) * factor;
      job->row[to] = x.row[from];
      job->values[to] = lesser(cap, greater(-cap, value));
    }
  }
}

static void make_rows_unit(size_t rows, const int *row, double *values, size_t entries) {
  double *factors = zeroed_scratch(rows, sizeof *factors);
  for (size_t i = 0; i < entries; i++) factors[row[i]] += values[i] * values[i];
  for (size_t i = 0; i < rows; i++) factors[i] = factors[i] > 0 ? 1 / sqrt(factors[i]) : 0;
  for (size_t i = 0; i < entries; i++) values[i] *= factors[row[i]];
}

void log_counts(count_logs of, const int *starts, int *row, double *values) {
  log_job job = {of, starts, row, values, scratch(of.x.rows * SMALL_COUNTS, sizeof(double))};
  size_t entries = (size_t)starts[of.count];
  run_parallel(&(parallel_loop){.count = of.x.rows,
                                .piece_size = 256,
                                .work_per_item = SMALL_COUNTS * LOG_WORK,
                                .run = tabulate_logs,
                                .state = &job});
  run_parallel(&(parallel_loop){.count = of.count,
                                .piece_size = 16,
                                .work_per_item = (double)entries / (double)of.count * LOG_WORK,
                                .run = log_piece,
                                .state = &job});
  if (of.to_unit) make_rows_unit(of.x.rows, row, values, entries);
}
