#include "points.h"

#include "memory.h"
#include "threads.h"

/* A few columns at a time keeps both the reads and the writes on whole cache lines. */
enum { ROWS_PER_PIECE = 256, COLS_PER_PASS = 8 };

typedef struct {
  points *into;
  const table *source;
  span rows, cols;
  const int *listed_rows;
} pack_job;

/* The kernel reads the spare lanes of the last panel, and stray bits there could be slow. */
static void clear_spare_lanes(points *set) {
  for (size_t index = set->count; index % set->step != 0; index++)
    for (size_t col = 0; col < set->cols; col++) point_at(set, index)[col * set->step] = 0;
}

points new_points(size_t count, size_t cols, layout step) {
  points set = {scratch(piece_count(count, step) * step * cols, sizeof(double)), count, cols, step};
  clear_spare_lanes(&set);
  return set;
}

static void pack_as_rows(void *state, span items, int thread) {
  (void)thread;
  const pack_job *job = state;
  const table source = *job->source;
  const points into = *job->into;
  for (size_t pass = 0; pass < piece_count(into.cols, COLS_PER_PASS); pass++) {
    span cols = piece(job->cols, COLS_PER_PASS, pass);
    for (size_t index = items.first; index < items.end; index++) {
      size_t row = job->listed_rows ? (size_t)job->listed_rows[index] : job->rows.first + index;
      double *out = point_at(&into, index) + pass * COLS_PER_PASS * into.step;
      for (size_t col = cols.first; col < cols.end; col++, out += into.step)
        *out = (matrix_column(source.raw, col)[row] - source.shift[col]) * source.factor[col];
    }
  }
}

static void pack_as_columns(void *state, span items, int thread) {
  (void)thread;
  const pack_job *job = state;
  for (size_t index = items.first; index < items.end; index++) {
    size_t col = job->cols.first + index;
    const double *values = matrix_column(job->source->raw, col);
    double shift = job->source->shift[col], factor = job->source->factor[col];
    double *out = point_at(job->into, index);
    for (size_t row = job->rows.first; row < job->rows.end; row++, out += PANEL_WIDTH)
      *out = (values[row] - shift) * factor;
  }
}

static void pack(pack_job *job, bool transposed) {
  /* Wide tables get shorter pieces, so that every thread has some. */
  size_t piece_size = transposed ? PANEL_WIDTH : job->into->cols > 1024 ? 32 : ROWS_PER_PIECE;
  run_parallel(&(parallel_loop){.count = job->into->count,
                                .piece_size = piece_size,
                                .work_per_item = (double)job->into->cols * STREAM_WORK,
                                .run = transposed ? pack_as_columns : pack_as_rows,
                                .state = job});
}

points pack_rows(const table *source, const int *rows, size_t count, layout step) {
  points set = new_points(count, source->raw.cols, step);
  pack(&(pack_job){&set, source, {0, count}, {0, set.cols}, rows}, false);
  return set;
}

points pack_table(const table *source, layout step) {
  return pack_rows(source, NULL, source->raw.rows, step);
}

void pack_window(points *into, const table *source, span rows, span cols, bool transposed) {
  into->count = span_length(transposed ? cols : rows);
  into->cols = span_length(transposed ? rows : cols);
  clear_spare_lanes(into);
  pack(&(pack_job){into, source, rows, cols, NULL}, transposed);
}

void copy_point(points *into, size_t index, const points *from, size_t from_index) {
  double *out = point_at(into, index);
  const double *values = point_at(from, from_index);
  for (size_t col = 0; col < into->cols; col++) out[col * into->step] = values[col * from->step];
}
