#include "points.h"

#include "memory.h"
#include "threads.h"

#include <string.h>

/* A few columns at a time keeps both the reads and the writes on whole cache lines. */
enum { COLS_PER_PASS = 8 };
/* Wide tables get shorter pieces, so that every thread has some. */
enum { ROWS_PER_PIECE = 256, WIDE_COLS = 200, WIDE_ROWS_PER_PIECE = 13 * PANEL_WIDTH };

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

/* The common case: consecutive rows into panels, which is a copy of whole cache lines. */
static void pack_as_panels(void *state, span items, int thread) {
  const pack_job *job = state;
  size_t whole = items.end - span_length(items) % PANEL_WIDTH, cols = job->into->cols;
  for (size_t i = 0; i < cols; i++) {
    size_t col = job->cols.first + i;
    const double *restrict values = matrix_column(job->source->raw, col) + job->rows.first;
    double *restrict out = job->into->values + i * PANEL_WIDTH;
    double shift = job->source->shift[col], factor = job->source->factor[col];
    for (size_t row = items.first; row < whole; row += PANEL_WIDTH) {
      double lanes[PANEL_WIDTH];
      memcpy(lanes, values + row, sizeof lanes);
      for (size_t lane = 0; lane < PANEL_WIDTH; lane++)
        out[row * cols + lane] = (lanes[lane] - shift) * factor;
    }
  }
  pack_as_rows(state, (span){whole, items.end}, thread);
}

typedef double pair __attribute__((vector_size(2 * sizeof(double))));

static void pack_as_columns(void *state, span items, int thread) {
  (void)thread;
  const pack_job *job = state;
  /* Two columns at a time, so that each store fills a vector. A last odd one pairs with itself. */
  for (size_t index = items.first; index < items.end; index += 2) {
    size_t a = job->cols.first + index, b = a + (index + 1 < items.end);
    const double *first = matrix_column(job->source->raw, a),
                 *second = matrix_column(job->source->raw, b);
    pair shift = {job->source->shift[a], job->source->shift[b]};
    pair factor = {job->source->factor[a], job->source->factor[b]};
    double *out = point_at(job->into, index);
    for (size_t row = job->rows.first; row < job->rows.end; row++, out += PANEL_WIDTH) {
      pair mapped = ((pair){first[row], second[row]} - shift) * factor;
      memcpy(out, &mapped, sizeof mapped);
    }
  }
}

static void pack(pack_job *job, bool transposed) {
  size_t rows_per_piece = job->into->cols > WIDE_COLS ? WIDE_ROWS_PER_PIECE : ROWS_PER_PIECE;
  size_t piece_size = transposed ? PANEL_WIDTH : rows_per_piece;
  bool in_order = !job->listed_rows && job->into->step == BY_PANEL;
  run_parallel(&(parallel_loop){.count = job->into->count,
                                .piece_size = piece_size,
                                .work_per_item = (double)job->into->cols * STREAM_WORK,
                                .run = transposed ? pack_as_columns
                                       : in_order ? pack_as_panels
                                                  : pack_as_rows,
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
