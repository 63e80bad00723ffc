#include "sparse.h"

#include "runtime/memory.h"
#include "runtime/threads.h"

#include <string.h>

static size_t first_entry_from(sparse_matrix x, span entries, size_t row) {
  while (entries.first < entries.end) {
    size_t middle = (entries.first + entries.end) / 2;
    if ((size_t)x.row[middle] < row)
      entries.first = middle + 1;
    else
      entries.end = middle;
  }
  return entries.first;
}

span entries_in_rows(sparse_matrix x, size_t col, span rows) {
  span entries = column_entries(x, col);
  if (span_length(rows) == x.rows) return entries;
  entries.first = first_entry_from(x, entries, rows.first);
  entries.end = first_entry_from(x, entries, rows.end);
  return entries;
}

/* A band of columns of `y` lie side by side, so that an entry costs one visit to memory for all. */
enum { NARROW_BAND = 4, WIDE_BAND = 8 };

typedef struct {
  sparse_matrix x;
  bool transposed;
  matrix y;
  double *out;
  size_t out_rows, band;
  /* For each thread: a band of `y`, then a band of the product. */
  double *room;
} product_job;

/* Once inlined, these know their `band`, and keep one row of it in registers. */
#define FOR_ONE_BAND static inline __attribute__((always_inline)) void

/* totals += factor * values, for one row of a band. */
FOR_ONE_BAND add_row(size_t band, double *totals, double factor, const double *values) {
  typedef double two __attribute__((vector_size(16), aligned(8), may_alias));
  if (band == 1) *totals += factor * *values;
  UNROLL
  for (size_t b = 0; b < band / 2; b++) ((two *)totals)[b] += factor * ((const two *)values)[b];
}

FOR_ONE_BAND gather(sparse_matrix x, size_t band, const double *restrict y, double *restrict out) {
  for (size_t col = 0; col < x.cols; col++) {
    double sums[WIDE_BAND] = {0};
    span entries = column_entries(x, col);
    for (size_t i = entries.first; i < entries.end; i++)
      add_row(band, sums, x.values[i], y + (size_t)x.row[i] * band);
    memcpy(out + col * band, sums, band * sizeof *sums);
  }
}

FOR_ONE_BAND scatter(sparse_matrix x, size_t band, const double *restrict y, double *restrict out) {
  for (size_t col = 0; col < x.cols; col++) {
    double factors[WIDE_BAND];
    memcpy(factors, y + col * band, band * sizeof *factors);
    span entries = column_entries(x, col);
    for (size_t i = entries.first; i < entries.end; i++)
      add_row(band, out + (size_t)x.row[i] * band, x.values[i], factors);
  }
}

FOR_ONE_BAND multiply_packed(const product_job *job, size_t band, const double *y, double *out) {
  if (job->transposed)
    gather(job->x, band, y, out);
  else
    scatter(job->x, band, y, out);
}

static void multiply_band(void *state, span cols, int thread) {
  const product_job *job = state;
  size_t band = job->band, size = (job->y.rows + job->out_rows) * band;
  double *y = job->room + (size_t)thread * size, *out = y + job->y.rows * band;
  memset(y, 0, size * sizeof *y);
  for (size_t col = cols.first; col < cols.end; col++)
    for (size_t row = 0; row < job->y.rows; row++)
      y[row * band + col - cols.first] = matrix_column(job->y, col)[row];
  if (band == WIDE_BAND)
    multiply_packed(job, WIDE_BAND, y, out);
  else if (band == NARROW_BAND)
    multiply_packed(job, NARROW_BAND, y, out);
  else
    multiply_packed(job, 1, y, out);
  for (size_t col = cols.first; col < cols.end; col++)
    for (size_t row = 0; row < job->out_rows; row++)
      job->out[row + col * job->out_rows] = out[row * band + col - cols.first];
}

void multiply_sparse(sparse_matrix x, bool transposed, matrix y, double *out) {
  size_t band = y.cols > WIDE_BAND ? WIDE_BAND : y.cols > 1 ? NARROW_BAND : 1;
  size_t copies = y.cols > band ? (size_t)thread_count() : 1;
  product_job job = {.x = x,
                     .transposed = transposed,
                     .y = y,
                     .out = out,
                     .out_rows = transposed ? x.cols : x.rows,
                     .band = band,
                     .room = scratch(copies * (x.rows + x.cols) * band, sizeof(double))};
  run_parallel(&(parallel_loop){.count = y.cols,
                                .piece_size = band,
                                .work_per_item = (double)x.starts[x.cols] * STREAM_WORK,
                                .run = multiply_band,
                                .state = &job});
}
