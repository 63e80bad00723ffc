#include "counts.h"

#include "linalg/terms.h"
#include "runtime/memory.h"
#include "runtime/progress.h"
#include "runtime/threads.h"

#include <math.h>
#include <string.h>

/* Most counts are small, so each row has a table of their logs. */
enum { SMALL_COUNTS = 16, LOG_WORK = 8 * STREAM_WORK };
/* The products of this many rows stay in the cache. */
enum { PROJECTED_ROWS = 1024 };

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
  double *small_logs;
  /* For each row, the sum of its squared logs. */
  double *squares;
  const int *starts;
  int *row;
  matrix directions;
  double *out;
} log_job;

static void tabulate_logs(void *state, span rows, int thread) {
  (void)thread;
  const log_job *job = state;
  for (size_t row = rows.first; row < rows.end; row++)
    for (size_t count = 1; count <= SMALL_COUNTS; count++)
      job->small_logs[(count - 1) * job->of.x.rows + row] =
          log1p((double)count * job->of.row_factor[row]);
}

static log_job new_log_job(count_logs of, double *out) {
  log_job job = {.of = of,
                 .small_logs = scratch(of.x.rows * SMALL_COUNTS, sizeof(double)),
                 .squares = zeroed_scratch(of.x.rows, sizeof(double)),
                 .out = out};
  run_parallel(&(parallel_loop){.count = of.x.rows,
                                .piece_size = 256,
                                .work_per_item = SMALL_COUNTS * LOG_WORK,
                                .run = tabulate_logs,
                                .state = &job});
  return job;
}

static inline double log_of(const log_job *job, size_t listed, size_t entry) {
  const count_logs *of = &job->of;
  double value = of->x.values[entry];
  size_t row = (size_t)of->x.row[entry];
  if (value >= 1 && value <= SMALL_COUNTS && value == (int)value)
    value = job->small_logs[(size_t)((int)value - 1) * of->x.rows + row];
  else
    value = copysign(log1p(fabs(value) * of->row_factor[row]), value);
  return lesser(of->cap, greater(-of->cap, value * of->col_factor[listed]));
}

static double unit_factor(double squares) {
  return squares > 0 ? 1 / sqrt(squares) : 0;
}

static void log_piece(void *state, span listed, int thread) {
  (void)thread;
  const log_job *job = state;
  sparse_matrix x = job->of.x;
  for (size_t i = listed.first; i < listed.end; i++) {
    span entries = column_entries(x, (size_t)job->of.cols[i]);
    for (size_t from = entries.first, to = (size_t)job->starts[i]; from < entries.end;
         from++, to++) {
      job->row[to] = x.row[from];
      job->out[to] = log_of(job, i, from);
    }
  }
}

void log_counts(count_logs of, const int *starts, int *row, double *values) {
  log_job job = new_log_job(of, values);
  job.starts = starts;
  job.row = row;
  size_t entries = (size_t)starts[of.count];
  run_parallel(&(parallel_loop){.count = of.count,
                                .piece_size = 16,
                                .work_per_item = (double)entries / (double)of.count * LOG_WORK,
                                .run = log_piece,
                                .state = &job});
  if (!of.to_unit) return;
  double *factors = job.squares;
  for (size_t i = 0; i < entries; i++) job.squares[row[i]] += values[i] * values[i];
  for (size_t i = 0; i < of.x.rows; i++) factors[i] = unit_factor(job.squares[i]);
  for (size_t i = 0; i < entries; i++) values[i] *= factors[row[i]];
}

static void project_piece(void *state, span rows, int thread) {
  (void)thread;
  const log_job *job = state;
  size_t width = job->directions.rows;
  memset(job->out + rows.first * width, 0, span_length(rows) * width * sizeof(double));
  for (size_t i = 0; i < job->of.count; i++) {
    span entries = entries_in_rows(job->of.x, (size_t)job->of.cols[i], rows);
    for (size_t entry = entries.first; entry < entries.end; entry++) {
      size_t row = (size_t)job->of.x.row[entry];
      double value = log_of(job, i, entry);
      job->squares[row] += value * value;
      add_terms(job->out + row * width, matrix_column(job->directions, i), width, value);
    }
  }
  for (size_t row = rows.first; row < rows.end && job->of.to_unit; row++) {
    double factor = unit_factor(job->squares[row]);
    for (size_t j = 0; j < width; j++) job->out[row * width + j] *= factor;
  }
}

void project_log_counts(count_logs of, matrix directions, double *out) {
  log_job job = new_log_job(of, out);
  job.directions = directions;
  double entries_per_row = (double)of.x.starts[of.x.cols] / (double)of.x.rows;
  run_parallel(&(parallel_loop){.count = of.x.rows,
                                .piece_size = PROJECTED_ROWS,
                                .work_per_item = (1 + entries_per_row) * 2 * LOG_WORK,
                                .run = project_piece,
                                .state = &job});
}
