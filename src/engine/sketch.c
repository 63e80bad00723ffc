#include "sketch.h"

#include "memory.h"
#include "threads.h"

#include <math.h>

enum { SHORTEST_PIECE = 8 * PANEL_WIDTH };

typedef struct {
  const table *source;
  const points *rows;
  const sketch *into;
} sketch_job;

double sketch_point(const sketch *like, const double *values, size_t cols, double *out) {
  out[(cols - 1) / 2] = 0;
  double reach = sqrt(kernel->narrow(out, values, like->origin, cols, SKETCH_FACTOR));
  /* Rounding a point costs 2^-24 of its reach from the origin, and tiny squares vanish. */
  return (0x1p-22 * reach + 0x1p-50) / SKETCH_FACTOR;
}

static void sketch_piece(void *state, span rows, int thread) {
  (void)thread;
  const sketch_job *job = state;
  size_t cols = job->rows->cols;
  points part = {point_at(job->rows, rows.first), 0, 0, BY_POINT};
  pack_window(&part, job->source, rows, (span){0, cols}, false);
  for (size_t row = rows.first; row < rows.end; row++)
    job->into->blur[row] =
        sketch_point(job->into, point_at(job->rows, row), cols, point_at(&job->into->rows, row));
}

/* The median of three rows lies among the rest even if one of them is wild. */
static double *typical_point(const table *source) {
  int last = (int)source->raw.rows - 1;
  points three = pack_rows(source, (int[]){0, last / 2, last}, 3, BY_POINT);
  double *a = point_at(&three, 0);
  const double *b = point_at(&three, 1), *c = point_at(&three, 2);
  for (size_t col = 0; col < three.cols; col++)
    a[col] = greater(lesser(a[col], b[col]), lesser(greater(a[col], b[col]), c[col]));
  return a;
}

sketch pack_and_sketch(const table *source, points *rows) {
  size_t count = source->raw.rows, cols = source->raw.cols;
  *rows = new_points(count, cols, BY_POINT);
  sketch made = {typical_point(source), new_points(count, piece_count(cols, 2), BY_POINT),
                 scratch(count, sizeof(double))};
  run_parallel(&(parallel_loop){.count = count,
                                .piece_size = max_size(SHORTEST_PIECE, WINDOW_VALUES / cols),
                                .work_per_item = (double)cols * 2 * STREAM_WORK,
                                .run = sketch_piece,
                                .state = &(sketch_job){source, rows, &made}});
  return made;
}
